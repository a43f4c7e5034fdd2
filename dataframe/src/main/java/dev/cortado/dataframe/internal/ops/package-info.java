/**
 * pandas' operations on frames, one family to a class. The classes that users type check their
 * arguments and call these.
 */
package dev.cortado.dataframe.internal.ops;
