/** The kernel: it runs Java cells with Spark at hand, and knows nothing of DataFrames. */
package dev.cortado.kernel;
