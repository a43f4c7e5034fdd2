/** The settings that Spark starts with: the user's, the site's and the kernel's defaults. */
package dev.cortado.kernel.spark.config;
