/**
 * Bytes in and out: finding and opening sources, temporary storage, and replacing a file safely.
 */
package dev.cortado.dataframe.internal.io.files;
