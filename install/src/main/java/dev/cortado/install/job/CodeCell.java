package dev.cortado.install.job;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.stream.Collectors;

/** A code cell in a notebook file. */
record CodeCell(ObjectNode node) {
  String source() {
    JsonNode source = node.path("source");
    return source.isArray()
        ? source.valueStream().map(JsonNode::asText).collect(Collectors.joining())
        : source.asText();
  }

  boolean hasTag(String tag) {
    return node.at("/metadata/tags").valueStream().anyMatch(each -> each.asText().equals(tag));
  }

  ArrayNode outputs() {
    return node.withArrayProperty("outputs");
  }

  void setCount(int count) {
    node.put("execution_count", count);
  }

  /** Forgets an earlier run, whose outputs would pass for this run's. */
  void reset() {
    node.putNull("execution_count");
    node.putArray("outputs");
  }
}
