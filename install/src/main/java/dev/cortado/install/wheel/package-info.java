/** Packs a distribution for pip. Only the build runs this. */
package dev.cortado.install.wheel;
