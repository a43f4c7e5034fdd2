package dev.cortado.dataframe.internal.ops;

import static org.apache.spark.sql.types.DataTypes.DoubleType;
import static org.apache.spark.sql.types.DataTypes.StringType;

import dev.cortado.dataframe.internal.catalyst.LogicalFrame;
import dev.cortado.dataframe.internal.catalyst.NamedColumn;
import dev.cortado.dataframe.internal.catalyst.prefix.Comoments;
import dev.cortado.dataframe.internal.catalyst.prefix.Ranking;
import java.util.ArrayList;
import java.util.List;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.types.StructType;

/** Correlation and covariance, each pair of columns over the rows in which both are present. */
public final class Correlations {
  /** The kinds of correlation. */
  public enum Method {
    PEARSON,
    SPEARMAN
  }

  private Correlations() {}

  /** The numeric columns against each other. */
  public static LogicalFrame matrix(LogicalFrame table, Method method) {
    List<NamedColumn> fields = Reduction.VAR.suitable(table.fields());
    StructType schema = new StructType().add("column", StringType);
    for (NamedColumn field : fields) {
      field.requireNumbers("corr");
      schema = schema.add(field.name(), DoubleType);
    }
    return LogicalFrame.deferred(table.rows(), schema, () -> rows(table, fields, method));
  }

  private static List<Row> rows(LogicalFrame table, List<NamedColumn> fields, Method method) {
    int width = fields.size();
    Comoments all = moments(table, method == Method.PEARSON ? fields : ranks(table, fields));
    Object[][] cells = new Object[width][width + 1];
    for (int x = 0; x < width; x++) {
      cells[x][0] = fields.get(x).name();
      for (int y = 0; y <= x; y++) {
        // Ranks within whole columns serve only pairs that have the same gaps.
        boolean ranksHold =
            all.count(x, y) == all.count(x, x) && all.count(x, y) == all.count(y, y);
        double value =
            method == Method.PEARSON || ranksHold
                ? all.correlation(x, y)
                : correlation(table, fields.get(x), fields.get(y), method);
        cells[x][y + 1] = Scalars.plain(value);
        cells[y][x + 1] = Scalars.plain(value);
      }
    }
    List<Row> rows = new ArrayList<>();
    for (Object[] row : cells) {
      rows.add(RowFactory.create(row));
    }
    return rows;
  }

  public static double correlation(
      LogicalFrame table, NamedColumn x, NamedColumn y, Method method) {
    LogicalFrame pairs =
        table.wherePresent(List.of(x.requireNumbers("corr"), y.requireNumbers("corr")));
    List<NamedColumn> both = List.of(x, y);
    return moments(pairs, method == Method.PEARSON ? both : ranks(pairs, both)).correlation(0, 1);
  }

  public static double covariance(LogicalFrame table, NamedColumn x, NamedColumn y) {
    x.requireNumbers("cov");
    y.requireNumbers("cov");
    return moments(table, List.of(x, y)).covariance(0, 1);
  }

  private static List<NamedColumn> ranks(LogicalFrame table, List<NamedColumn> fields) {
    WindowOps rows = WindowOps.of(table);
    return fields.stream()
        .map(
            field ->
                new NamedColumn(
                    field.name(), Ranks.of(rows, field, Ranking.Method.AVERAGE, true, false)))
        .toList();
  }

  private static Comoments moments(LogicalFrame table, List<NamedColumn> fields) {
    return Comoments.of(AsDouble.columns(table, fields.stream().map(NamedColumn::term).toList()));
  }
}
