/**
 * Puts the kernel where Jupyter finds it, and takes it away again. An installed kernel is one
 * folder, the kernelspec's own, which holds the jars, Spark, the course and the class-data archive.
 */
package dev.cortado.install.setup;
