/** Bytes in and out: finding and opening files, and replacing a file safely. */
package dev.cortado.dataframe.internal.io.files;
