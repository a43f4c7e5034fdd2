/** What the main class of an exported notebook calls. It needs Spark and no kernel. */
package dev.cortado.job;
