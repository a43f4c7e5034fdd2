package dev.cortado.dataframe.internal.io.layout;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What the user has said about where the table lies. Null leaves it to be found.
 *
 * @param names replace the header's; empty for none
 */
public record LayoutRules(
    boolean header,
    List<String> names,
    @Nullable Integer skipRows,
    @Nullable Integer skipFooter,
    boolean findsComments) {}
