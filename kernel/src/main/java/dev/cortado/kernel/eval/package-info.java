/**
 * Compiles the Java of a cell with JShell, runs it, and keeps what it declares.
 *
 * <p>JShell compiles, but does not keep the notebook's names: when one of its snippets is replaced
 * it zeroes the variables that depend on it, and it runs the compiler up to six times a statement.
 * Here a cell is cut into snippets, and neighbouring statements or declarations become one wrapper
 * class, which JShell compiles against the current {@code Scope} and then forgets. The classes are
 * linked by {@code kernel.link} and run on the calling thread.
 */
package dev.cortado.kernel.eval;
