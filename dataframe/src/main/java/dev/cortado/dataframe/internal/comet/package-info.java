/** Hands large queries to Apache DataFusion Comet, which runs Spark's plans in native code. */
package dev.cortado.dataframe.internal.comet;
