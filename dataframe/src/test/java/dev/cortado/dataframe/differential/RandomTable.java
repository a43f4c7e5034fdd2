package dev.cortado.dataframe.differential;

import dev.cortado.dataframe.TestSpark;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Supplier;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructType;

/** A table with gaps, NaN, ties and awkward names. Its numbers add up without rounding. */
final class RandomTable {
  private static final List<String> TEXTS =
      List.of(" o'neil-smith\t", "Mr. A.b", "", "été 12", "a,b,,c", "ZED  x9 ", "\u00a0𝒳y", "-42");

  private final Random random;
  private final int height;
  private final int partitions;
  private final List<List<Object>> columns = new ArrayList<>();
  private StructType schema = new StructType();

  RandomTable(Random random) {
    this.random = random;
    this.height = List.of(0, 1, 2, 7, 7, 12, 12, 12, 30, 30, 30, 60).get(random.nextInt(12));
    this.partitions = 1 + random.nextInt(5);
    int hours = List.of(5, 100, 3000, 20_000).get(random.nextInt(4));
    add("k", DataTypes.StringType, true, () -> List.of("a", "b", "B", "c").get(random.nextInt(4)));
    add("K", DataTypes.LongType, false, () -> random.nextInt(5) - 2L);
    add("a.b", DataTypes.DoubleType, true, () -> random.nextInt(9) == 0 ? Double.NaN : quarter(12));
    add("n n", DataTypes.LongType, true, () -> random.nextInt(15) - 7L);
    add("x`y", DataTypes.DoubleType, true, () -> quarter(400));
    add("flag", DataTypes.BooleanType, false, random::nextBoolean);
    add("s", DataTypes.StringType, true, () -> TEXTS.get(random.nextInt(TEXTS.size())));
    add(
        "t",
        DataTypes.TimestampNTZType,
        true,
        () -> LocalDateTime.of(2023, 12, 30, 22, 0).plusMinutes(30L * random.nextInt(hours)));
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
              .map(v -> v instanceof LocalDateTime ? v.toString() : v)
              .map(v -> v instanceof Double d && d.isNaN() ? null : v)
              .toList();
      described.add(
          Map.of("name", field.name(), "type", field.dataType().typeName(), "values", values));
    }
    return described;
  }
}
