/** Finds JupyterLab, or makes a private one, and gives it the course. */
package dev.cortado.install.jupyter;
