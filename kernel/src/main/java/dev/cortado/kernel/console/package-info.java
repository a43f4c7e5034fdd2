/** Standard input, output and error of cells, and the order of all that a cell shows. */
package dev.cortado.kernel.console;
