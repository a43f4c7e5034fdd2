/**
 * Where the kernel and the DataFrame library meet: {@code pd}, the magics, and how results are
 * drawn.
 */
package dev.cortado.magics;
