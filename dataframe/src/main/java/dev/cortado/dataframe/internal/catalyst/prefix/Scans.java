package dev.cortado.dataframe.internal.catalyst.prefix;

import dev.cortado.dataframe.internal.exec.QueryExecutor;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import org.apache.spark.rdd.DeterministicLevel;
import org.apache.spark.rdd.RDD;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.classic.SparkSession;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.storage.StorageLevel;

/** Adds scanned columns to a Dataset. */
public final class Scans {
  /** A scan along column number {@code input}, and the type of its results. */
  public record Request(PrefixScan scan, int input, DataType type) implements Serializable {}

  private Scans() {}

  /**
   * The rows of {@code input}, in their order, each followed by the scans' results. Nothing runs
   * until the Dataset does, and then the input is read twice.
   *
   * @param sorted whether the input ends in a sort that leaves no ties
   */
  public static Dataset<Row> append(Dataset<Row> input, boolean sorted, List<Request> requests) {
    StructType schema = input.schema();
    for (Request request : requests) {
      schema = schema.add("scanned", request.type());
    }
    SparkSession session = (SparkSession) input.sparkSession();
    Blocks blocks = new Blocks(input.schema(), requests);
    RDD<InternalRow> rows =
        new PrefixScanRdd(session.sparkContext(), blocks, () -> repeatable(input, sorted));
    return session.internalCreateDataFrame(rows, schema, false);
  }

  /** The same rows, for an input of few rows and scans that do not look ahead. Runs the query. */
  public static List<InternalRow> appendNow(Dataset<Row> input, List<Request> requests) {
    Blocks blocks = new Blocks(input.schema(), requests);
    List<InternalRow> rows = new ArrayList<>();
    blocks
        .apply(QueryExecutor.collectInternal(input).iterator(), blocks.nothing(), new Object[0][][])
        .forEachRemaining(row -> rows.add(row.copy()));
    return rows;
  }

  /** Both passes must see one order, which the output of a shuffle does not promise. */
  private static RDD<InternalRow> repeatable(Dataset<Row> input, boolean sorted) {
    RDD<InternalRow> rows = input.queryExecution().toRdd();
    if (sorted || rows.outputDeterministicLevel().equals(DeterministicLevel.DETERMINATE())) {
      return rows;
    }
    return rows.toJavaRDD().map(InternalRow::copy).persist(StorageLevel.DISK_ONLY()).rdd();
  }
}
