package dev.cortado.dataframe.internal.ops;

import static org.apache.spark.sql.functions.count;
import static org.apache.spark.sql.functions.lit;
import static org.apache.spark.sql.functions.max;
import static org.apache.spark.sql.functions.min_by;
import static org.apache.spark.sql.functions.struct;
import static org.apache.spark.sql.functions.sum;
import static org.apache.spark.sql.types.DataTypes.DoubleType;
import static org.apache.spark.sql.types.DataTypes.StringType;

import dev.cortado.dataframe.internal.base.FrameException;
import dev.cortado.dataframe.internal.base.Types;
import dev.cortado.dataframe.internal.catalyst.Aggregation;
import dev.cortado.dataframe.internal.catalyst.ColumnExpr;
import dev.cortado.dataframe.internal.catalyst.LogicalFrame;
import dev.cortado.dataframe.internal.catalyst.NamedColumn;
import dev.cortado.dataframe.internal.exec.QueryExecutor;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/** {@code describe}: of the number columns if there are any, else of times, else of the rest. */
public final class Describe {
  private Describe() {}

  public static LogicalFrame of(LogicalFrame table, double... percentiles) {
    if (table.fields().isEmpty()) {
      throw new FrameException("describe needs at least one column, but the frame has none.");
    }
    double[] wanted = quantiles(percentiles);
    List<NamedColumn> numbers =
        table.fields().stream().filter(f -> Types.isNumber(f.type())).toList();
    if (numbers.isEmpty() && !table.fields().stream().allMatch(f -> Types.isTemporal(f.type()))) {
      List<String> statistics = List.of("count", "unique", "top", "freq");
      return layOut(table, table.fields(), StringType, statistics, () -> frequencies(table));
    }
    List<NamedColumn> fields = numbers.isEmpty() ? table.fields() : numbers;
    DataType type = numbers.isEmpty() ? StringType : DoubleType;
    return layOut(table, fields, type, statistics(wanted), () -> spreads(table, fields, wanted));
  }

  /** The measures of {@code describe} for each group. */
  public static List<Aggregation> measures(NamedColumn field, WindowOps groups) {
    field.requireNumbers("describe");
    List<Aggregation> measures = new ArrayList<>();
    for (Reduction each : List.of(Reduction.COUNT, Reduction.MEAN, Reduction.STD, Reduction.MIN)) {
      measures.add(each.of(field, groups).as(each.label()));
    }
    for (double q : quantiles()) {
      measures.add(Quantiles.measure(field, q, groups).as(percent(q)));
    }
    measures.add(Reduction.MAX.of(field, groups).as("max"));
    return measures;
  }

  private static double[] quantiles(double... asked) {
    Arrays.stream(asked).forEach(Quantiles::check);
    return asked.length == 0
        ? new double[] {0.25, 0.5, 0.75}
        : Arrays.stream(asked).sorted().distinct().toArray();
  }

  private static List<String> statistics(double[] quantiles) {
    List<String> names = new ArrayList<>(List.of("count", "mean", "std", "min"));
    Arrays.stream(quantiles).forEach(q -> names.add(percent(q)));
    names.add("max");
    return names;
  }

  private static String percent(double q) {
    return BigDecimal.valueOf(q).movePointRight(2).stripTrailingZeros().toPlainString() + "%";
  }

  private static LogicalFrame layOut(
      LogicalFrame table,
      List<NamedColumn> fields,
      DataType type,
      List<String> statistics,
      Supplier<List<List<@Nullable Object>>> finder) {
    StructType schema = new StructType().add("statistic", StringType);
    for (NamedColumn field : fields) {
      schema = schema.add(field.name(), type);
    }
    return LogicalFrame.deferred(
        table.rows(),
        schema,
        () -> {
          List<List<@Nullable Object>> columns = finder.get();
          List<Row> rows = new ArrayList<>();
          for (String statistic : statistics) {
            List<@Nullable Object> row = new ArrayList<>(List.of(statistic));
            columns.forEach(column -> row.add(Literals.fit(column.get(rows.size()), type)));
            rows.add(RowFactory.create(row.toArray()));
          }
          return rows;
        });
  }

  private static List<List<@Nullable Object>> spreads(
      LogicalFrame table, List<NamedColumn> fields, double[] wanted) {
    List<List<@Nullable Object>> columns = new ArrayList<>();
    for (ColumnStatistics profile : ColumnStatistics.of(table, fields, wanted)) {
      DataType type = fields.get(columns.size()).type();
      DataType spread = Types.isTemporal(type) ? DataTypes.createDayTimeIntervalType() : type;
      List<@Nullable Object> column = new ArrayList<>(List.of(profile.count()));
      column.add(value(profile.mean(), type));
      column.add(value(profile.std(), spread));
      column.add(value(profile.min(), type));
      Arrays.stream(profile.quantiles()).forEach(q -> column.add(value(q, type)));
      column.add(value(profile.max(), type));
      columns.add(column);
    }
    return columns;
  }

  private static Object value(double real, DataType type) {
    if (!Types.isTemporal(type) || Double.isNaN(real)) {
      return real;
    }
    Duration length = Duration.of((long) real, ChronoUnit.MICROS);
    Instant time = Instant.EPOCH.plus(length);
    if (Types.isDuration(type) || type.equals(DataTypes.TimestampType)) {
      return Types.isDuration(type) ? length : time;
    }
    return LocalDateTime.ofInstant(time, ZoneOffset.UTC);
  }

  /** Counts the values of all columns in one query, by stacking them. */
  private static List<List<@Nullable Object>> frequencies(LogicalFrame table) {
    LogicalFrame texts =
        table.map(field -> Casts.widen(field.term().value(), field.type(), StringType));
    LogicalFrame stacked = Reshaping.stack(texts, List.of(), texts.fields());
    NamedColumn column = stacked.fields().get(0);
    NamedColumn value = stacked.fields().get(1);
    ColumnExpr ordinal = stacked.term(2);
    LogicalFrame counts =
        stacked
            .wherePresent(List.of(value.term()))
            .aggregate(
                List.of(column, value),
                List.of(
                    Aggregation.of("count", count(lit(1))),
                    Aggregation.of(
                        "first", org.apache.spark.sql.functions.min(ordinal.column()), ordinal)));
    ColumnExpr text = counts.term(1);
    ColumnExpr times = counts.term(2);
    ColumnExpr first = counts.term(3);
    LogicalFrame perColumn =
        counts.aggregate(
            counts.fields().subList(0, 1),
            List.of(
                Aggregation.of("count", sum(times.column()), times),
                Aggregation.of("unique", count(lit(1))),
                Aggregation.of(
                    "top",
                    min_by(text.column(), struct(times.column().multiply(-1), first.column())),
                    text,
                    times,
                    first),
                Aggregation.of("freq", max(times.column()), times)));
    List<List<@Nullable Object>> columns = new ArrayList<>();
    table.fields().forEach(field -> columns.add(Arrays.asList(0, 0, null, null)));
    for (Row row : QueryExecutor.collect(perColumn.unordered())) {
      columns.set(row.getInt(0), Arrays.asList(row.get(1), row.get(2), row.get(3), row.get(4)));
    }
    return columns;
  }
}
