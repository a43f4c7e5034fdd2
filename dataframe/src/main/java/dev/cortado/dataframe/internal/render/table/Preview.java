package dev.cortado.dataframe.internal.render.table;

import dev.cortado.dataframe.Corners;
import dev.cortado.dataframe.DataFrame;
import dev.cortado.dataframe.Tabular;
import dev.cortado.dataframe.internal.base.Types;
import dev.cortado.dataframe.internal.exec.QueryExecutor;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DoubleType;
import org.apache.spark.sql.types.FloatType;
import org.apache.spark.sql.types.NumericType;
import org.apache.spark.sql.types.StructField;
import org.jspecify.annotations.Nullable;

/**
 * The top left corner of a table, ready to show. Making one fetches those rows and one more, to
 * learn whether there are more; it never counts.
 *
 * @param notice what was left out and how to see it, or empty
 */
public record Preview(List<Column> columns, int rowCount, String notice) {
  private static final int TYPE_WIDTH = 30;

  public record Column(Cell name, Cell type, boolean numeric, List<Cell> cells) {}

  public static Preview of(Tabular table, DisplayOptions options) {
    return of(table, options, options.maxRows());
  }

  public static Preview of(Tabular table, DisplayOptions options, int rows) {
    DataFrame frame = table.toFrame();
    Dataset<Row> corner = Corners.of(frame, checked(rows) + 1, options.maxColumns());
    return of(corner, frame.columns().size(), options, rows);
  }

  public static Preview of(Dataset<?> dataset, DisplayOptions options, int rows) {
    return of(dataset, dataset.schema().size(), options, rows);
  }

  private static Preview of(Dataset<?> dataset, int allColumns, DisplayOptions options, int rows) {
    StructField[] fields = dataset.schema().fields();
    int width = Math.min(fields.length, options.maxColumns());
    List<Row> fetched =
        dataset.isStreaming() ? List.of() : QueryExecutor.take(dataset, checked(rows) + 1, width);
    List<Row> shown = fetched.subList(0, Math.min(rows, fetched.size()));
    ZoneId zone =
        ZoneId.of(
            dataset.sparkSession().conf().get("spark.sql.session.timeZone"), ZoneId.SHORT_IDS);

    List<Column> columns = new ArrayList<>();
    for (int i = 0; i < width; i++) {
      List<@Nullable Object> values = new ArrayList<>();
      for (Row row : shown) {
        values.add(row.get(i));
      }
      columns.add(column(fields[i], values, options, zone));
    }

    List<String> notices = new ArrayList<>();
    if (dataset.isStreaming()) {
      notices.add("A stream has no rows to show; start it with writeStream().");
    } else if (fetched.size() > rows) {
      notices.add(
          (rows == 1 ? "First row" : "First " + rows + " rows")
              + " shown; there are more. Set pd.options().maxRows(n) to see them.");
    } else if (fetched.isEmpty() || width == 0) {
      notices.add(width == 0 ? "No columns." : "No rows.");
    }
    if (width < allColumns) {
      notices.add(
          "First %d of %d columns shown. Set pd.options().maxColumns(n) to see more."
              .formatted(width, allColumns));
    }
    return new Preview(columns, shown.size(), String.join(" ", notices));
  }

  /** Values at hand, such as a list of variables, as a table of text. */
  public static Preview ofText(List<String> names, List<List<String>> rows) {
    List<Column> columns = new ArrayList<>();
    for (String name : names) {
      int index = columns.size();
      List<Cell> cells = rows.stream().map(row -> text(row.get(index), 100)).toList();
      columns.add(new Column(Cell.of(name), Cell.of(""), false, cells));
    }
    return new Preview(columns, rows.size(), "");
  }

  /** Whether the columns have a line of types below their names. */
  public boolean hasTypes() {
    return columns.stream().anyMatch(column -> !column.type().text().isEmpty());
  }

  /** The table for a fixed-width font. */
  public String toText() {
    return TextTable.write(this);
  }

  private static Column column(
      StructField field, List<@Nullable Object> values, DisplayOptions options, ZoneId zone) {
    DataType type = field.dataType();
    Decimals decimals =
        type instanceof DoubleType || type instanceof FloatType
            ? new Decimals(values, options.precision())
            : null;
    List<Cell> cells =
        values.stream()
            .map(
                value ->
                    decimals != null && value instanceof Number number
                        ? decimals.cell(number)
                        : ValueText.cell(value, zone, options.maxColWidth()))
            .collect(Collectors.toList());
    return new Column(
        text(field.name(), options.maxColWidth()),
        text(Types.name(type), TYPE_WIDTH),
        type instanceof NumericType,
        cells);
  }

  private static Cell text(String text, int width) {
    return ValueText.cell(text, ZoneOffset.UTC, width);
  }

  private static int checked(int rows) {
    return DisplayOptions.within("The number of rows to show", rows, 0, DisplayOptions.MOST_ROWS);
  }
}
