package dev.cortado.dataframe.internal.engine.duckdb;

import static java.util.Objects.requireNonNull;

import dev.cortado.dataframe.internal.engine.sql.Carrier;
import dev.cortado.dataframe.internal.engine.sql.SparkCall;
import java.io.Serializable;
import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.HashSet;
import java.util.Map;
import java.util.Objects;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.apache.commons.lang3.SerializationUtils;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.internal.SQLConf;
import org.apache.spark.sql.types.BooleanType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.Decimal;
import org.apache.spark.sql.types.DecimalType;
import org.apache.spark.sql.types.DoubleType;
import org.apache.spark.sql.types.FloatType;
import org.apache.spark.sql.types.StringType;
import org.apache.spark.unsafe.types.UTF8String;
import org.duckdb.DuckDBColumnType;
import org.duckdb.DuckDBDataChunkReader;
import org.duckdb.DuckDBFunctions;
import org.duckdb.DuckDBReadableVector;
import org.duckdb.DuckDBScalarFunctionBuilder;
import org.duckdb.DuckDBWritableVector;
import org.jspecify.annotations.Nullable;

/** The functions by which DuckDB calls Spark's code. DuckDB's own threads run them. */
final class Callbacks {
  /** Spark's expressions have state, so each thread borrows a copy. */
  private record Live(SparkCall call, SQLConf conf, Queue<Expression> copies) {}

  private final Set<String> registered = new HashSet<>();
  private final Map<Long, Live> live = new ConcurrentHashMap<>();

  synchronized void add(SparkCall call, SQLConf conf, Connection connection) throws SQLException {
    live.put(call.id(), new Live(call, conf, new ConcurrentLinkedQueue<>()));
    if (registered.contains(call.function())) {
      return;
    }
    try (DuckDBScalarFunctionBuilder function = DuckDBFunctions.scalarFunction()) {
      function.withName(call.function()).withParameter(DuckDBColumnType.BIGINT);
      for (DataType argument : call.arguments()) {
        function.withParameter(carrier(argument));
      }
      function
          .withReturnType(carrier(call.expression().dataType()))
          .withVectorizedFunction(this::apply)
          .register(connection);
    }
    registered.add(call.function());
  }

  void remove(SparkCall call) {
    live.remove(call.id());
  }

  private static DuckDBColumnType carrier(DataType type) {
    return DuckDBColumnType.valueOf(Carrier.of(type).name());
  }

  private void apply(DuckDBDataChunkReader input, DuckDBWritableVector output) {
    if (input.rowCount() == 0) {
      return;
    }
    Live known = requireNonNull(live.get(input.vector(0).getLong(0)));
    Expression expression =
        Objects.requireNonNullElseGet(known.copies.poll(), () -> copy(known.call.expression()));
    SQLConf.withExistingConf(
        known.conf,
        () -> {
          compute(expression, known.call.arguments().toArray(DataType[]::new), input, output);
          return expression;
        });
    known.copies.add(expression);
  }

  private static Expression copy(Expression expression) {
    return (Expression) SerializationUtils.clone((Serializable) expression);
  }

  private static void compute(
      Expression expression,
      DataType[] types,
      DuckDBDataChunkReader input,
      DuckDBWritableVector output) {
    int rows = (int) input.rowCount();
    GenericInternalRow arguments = new GenericInternalRow(types.length);
    byte[][] texts = output.getType() == DuckDBColumnType.VARCHAR ? new byte[rows][] : null;
    for (int row = 0; row < rows; row++) {
      for (int i = 0; i < types.length; i++) {
        arguments.update(i, read(input.vector(i + 1), row, types[i]));
      }
      Object value = expression.eval(arguments);
      if (texts != null) {
        texts[row] = value == null ? null : utf8(value);
      } else if (value == null) {
        output.setNull(row);
      } else if (value instanceof Boolean truth) {
        output.setBoolean(row, truth);
      } else if (value instanceof Double || value instanceof Float) {
        output.setDouble(row, ((Number) value).doubleValue());
      } else {
        output.setLong(row, ((Number) value).longValue());
      }
    }
    if (texts != null) {
      output.setStringUtf8Batch(0, texts);
    }
  }

  private static byte[] utf8(Object value) {
    UTF8String text =
        value instanceof Decimal exact
            ? UTF8String.fromString(exact.toJavaBigDecimal().toPlainString())
            : (UTF8String) value;
    if (!text.isValid()) {
      throw new IllegalArgumentException("A function gave text that is not UTF-8");
    }
    // A function may give a view of a buffer that it will use again.
    return text.copy().getBytes();
  }

  private static @Nullable Object read(DuckDBReadableVector vector, int row, DataType type) {
    if (vector.isNull(row)) {
      return null;
    } else if (type instanceof StringType) {
      return UTF8String.fromString(vector.getString(row));
    } else if (type instanceof DoubleType) {
      return vector.getDouble(row);
    } else if (type instanceof FloatType) {
      return (float) vector.getDouble(row);
    } else if (type instanceof BooleanType) {
      return vector.getBoolean(row);
    } else if (type instanceof DecimalType exact) {
      return Decimal.apply(new BigDecimal(vector.getString(row)), exact.precision(), exact.scale());
    }
    long number = vector.getLong(row);
    return switch (type.defaultSize()) {
      case Byte.BYTES -> (Object) (byte) number;
      case Short.BYTES -> (Object) (short) number;
      case Integer.BYTES -> (Object) (int) number;
      default -> (Object) number;
    };
  }
}
