package dev.cortado.dataframe.ops;

import static org.apache.spark.sql.types.DataTypes.DoubleType;
import static org.apache.spark.sql.types.DataTypes.StringType;

import dev.cortado.dataframe.plan.Field;
import dev.cortado.dataframe.plan.Table;
import dev.cortado.dataframe.scan.Comoments;
import dev.cortado.dataframe.scan.Ranking;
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
  public static Table matrix(Table table, Method method) {
    List<Field> fields = Reduction.VAR.suitable(table.fields());
    StructType schema = new StructType().add("column", StringType);
    for (Field field : fields) {
      field.requireNumbers("corr");
      schema = schema.add(field.name(), DoubleType);
    }
    return Table.deferred(table.rows(), schema, () -> rows(table, fields, method));
  }

  private static List<Row> rows(Table table, List<Field> fields, Method method) {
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

  public static double correlation(Table table, Field x, Field y, Method method) {
    Table pairs = table.wherePresent(List.of(x.requireNumbers("corr"), y.requireNumbers("corr")));
    List<Field> both = List.of(x, y);
    return moments(pairs, method == Method.PEARSON ? both : ranks(pairs, both)).correlation(0, 1);
  }

  public static double covariance(Table table, Field x, Field y) {
    x.requireNumbers("cov");
    y.requireNumbers("cov");
    return moments(table, List.of(x, y)).covariance(0, 1);
  }

  private static List<Field> ranks(Table table, List<Field> fields) {
    Sequence rows = Sequence.of(table);
    return fields.stream()
        .map(
            field ->
                new Field(field.name(), Ranks.of(rows, field, Ranking.Method.AVERAGE, true, false)))
        .toList();
  }

  private static Comoments moments(Table table, List<Field> fields) {
    return Comoments.of(Reals.columns(table, fields.stream().map(Field::term).toList()));
  }
}
