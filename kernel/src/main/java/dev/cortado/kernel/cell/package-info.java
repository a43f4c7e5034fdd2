/**
 * Runs cells and their magics. {@link Notebook} is the centre: a cell goes in, outputs reach a
 * frontend.
 */
package dev.cortado.kernel.cell;
