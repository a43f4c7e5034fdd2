/** Reads as much of a cell's Java as is needed to cut it into snippets, without the compiler. */
package dev.cortado.kernel.syntax;
