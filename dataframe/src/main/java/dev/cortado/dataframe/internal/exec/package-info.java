/** Runs plans, and keeps the rows that caches and checkpoints hold. */
package dev.cortado.dataframe.internal.exec;
