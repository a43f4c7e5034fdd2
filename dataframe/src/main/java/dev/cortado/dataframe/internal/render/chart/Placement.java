package dev.cortado.dataframe.internal.render.chart;

import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;

/** Rows with a new column that says where each is on an axis, and that axis. */
record Placement(Dataset<Row> rows, Axis axis) {
  /** Numbers and times go by their value, and text by the order in which it first appears. */
  static Placement of(
      FigureBuilder builder,
      Dataset<Row> rows,
      ChartColumn field,
      String name,
      boolean log,
      int mostCategories) {
    if (field.isOrdered()) {
      return new Placement(
          rows.withColumn(name, FigureBuilder.onAxis(field.position(), log)),
          Axis.of(field.name(), field.scale()));
    }
    Categories categories = Categories.inFrameOrder(builder, field, mostCategories);
    return new Placement(categories.keep(rows, name), categories.axis());
  }
}
