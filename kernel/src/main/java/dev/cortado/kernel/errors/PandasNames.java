package dev.cortado.kernel.errors;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/** What to write for a name of pandas' that we lack, from the table in the manual's own page. */
public final class PandasNames {
  private static final String HEADING = "\n## What is missing\n";

  /** The table's word for each type. */
  private static final Map<String, String> ON =
      Map.of(
          "DataFrames", "pd",
          "DataFrame", "DataFrame",
          "Series", "Series",
          "Groups", "groups",
          "SeriesGroups", "groups",
          "Rolling", "windows",
          "Ewm", "windows",
          "TextCalls", "str",
          "TimeCalls", "dt");

  private PandasNames() {}

  /** The name may be in either language's case: {@code to_dict} or {@code toDict}. */
  public static Optional<String> advice(String type, String name) {
    String on = ON.get(type);
    return rows()
        .filter(row -> on != null && words(row.get(1)).anyMatch(on::equals))
        .filter(row -> words(row.get(2)).map(PandasNames::plain).anyMatch(plain(name)::equals))
        .findFirst()
        .map(
            row ->
                "Cortado has no %s here. %s".formatted(name, row.get(3).replace("`", "").strip()));
  }

  /** A name without its case and underscores. */
  public static String plain(String name) {
    return name.replace("_", "").toLowerCase(Locale.ROOT);
  }

  private static Stream<String> words(String cell) {
    return Stream.of(cell.split("\\W+"));
  }

  private static Stream<List<String>> rows() {
    try (InputStream page =
        Objects.requireNonNull(PandasNames.class.getResourceAsStream("from-pandas.md"))) {
      String text = new String(page.readAllBytes(), StandardCharsets.UTF_8).replace("\r", "");
      return text.substring(text.indexOf(HEADING))
          .lines()
          .filter(line -> line.startsWith("| "))
          .map(line -> List.of(line.split("\\|")));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
