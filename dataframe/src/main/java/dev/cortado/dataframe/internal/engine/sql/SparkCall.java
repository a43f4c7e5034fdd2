package dev.cortado.dataframe.internal.engine.sql;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.types.DataType;

/**
 * An expression that Spark's code computes for DuckDB.
 *
 * @param id the first argument in SQL, by which the function finds the expression
 * @param expression bound to the further arguments by position
 */
public record SparkCall(long id, Expression expression, List<DataType> arguments) {
  private static final AtomicLong IDS = new AtomicLong();

  SparkCall(Expression expression, List<DataType> arguments) {
    this(IDS.incrementAndGet(), expression, arguments);
  }

  /** DuckDB cannot drop a function, so one serves all calls that have the same types. */
  public String function() {
    return Stream.concat(Stream.of(expression.dataType()), arguments.stream())
        .map(type -> Carrier.of(type).name())
        .collect(joining("_", "spark_", ""));
  }
}
