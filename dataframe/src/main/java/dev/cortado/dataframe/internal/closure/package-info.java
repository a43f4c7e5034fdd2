/**
 * What a lambda depends on: a snapshot of the state that it reads, and whether it is pure.
 *
 * <p>Executors have no ASM, so {@code Snapshot} and {@code ScalaFunctions} use none of the rest.
 */
package dev.cortado.dataframe.internal.closure;
