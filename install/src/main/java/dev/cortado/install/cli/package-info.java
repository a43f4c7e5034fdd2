/** The {@code cortado} command: one class for each subcommand. */
package dev.cortado.install.cli;
