/**
 * The fast paths. Spark plans and computes every query; these leave out shuffles, code generation,
 * jobs or input that cost more than they give. Each says whether it applies before anything has
 * run. One may still give up later, but only if no user code has run, so that nobody can tell.
 */
package dev.cortado.dataframe.internal.exec.fast;
