/** Turns values into what a frontend shows. */
package dev.cortado.kernel.display;
