package dev.cortado.dataframe.internal.render.chart;

import static org.apache.spark.sql.functions.col;

import dev.cortado.common.Spelling;
import dev.cortado.dataframe.internal.base.FrameException;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.types.StructField;
import org.jspecify.annotations.Nullable;

/** The rows behind a chart. Columns go by position, so that Spark never parses a user's name. */
public final class ChartData {
  private final Dataset<Row> rows;
  private final List<ChartColumn> fields;

  public ChartData(Dataset<Row> dataset) {
    StructField[] schema = dataset.schema().fields();
    String[] names =
        IntStream.range(0, schema.length).mapToObj(i -> "c" + i).toArray(String[]::new);
    rows = dataset.toDF(names);
    fields =
        IntStream.range(0, schema.length)
            .mapToObj(i -> new ChartColumn(schema[i], col(names[i])))
            .toList();
  }

  Dataset<Row> rows() {
    return rows;
  }

  public ChartColumn field(String name) {
    List<String> names = fields.stream().map(ChartColumn::name).toList();
    if (!names.contains(name)) {
      throw new FrameException(
          "There is no column \"" + name + "\". " + Spelling.advice(name, names));
    }
    return fields.get(names.indexOf(name));
  }

  public ChartColumn first() {
    if (fields.isEmpty()) {
      throw new FrameException("There is nothing to draw: the frame has no columns.");
    }
    return fields.get(0);
  }

  public List<ChartColumn> numbersBut(@Nullable ChartColumn other) {
    List<ChartColumn> numbers =
        fields.stream().filter(f -> f.isNumber() && !f.equals(other)).toList();
    if (numbers.isEmpty()) {
      throw new FrameException(
          "There is nothing to draw: the frame has no number column"
              + (other == null ? "" : " to set against \"" + other.name() + "\"")
              + ". To draw how often each value occurs, use valueCounts().plot().bar().");
    }
    return numbers;
  }
}
