package dev.cortado.dataframe.consistency;

import static org.apache.spark.sql.functions.*;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cortado.dataframe.internal.exec.QueryExecutor;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.UnaryOperator;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.api.java.UDF1;
import org.apache.spark.sql.expressions.Window;
import org.apache.spark.sql.types.DataTypes;
import org.junit.jupiter.api.Test;

/**
 * Random plans of Spark's own give the same rows in a notebook's table as from {@code
 * collectAsList}.
 */
class PlansTest {
  private static final AtomicLong CALLS = new AtomicLong();

  private record Operator(String text, UnaryOperator<Dataset<Row>> call) {}

  private static final Operator CACHE = new Operator("cache()", Dataset::cache);

  private static final List<Operator> OPERATORS =
      List.of(
          CACHE,
          new Operator("where(x > 10)", t -> t.where("x > 10")),
          new Operator("distinct()", Dataset::distinct),
          new Operator("sample(0.5, 1)", t -> t.sample(0.5, 1)),
          new Operator("distinct().sample(0.5, 2)", t -> t.distinct().sample(0.5, 2)),
          new Operator(
              "y = floor(rand(3) * 8)", t -> t.withColumn("y", expr("double(floor(rand(3) * 8))"))),
          new Operator(
              "groupBy(k, s).agg(count, sum)",
              t -> t.groupBy(col("k"), col("s")).agg(count("x").as("x"), sum("y").as("y"))),
          new Operator(
              "groupBy(k).agg(max, countDistinct, min)",
              t ->
                  t.groupBy(col("k"))
                      .agg(max("s").as("s"), countDistinct("x").as("x"), min("y").as("y"))),
          new Operator(
              "rollup(k, s).agg(max, sum)",
              t -> t.rollup(col("k"), col("s")).agg(max("x").as("x"), sum("y").as("y"))),
          new Operator(
              "y = sum(y).over(partitionBy(s))",
              t -> t.withColumn("y", sum("y").over(Window.partitionBy("s")))),
          new Operator(
              "x = rank().over(orderBy(y))",
              t -> t.withColumn("x", rank().over(Window.orderBy("y")).cast("long"))),
          new Operator(
              "orderBy(all).offset(2).limit(30)",
              t -> t.orderBy("x", "y", "k", "s").offset(2).limit(30)),
          new Operator("union(where(k = 1))", t -> t.union(t.where("k = 1"))),
          new Operator("exceptAll(where(k = 1))", t -> t.exceptAll(t.where("k = 1"))),
          new Operator(
              "drop(y).join(groupBy(k).max(y), k, full)",
              t -> t.drop("y").join(t.groupBy(col("k")).agg(max("y").as("y")), "k", "full")),
          new Operator(
              "x = explode(array(x, k))", t -> t.withColumn("x", explode(array("x", "k")))),
          new Operator("repartition(3, s)", t -> t.repartition(3, col("s"))),
          new Operator("coalesce(1)", t -> t.coalesce(1)),
          new Operator("x = a UDF that counts its calls", PlansTest::counted));

  @Test
  void aPlanHasSparksAnswer() {
    Seeds.checkEach(
        9,
        (seed, calls) -> {
          Random random = Seeds.random(seed);
          int size = Seeds.pick(random, List.of(0, 40, 300, 300, 25_000));
          int partitions = 1 + random.nextInt(4);
          calls.add("%d rows in %d partitions".formatted(size, partitions));
          Dataset<Row> plan = Sources.table(size, partitions, seed);
          for (int left = 1 + random.nextInt(4); left > 0; left--) {
            Operator operator = Seeds.pick(random, OPERATORS);
            calls.add(operator.text());
            plan = operator.call().apply(plan);
          }
          boolean ordered = random.nextBoolean();
          calls.add(ordered ? "orderBy(all)" : "in any order");
          compare(ordered ? plan.orderBy("s", "k", "x", "y") : plan, ordered, calls);
        });
  }

  private static void compare(Dataset<Row> plan, boolean ordered, List<String> calls) {
    if (calls.contains(CACHE.text())) {
      // Spark plans by a cache's size once it is filled, and a sample goes by the plan.
      plan.toDF().count();
    }
    CALLS.set(0);
    List<Row> wanted = plan.toDF().collectAsList();
    long sparksCalls = CALLS.get();
    for (Mode mode : Mode.values()) {
      calls.add("collected, " + mode);
      CALLS.set(0);
      List<Row> rows = mode.run(() -> QueryExecutor.collect(plan.toDF()));
      Looks.requireSame(ordered ? rows : sorted(rows), ordered ? wanted : sorted(wanted));
      assertThat(CALLS.get()).as("calls of the UDF").isLessThanOrEqualTo(sparksCalls);
    }
  }

  private static Dataset<Row> counted(Dataset<Row> table) {
    UDF1<Long, Long> same =
        value -> {
          CALLS.incrementAndGet();
          return value;
        };
    return table.withColumn(
        "x", udf(same, DataTypes.LongType).asNondeterministic().apply(col("x")));
  }

  private static List<Row> sorted(List<Row> rows) {
    return rows.stream().sorted(Comparator.comparing(Row::toString)).toList();
  }
}
