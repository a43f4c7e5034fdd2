/** Turns failures into the few lines that a notebook shows: what, where, and the way on. */
package dev.cortado.kernel.errors;
