package dev.cortado.dataframe.internal.io.json;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** What a file that is one JSON object holds, from which follows where its records are. */
final class Outline {
  private static final int MOST_DEPTH = 4;
  private static final int MOST_PATHS = 10;

  private final List<String> recordPaths = new ArrayList<>();
  private final Set<JsonToken> kinds = new HashSet<>();
  private final Set<String> keys = new HashSet<>();

  /** Nothing if the file is an array, or a run of values. */
  static Optional<Outline> of(JsonParser parser) throws IOException {
    if (parser.nextToken() != JsonToken.START_OBJECT) {
      return Optional.empty();
    }
    Outline outline = new Outline();
    outline.walk(parser, "", 1);
    return parser.nextToken() == null ? Optional.of(outline) : Optional.empty();
  }

  /** The paths of the first few arrays of objects. */
  List<String> recordPaths() {
    return recordPaths;
  }

  /** Whether the values are all arrays or all objects, as when pandas writes a table by columns. */
  boolean mayBeColumns() {
    return (kinds.size() == 1 && kinds.iterator().next().isStructStart())
        || keys.containsAll(Set.of("columns", "data"));
  }

  private void walk(JsonParser parser, String prefix, int depth) throws IOException {
    for (String key = parser.nextFieldName(); key != null; key = parser.nextFieldName()) {
      JsonToken token = parser.nextToken();
      if (depth == 1) {
        kinds.add(token);
        keys.add(key);
      }
      if (token == JsonToken.START_OBJECT && depth < MOST_DEPTH) {
        walk(parser, prefix + key + ".", depth + 1);
      } else if (token == JsonToken.START_ARRAY) {
        if (parser.nextToken() == JsonToken.START_OBJECT && recordPaths.size() < MOST_PATHS) {
          recordPaths.add(prefix + key);
        }
        for (; parser.currentToken() != JsonToken.END_ARRAY; parser.nextToken()) {
          parser.skipChildren();
        }
      } else {
        parser.skipChildren();
      }
    }
  }
}
