package dev.cortado.dataframe.differential;

import dev.cortado.dataframe.TestSpark;
import java.time.LocalDate;
import java.time.ZonedDateTime;
import java.time.temporal.Temporal;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructType;

/**
 * A table with gaps, NaN, ties and awkward names. Its numbers add up without rounding. Its times
 * may be instants, in the session's zone or in one of their own, and then start near a clock
 * change.
 */
final class RandomTable {
  private static final List<String> TEXTS =
      List.of(" o'neil-smith\t", "Mr. A.b", "", "été 12", "a,b,,c", "ZED  x9 ", "\u00a0𝒳y", "-42");

  private static final List<ZonedDateTime> STARTS =
      Stream.of(
              "2024-03-09T22:00-05:00[America/New_York]",
              "2024-11-02T22:00-04:00[America/New_York]",
              "2024-10-26T23:00+02:00[Europe/Oslo]",
              "2024-04-06T22:00+11:00[Australia/Lord_Howe]",
              "2023-12-30T22:00+05:30[Asia/Kolkata]",
              "2023-12-30T22:00+05:45")
          .map(ZonedDateTime::parse)
          .toList();

  /** The zone in which the times are meant. */
  final String zone;

  /** Whether that is the column's own, while the session has another. */
  final boolean carriesZone;

  /** The day after the first time. */
  final LocalDate day;

  private final Random random;
  private final int height;
  private final int partitions;
  private final List<List<Object>> columns = new ArrayList<>();
  private StructType schema = new StructType();

  RandomTable(Random random) {
    this.random = random;
    this.height = List.of(0, 1, 2, 7, 7, 12, 12, 12, 30, 30, 30, 60).get(random.nextInt(12));
    this.partitions = 1 + random.nextInt(5);
    int hours = List.of(12, 100, 3000, 20_000).get(random.nextInt(4));
    add("k", DataTypes.StringType, true, () -> List.of("a", "b", "B", "c").get(random.nextInt(4)));
    add("K", DataTypes.LongType, false, () -> random.nextInt(5) - 2L);
    add("a.b", DataTypes.DoubleType, true, () -> random.nextInt(9) == 0 ? Double.NaN : quarter(12));
    add("n n", DataTypes.LongType, true, () -> random.nextInt(15) - 7L);
    add("x`y", DataTypes.DoubleType, true, () -> quarter(400));
    add("flag", DataTypes.BooleanType, false, random::nextBoolean);
    add("s", DataTypes.StringType, true, () -> TEXTS.get(random.nextInt(TEXTS.size())));
    ZonedDateTime start = STARTS.get(random.nextInt(STARTS.size()));
    boolean zoned = random.nextBoolean();
    zone = start.getZone().getId();
    carriesZone = zoned && random.nextBoolean();
    day = start.toLocalDate().plusDays(1);
    add(
        "t",
        zoned ? DataTypes.TimestampType : DataTypes.TimestampNTZType,
        true,
        () -> {
          long minutes = 30L * random.nextInt(hours);
          return zoned
              ? start.plusMinutes(minutes).toInstant()
              : start.toLocalDateTime().plusMinutes(minutes);
        });
    List<Long> ids =
        new ArrayList<>(LongStream.range(0, height).map(id -> id * 3).boxed().toList());
    Collections.shuffle(ids, random);
    add("id", DataTypes.LongType, false, ids.iterator()::next);
  }

  private double quarter(int most) {
    return (random.nextInt(2 * most + 1) - most) / 4.0;
  }

  private void add(String name, DataType type, boolean gaps, Supplier<Object> value) {
    double missing = gaps ? List.of(0.0, 0.1, 0.1, 0.2, 0.2, 0.6).get(random.nextInt(6)) : 0;
    List<Object> values = new ArrayList<>();
    for (int i = 0; i < height; i++) {
      values.add(random.nextDouble() < missing ? null : value.get());
    }
    schema = schema.add(name, type);
    columns.add(values);
  }

  /** The rows in several partitions, some of which may be empty. */
  Dataset<Row> dataset(boolean large) {
    List<Row> rows = new ArrayList<>();
    for (int i = 0; i < height; i++) {
      int index = i;
      rows.add(RowFactory.create(columns.stream().map(column -> column.get(index)).toArray()));
    }
    SparkSession spark = TestSpark.session();
    if (large) {
      return spark.createDataFrame(
          JavaSparkContext.fromSparkContext(spark.sparkContext()).parallelize(rows, partitions),
          schema);
    }
    Dataset<Row> first = spark.createDataFrame(rows.subList(0, height / partitions), schema);
    return partitions == 1
        ? first
        : first.union(spark.createDataFrame(rows.subList(height / partitions, height), schema));
  }

  List<Map<String, Object>> forJson() {
    List<Map<String, Object>> described = new ArrayList<>();
    for (List<Object> column : columns) {
      var field = schema.apply(described.size());
      List<Object> values =
          column.stream()
              .map(v -> v instanceof Temporal ? v.toString() : v)
              .map(v -> v instanceof Double d && d.isNaN() ? null : v)
              .toList();
      described.add(
          Map.of("name", field.name(), "type", field.dataType().typeName(), "values", values));
    }
    return described;
  }
}
