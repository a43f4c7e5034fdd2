/** Compiles the Java of a cell with JShell, runs it, and keeps what it declares. */
package dev.cortado.kernel.eval;
