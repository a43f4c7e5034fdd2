/**
 * Rewrites the classes that JShell compiles, so that they outlive its snippets, share the
 * notebook's variables and methods, can be interrupted, and take what they need into Spark tasks.
 */
package dev.cortado.kernel.link;
