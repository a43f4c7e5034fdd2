package dev.cortado.dataframe.internal.io.typing;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What the user has said about columns and values.
 *
 * @param wanted the columns to read; empty for all
 * @param types by column, the name of the type that it must have
 * @param dateFormats by column, a {@link java.time.format.DateTimeFormatter} pattern
 */
public record ColumnRules(
    List<String> wanted,
    List<String> missingWords,
    boolean usualMissingWords,
    Map<String, String> types,
    Map<String, String> dateFormats,
    @Nullable String decimal,
    @Nullable String thousands,
    long mostRows) {}
