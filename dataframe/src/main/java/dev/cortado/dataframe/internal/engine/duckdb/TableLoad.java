package dev.cortado.dataframe.internal.engine.duckdb;

import static scala.jdk.javaapi.CollectionConverters.asJava;

import dev.cortado.dataframe.internal.engine.sql.NativeQuery.Input;
import dev.cortado.dataframe.internal.engine.sql.SqlTypes;
import java.io.Serializable;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Iterator;
import java.util.List;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.ExprId;
import org.apache.spark.sql.execution.LocalTableScanExec;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.types.BooleanType;
import org.apache.spark.sql.types.ByteType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DateType;
import org.apache.spark.sql.types.DecimalType;
import org.apache.spark.sql.types.DoubleType;
import org.apache.spark.sql.types.FloatType;
import org.apache.spark.sql.types.IntegerType;
import org.apache.spark.sql.types.LongType;
import org.apache.spark.sql.types.ShortType;
import org.apache.spark.sql.types.StringType;
import org.apache.spark.sql.types.TimestampNTZType;
import org.apache.spark.sql.vectorized.ColumnarBatch;
import org.apache.spark.unsafe.types.UTF8String;
import org.duckdb.DuckDBAppender;
import org.duckdb.DuckDBConnection;

/** Fills a table of DuckDB's with the rows of one of Spark's scans, a partition in each task. */
final class TableLoad implements Serializable {
  /** As in {@code monotonically_increasing_id}. */
  private static final int ROW_BITS = 33;

  private final String table;
  private final DataType[] types;

  /** Where each column is in the scan's rows. */
  private final int[] places;

  private TableLoad(String table, List<Attribute> columns, SparkPlan scan) {
    this.table = table;
    types =
        columns.stream().map(column -> SqlTypes.stored(column.dataType())).toArray(DataType[]::new);
    List<ExprId> ids = asJava(scan.output()).stream().map(Attribute::exprId).toList();
    places = columns.stream().mapToInt(column -> ids.indexOf(column.exprId())).toArray();
  }

  /** A failure of the scan itself is Spark's, and is thrown as it is. */
  static void run(Database database, String table, List<Attribute> columns, SparkPlan scan)
      throws SQLException {
    TableLoad load = new TableLoad(table, columns, scan);
    StringBuilder create = new StringBuilder("CREATE TABLE " + table + " (");
    for (int i = 0; i < load.types.length; i++) {
      create.append("f" + i + " " + SqlTypes.name(load.types[i]) + ", ");
    }
    try (Connection connection = database.connect()) {
      Database.execute(connection, create + Input.ORDINAL + " BIGINT)");
    }
    List<String> failures =
        scan instanceof LocalTableScanExec local
            ? load.partition(0, asJava(local.rows()).iterator())
            : rows(scan)
                .mapPartitionsWithIndex(
                    (index, rows) -> load.partition(index, rows).iterator(), false)
                .collect();
    if (!failures.isEmpty()) {
      throw new SQLException(failures.get(0));
    }
  }

  private static JavaRDD<InternalRow> rows(SparkPlan scan) {
    return scan.supportsColumnar()
        ? scan.executeColumnar().toJavaRDD().flatMap(ColumnarBatch::rowIterator)
        : scan.execute().toJavaRDD();
  }

  /** Gives DuckDB's complaint, if it has one. */
  private List<String> partition(int index, Iterator<InternalRow> rows) {
    try (DuckDBConnection connection = Database.running().connect()) {
      // Each commit would copy the last of DuckDB's row groups.
      connection.setAutoCommit(false);
      Database.execute(connection, "SELECT 1");
      try (DuckDBAppender appender = connection.createAppender(table)) {
        for (long place = (long) index << ROW_BITS; rows.hasNext(); place++) {
          InternalRow row = rows.next();
          appender.beginRow();
          for (int i = 0; i < types.length; i++) {
            append(appender, row, places[i], types[i]);
          }
          appender.append(place).endRow();
        }
        appender.flush();
      }
      connection.commit();
      return List.of();
    } catch (SQLException e) {
      return List.of(String.valueOf(e.getMessage()));
    }
  }

  private static void append(DuckDBAppender to, InternalRow row, int at, DataType type)
      throws SQLException {
    if (row.isNullAt(at)) {
      to.appendNull();
    } else if (type instanceof LongType) {
      to.append(row.getLong(at));
    } else if (type instanceof DoubleType) {
      to.append(row.getDouble(at));
    } else if (type instanceof StringType) {
      UTF8String text = row.getUTF8String(at);
      if (!text.isFullAscii() && !text.isValid()) {
        throw new SQLException("Some text is not UTF-8");
      }
      to.append(text.getBytes());
    } else if (type instanceof IntegerType) {
      to.append(row.getInt(at));
    } else if (type instanceof DateType) {
      to.appendEpochDays(row.getInt(at));
    } else if (type instanceof TimestampNTZType) {
      to.appendEpochMicros(row.getLong(at));
    } else if (type instanceof BooleanType) {
      to.append(row.getBoolean(at));
    } else if (type instanceof DecimalType exact) {
      to.append(row.getDecimal(at, exact.precision(), exact.scale()).toJavaBigDecimal());
    } else if (type instanceof FloatType) {
      to.append(row.getFloat(at));
    } else if (type instanceof ShortType) {
      to.append(row.getShort(at));
    } else if (type instanceof ByteType) {
      to.append(row.getByte(at));
    } else {
      to.append(row.getBinary(at));
    }
  }
}
