/** Where a job uses Spark's internals. */
package dev.cortado.job.catalyst;
