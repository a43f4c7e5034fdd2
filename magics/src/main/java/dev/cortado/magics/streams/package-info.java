/** Streams as live tables, and what becomes of every streaming query. */
package dev.cortado.magics.streams;
