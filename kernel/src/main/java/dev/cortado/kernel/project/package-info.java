/**
 * Follows the folders that a user's build compiles into. A class that changes, and each that uses
 * it, is copied under a new name, so that neither this JVM nor an executor has to forget one.
 */
package dev.cortado.kernel.project;
