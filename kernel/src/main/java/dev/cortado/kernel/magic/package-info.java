/** How a magic is declared, found in a cell and called. */
package dev.cortado.kernel.magic;
