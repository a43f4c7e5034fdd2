package dev.cortado.dataframe.internal.io.excel;

import org.jspecify.annotations.Nullable;

/** How a cell looks in a workbook: a format code of Excel's, and colours such as {@code 1F5A9E}. */
public record CellStyle(@Nullable String format, @Nullable String fill, @Nullable String ink) {}
