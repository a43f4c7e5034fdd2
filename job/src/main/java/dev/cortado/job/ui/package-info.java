/** {@code ui}: widgets and their values, whatever shows them. */
package dev.cortado.job.ui;
