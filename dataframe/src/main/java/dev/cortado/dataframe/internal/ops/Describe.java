package dev.cortado.dataframe.internal.ops;

import static dev.cortado.dataframe.internal.catalyst.Expressions.mapFields;
import static dev.cortado.dataframe.internal.catalyst.Expressions.wherePresent;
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
import dev.cortado.dataframe.internal.catalyst.Operator;
import dev.cortado.dataframe.internal.catalyst.Planner;
import dev.cortado.dataframe.internal.catalyst.QueryStage;
import dev.cortado.dataframe.internal.exec.Query;
import dev.cortado.dataframe.internal.exec.QueryExecutor;
import dev.cortado.dataframe.internal.model.Aggregation;
import dev.cortado.dataframe.internal.model.ColumnExpr;
import dev.cortado.dataframe.internal.model.Field;
import dev.cortado.dataframe.internal.model.LogicalFrame;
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

  public static LogicalFrame of(LogicalFrame frame, double... percentiles) {
    if (frame.fields().isEmpty()) {
      throw new FrameException("describe needs at least one column, but the frame has none.");
    }
    double[] wanted = quantiles(percentiles);
    List<Field> numbers = frame.fields().stream().filter(f -> Types.isNumber(f.type())).toList();
    if (numbers.isEmpty() && !frame.fields().stream().allMatch(f -> Types.isTemporal(f.type()))) {
      List<String> statistics = List.of("count", "unique", "top", "freq");
      return layOut(frame, frame.fields(), StringType, statistics, () -> frequencies(frame));
    }
    List<Field> fields = numbers.isEmpty() ? frame.fields() : numbers;
    DataType type = numbers.isEmpty() ? StringType : DoubleType;
    return layOut(frame, fields, type, statistics(wanted), () -> spreads(frame, fields, wanted));
  }

  /** The aggregations of {@code describe} for each group. */
  public static List<Aggregation> aggregations(Field field, WindowOps groups) {
    field.requireNumbers("describe");
    List<Aggregation> aggregations = new ArrayList<>();
    for (Reduction each : List.of(Reduction.COUNT, Reduction.MEAN, Reduction.STD, Reduction.MIN)) {
      aggregations.add(each.of(field, groups).as(each.label()));
    }
    for (double q : quantiles()) {
      aggregations.add(Quantiles.aggregation(field, q, groups).as(percent(q)));
    }
    aggregations.add(Reduction.MAX.of(field, groups).as("max"));
    return aggregations;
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
      LogicalFrame frame,
      List<Field> fields,
      DataType type,
      List<String> statistics,
      Supplier<List<List<@Nullable Object>>> finder) {
    StructType schema = new StructType().add("statistic", StringType);
    for (Field field : fields) {
      schema = schema.add(field.name(), type);
    }
    return QueryStage.summary(
        frame,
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
      LogicalFrame frame, List<Field> fields, double[] wanted) {
    List<List<@Nullable Object>> columns = new ArrayList<>();
    for (ColumnStatistics profile : ColumnStatistics.of(frame, fields, wanted)) {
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
  private static List<List<@Nullable Object>> frequencies(LogicalFrame frame) {
    LogicalFrame texts =
        mapFields(frame, field -> Casts.widen(field.expr().value(), field.type(), StringType));
    LogicalFrame stacked = Reshaping.stack(texts, List.of(), texts.fields());
    Field column = stacked.fields().get(0);
    Field value = stacked.fields().get(1);
    ColumnExpr ordinal = stacked.expr(2);
    LogicalFrame counts =
        Operator.aggregate(
            wherePresent(stacked, List.of(value.expr())),
            List.of(column, value),
            List.of(
                Aggregation.of("count", count(lit(1))),
                Aggregation.of(
                    "first", org.apache.spark.sql.functions.min(ordinal.column()), ordinal)));
    ColumnExpr text = counts.expr(1);
    ColumnExpr times = counts.expr(2);
    ColumnExpr first = counts.expr(3);
    LogicalFrame perColumn =
        Operator.aggregate(
            counts,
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
    frame.fields().forEach(field -> columns.add(Arrays.asList(0, 0, null, null)));
    for (Row row : QueryExecutor.collect(Query.of(perColumn, Planner.Use.UNORDERED))) {
      columns.set(row.getInt(0), Arrays.asList(row.get(1), row.get(2), row.get(3), row.get(4)));
    }
    return columns;
  }
}
