/** What a lambda depends on: a snapshot of the state that it reads, and whether it is pure. */
package dev.cortado.dataframe.internal.closure;
