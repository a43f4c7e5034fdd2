/** What both the kernel and the dataframe module use. Executors get it too. */
package dev.cortado.common;
