package dev.cortado.dataframe.internal.exec;

import static scala.jdk.javaapi.CollectionConverters.asScala;

import java.util.Iterator;
import java.util.List;
import java.util.function.Function;
import org.apache.commons.collections4.IteratorUtils;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.plans.logical.LocalRelation;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.classic.SparkSession;
import org.apache.spark.sql.execution.QueryExecution;
import scala.Option;

/**
 * Runs a Dataset and brings its rows to the driver, by the path that suits its size.
 *
 * <p>Dates and times in the rows are {@code java.time} values, whatever the session's settings.
 */
public final class QueryExecutor {
  /** The session setting for the most input bytes that count as small; 0 turns that path off. */
  public static final String SMALL_DATA_BYTES = "spark.cortado.smallData.maxBytes";

  private static final List<String> KNOWN_SPARKS = List.of("4.1.", "4.3.");

  private QueryExecutor() {}

  /** All rows, in the Dataset's order. Runs the query; the whole result reaches the driver. */
  public static List<Row> collect(Dataset<?> dataset) {
    return new Query(dataset).collectRows();
  }

  /** All rows, in order. Runs the query; large results reach the driver a partition at a time. */
  public static Iterator<Row> iterate(Dataset<?> dataset) {
    Query query = new Query(dataset);
    return IteratorUtils.transformedIterator(query.iterate(), query.external()::apply);
  }

  /** The first rows. Runs as little of the query as it can. */
  public static List<Row> take(Dataset<?> dataset, int rows) {
    return new Query(dataset).limit(rows).collectRows();
  }

  /** The first columns of the first rows. The other columns are not computed. */
  public static List<Row> take(Dataset<?> dataset, int rows, int columns) {
    return new Query(dataset).firstColumns(columns).limit(rows).collectRows();
  }

  /** Like {@link #collect}, with the rows in Spark's own form. */
  public static List<InternalRow> collectInternal(Dataset<?> dataset) {
    return new Query(dataset).collect();
  }

  /** Like {@link #iterate}, with the rows in Spark's own form. */
  public static Iterator<InternalRow> iterateInternal(Dataset<?> dataset) {
    return new Query(dataset).iterate();
  }

  /** Like {@link #take}, with the rows in Spark's own form. */
  public static List<InternalRow> takeInternal(Dataset<?> dataset, int rows) {
    return new Query(dataset).limit(rows).collect();
  }

  /**
   * Whether two Datasets of one schema have equal rows in the same order. Runs both up to the first
   * difference; large ones reach the driver a partition at a time.
   */
  public static boolean haveSameRows(Dataset<?> a, Dataset<?> b) {
    Query query = new Query(a);
    Function<InternalRow, Row> external = query.external();
    Iterator<InternalRow> these = query.iterate();
    Iterator<InternalRow> those = iterateInternal(b);
    while (these.hasNext() && those.hasNext()) {
      InternalRow one = these.next();
      InternalRow other = those.next();
      // Equal values, such as 0.0 and -0.0, need not have equal bytes.
      if (!one.equals(other) && !external.apply(one).equals(external.apply(other))) {
        return false;
      }
    }
    return these.hasNext() == those.hasNext();
  }

  /**
   * A stand-in for a Dataset that several queries will read. If it is an aggregate or a slice, this
   * runs it, and holds its rows on the driver if there are at most {@code most}.
   */
  public static Dataset<Row> heldIfFew(Dataset<Row> dataset, int most) {
    Query query = new Query(dataset);
    if (!Inputs.isReduced(query.plan())) {
      return dataset;
    }
    List<InternalRow> rows = query.limit(most + 1).collect();
    return rows.size() > most
        ? dataset
        : org.apache.spark.sql.classic.Dataset.ofRows(
            query.session(),
            new LocalRelation(
                query.plan().output(), asScala(rows).toList(), false, Option.empty()));
  }

  /** Plans and compiles an unsorted aggregate as if its data were large, and runs no job. */
  public static void rehearse(Dataset<?> dataset) {
    Query query = new Query(dataset);
    SparkSession session = query.session();
    if (knows(session)) {
      session.withActive(
          () ->
              QueryExecution.prepareExecutedPlan(session, query.execution().sparkPlan()).execute());
    }
  }

  /** Whether Spark is a release whose internals the quick paths were tested on. */
  public static boolean knows(SparkSession session) {
    return KNOWN_SPARKS.stream().anyMatch(session.version()::startsWith);
  }

  /** Whether an analysed plan only filters and projects one input. */
  public static boolean isRowByRow(LogicalPlan plan) {
    return Inputs.isRowByRow(plan);
  }

  /** Whether an analysed plan's inputs are small, and also under this many bytes. Runs nothing. */
  public static boolean isBelow(SparkSession session, LogicalPlan plan, long bytes) {
    return new Query(session, plan).isBelow(bytes);
  }

  /** Whether the Dataset's inputs are small enough for one partition. Runs nothing. */
  public static boolean isSmall(Dataset<?> dataset) {
    return new Query(dataset).isSmall();
  }
}
