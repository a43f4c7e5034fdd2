package dev.cortado.dataframe.internal.io.json;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;

/** Turns a table that was written by columns, or as pandas' "split", into records, in memory. */
final class ByColumns {
  private static final ObjectMapper TREES = new ObjectMapper();

  private ByColumns() {}

  /** A parser over an array of the records; if the object is no such table, of it alone. */
  static JsonParser records(JsonParser object) throws IOException {
    object.enable(JsonParser.Feature.STRICT_DUPLICATE_DETECTION);
    JsonNode root = TREES.readTree(object);
    ArrayNode records = TREES.createArrayNode();
    if (isSplit(root)) {
      for (JsonNode row : root.get("data")) {
        ObjectNode record = records.addObject();
        for (int column = 0; column < row.size(); column++) {
          record.set(root.get("columns").get(column).asText(), row.get(column));
        }
      }
    } else if (isByColumns(root)) {
      records.addAll(transpose(root));
    } else {
      records.add(root);
    }
    return records.traverse();
  }

  private static boolean isSplit(JsonNode root) {
    JsonNode names = root.path("columns");
    return names.isArray()
        && names.valueStream().map(JsonNode::asText).distinct().count() == names.size()
        && root.path("data").isArray()
        && root.get("data")
            .valueStream()
            .allMatch(row -> row.isArray() && row.size() == names.size());
  }

  private static boolean isByColumns(JsonNode root) {
    JsonNode first = root.elements().next();
    return root.valueStream()
        .allMatch(
            column ->
                first.isArray()
                    ? column.isArray() && column.size() == first.size()
                    : column.isObject());
  }

  /** Keys other than 0, 1, 2... are the rows' labels, and become a first column. */
  private static List<ObjectNode> transpose(JsonNode root) {
    Map<String, ObjectNode> rows = new LinkedHashMap<>();
    Function<String, ObjectNode> row =
        label -> rows.computeIfAbsent(label, unused -> TREES.createObjectNode());
    for (Map.Entry<String, JsonNode> column : root.properties()) {
      JsonNode values = column.getValue();
      for (int item = 0; values.isArray() && item < values.size(); item++) {
        row.apply(Integer.toString(item)).set(column.getKey(), values.get(item));
      }
      values
          .properties()
          .forEach(value -> row.apply(value.getKey()).set(column.getKey(), value.getValue()));
    }
    if (List.copyOf(rows.keySet())
        .equals(IntStream.range(0, rows.size()).mapToObj(Integer::toString).toList())) {
      return List.copyOf(rows.values());
    }
    String label = root.has("index") ? "level_0" : "index";
    return rows.entrySet().stream()
        .map(
            entry ->
                TREES
                    .createObjectNode()
                    .put(label, entry.getKey())
                    .<ObjectNode>setAll(entry.getValue()))
        .toList();
  }
}
