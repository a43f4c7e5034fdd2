package dev.cortado.dataframe.internal.io.json;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import dev.cortado.dataframe.internal.store.AnyValues;
import java.io.IOException;
import java.io.StringWriter;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.unsafe.types.UTF8String;
import org.jspecify.annotations.Nullable;

/**
 * What the values at one place within nested JSON have been, and so their type. Where they are of
 * several kinds they are text, as JSON spells them. Only one thread may observe; then any may read.
 */
final class NestedType {
  /** An object with more keys is a dictionary, whose keys are data and make no columns. */
  private static final int MOST_FIELDS = 1000;

  private enum Seen {
    BOOLEAN,
    WHOLE,
    WHOLE_PAST_DOUBLES,
    FRACTION,
    TEXT,
    OBJECT,
    ARRAY
  }

  private final Set<Seen> seen = EnumSet.noneOf(Seen.class);
  private final Map<String, NestedType> fields = new LinkedHashMap<>();
  private @Nullable NestedType element;

  /** Takes in the value at the parser, and copies it. */
  void observe(JsonParser parser, JsonGenerator copy) throws IOException {
    switch (parser.currentToken()) {
      case START_OBJECT -> observeObject(parser, copy);
      case START_ARRAY -> {
        seen.add(Seen.ARRAY);
        NestedType items = items();
        copy.writeStartArray();
        while (parser.nextToken() != JsonToken.END_ARRAY) {
          items.observe(parser, copy);
        }
        copy.writeEndArray();
      }
      case VALUE_NUMBER_INT, VALUE_NUMBER_FLOAT -> {
        copy.writeNumber(parser.getText());
        seen.add(number(parser));
      }
      case VALUE_NULL -> copy.writeNull();
      default -> {
        seen.add(parser.currentToken().isBoolean() ? Seen.BOOLEAN : Seen.TEXT);
        copy.copyCurrentEvent(parser);
      }
    }
  }

  /** Takes in what later values have been. */
  void addAll(NestedType later) {
    seen.addAll(later.seen);
    later.fields.forEach((key, shape) -> field(key).addAll(shape));
    if (later.element != null) {
      items().addAll(later.element);
    }
  }

  DataType type() {
    if (seen.equals(Set.of(Seen.OBJECT)) && !fields.isEmpty()) {
      return new StructType(
          fields.entrySet().stream()
              .map(
                  field ->
                      DataTypes.createStructField(
                          field.getKey().isEmpty() ? " " : field.getKey(),
                          field.getValue().type(),
                          true))
              .toArray(StructField[]::new));
    } else if (element != null && seen.size() == 1) {
      return DataTypes.createArrayType(element.type());
    } else if (seen.equals(Set.of(Seen.BOOLEAN))) {
      return DataTypes.BooleanType;
    } else if (!seen.isEmpty() && Set.of(Seen.WHOLE, Seen.WHOLE_PAST_DOUBLES).containsAll(seen)) {
      return DataTypes.LongType;
    }
    return !seen.isEmpty() && Set.of(Seen.WHOLE, Seen.FRACTION).containsAll(seen)
        ? DataTypes.DoubleType
        : DataTypes.StringType;
  }

  /** The value at the parser, as Spark holds one of this type. */
  static @Nullable Object value(JsonParser parser, DataType type) throws IOException {
    if (parser.currentToken() == JsonToken.VALUE_NULL) {
      return null;
    } else if (type instanceof StructType struct) {
      @Nullable Object[] values = new Object[struct.size()];
      while (parser.nextToken() != JsonToken.END_OBJECT) {
        int field = struct.fieldIndex(parser.currentName().isEmpty() ? " " : parser.currentName());
        parser.nextToken();
        values[field] = value(parser, struct.apply(field).dataType());
      }
      return AnyValues.struct(values);
    } else if (type instanceof ArrayType array) {
      List<@Nullable Object> items = new ArrayList<>();
      while (parser.nextToken() != JsonToken.END_ARRAY) {
        items.add(value(parser, array.elementType()));
      }
      return AnyValues.array(items);
    } else if (type.equals(DataTypes.LongType)) {
      return parser.getLongValue();
    } else if (type.equals(DataTypes.DoubleType)) {
      return parser.getDoubleValue();
    } else if (type.equals(DataTypes.BooleanType)) {
      return parser.getBooleanValue();
    }
    return UTF8String.fromString(
        parser.currentToken().isScalarValue() ? parser.getText() : new NestedType().text(parser));
  }

  /** Takes in the value at the parser, and returns it as JSON. */
  String text(JsonParser parser) throws IOException {
    StringWriter text = new StringWriter();
    try (JsonGenerator copy = Parsers.JSON.createGenerator(text)) {
      observe(parser, copy);
    }
    return text.toString();
  }

  private void observeObject(JsonParser parser, JsonGenerator copy) throws IOException {
    seen.add(Seen.OBJECT);
    Set<String> keys = new HashSet<>();
    copy.writeStartObject();
    while (parser.nextToken() != JsonToken.END_OBJECT) {
      String key = parser.currentName();
      if (!keys.add(key)) {
        throw RecordCollector.repeated(parser, key);
      }
      copy.writeFieldName(key);
      parser.nextToken();
      field(key).observe(parser, copy);
    }
    copy.writeEndObject();
  }

  private NestedType field(String key) {
    NestedType field = fields.computeIfAbsent(key, unused -> new NestedType());
    if (fields.size() > MOST_FIELDS) {
      seen.add(Seen.TEXT);
      fields.clear();
    }
    return field;
  }

  private NestedType items() {
    if (element == null) {
      element = new NestedType();
    }
    return element;
  }

  private static Seen number(JsonParser parser) throws IOException {
    if (parser.currentToken() == JsonToken.VALUE_NUMBER_FLOAT) {
      return Seen.FRACTION;
    }
    if (parser.getNumberType() == JsonParser.NumberType.BIG_INTEGER) {
      return Seen.TEXT;
    }
    return parser.getLongValue() > 1L << 53 || parser.getLongValue() < -(1L << 53)
        ? Seen.WHOLE_PAST_DOUBLES
        : Seen.WHOLE;
  }
}
