/**
 * pandas' operations on frames, one family to a class. The public classes of the parent package
 * check their arguments and call these. Not for use by notebooks.
 */
package dev.cortado.dataframe.internal.ops;
