package dev.cortado.dataframe.internal.engine.sql;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.cortado.dataframe.internal.base.Types;
import java.nio.file.Path;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.regex.Pattern;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.classic.SparkSession;
import org.apache.spark.sql.types.AnsiIntervalType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.NullType;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.types.TimestampType;

/** Prints the statement that writes a plan's rows as one Parquet file, with Spark's types. */
public final class CopyPrinter {
  /** Such a name would hide one of the query's own columns. */
  private static final Pattern TAKEN = Pattern.compile("(?i)[cn]\\d+");

  private CopyPrinter() {}

  /**
   * Throws {@link Unlisted} unless all of the plan is listed, and each column is of a plain type.
   */
  public static NativeQuery print(
      SparkSession session, LogicalPlan plan, Path file, Map<String, String> metadata) {
    StructType schema = plan.schema();
    var unused = SqlTypes.name(schema);
    NativeQuery rows =
        PlanPrinter.print(
            session,
            plan,
            new IdentityHashMap<>(),
            (value, index) -> item(value, schema.apply(index)));
    String notes =
        metadata.entrySet().stream()
            .map(
                note ->
                    SqlTypes.identifier(note.getKey())
                        + ": "
                        + SqlTypes.literal(note.getValue().getBytes(UTF_8), DataTypes.BinaryType))
            .collect(joining(", "));
    return new NativeQuery(
        "COPY (%s) TO %s (FORMAT parquet, COMPRESSION snappy, KV_METADATA {%s}, WRITE_BLOOM_FILTER false, USE_TMP_FILE false, RETURN_FILES true)"
            .formatted(rows.sql(), SqlTypes.text(file.toString()), notes),
        rows.inputs(),
        rows.calls(),
        rows.files());
  }

  private static String item(String value, StructField column) {
    DataType type = column.dataType();
    Unlisted.unless(
        SqlTypes.isAtomic(type) && !(type instanceof NullType || type instanceof AnsiIntervalType),
        "writing the type " + type.simpleString());
    Unlisted.unless(
        !TAKEN.matcher(column.name()).matches(), "writing a column named " + column.name());
    String stored =
        type instanceof TimestampType ? "make_timestamptz(epoch_us(" + value + "))" : value;
    if (Types.isFloating(type)) {
      // The writer's dictionary takes one zero for the other.
      stored =
          "(CASE WHEN %1$s = 0 AND signbit(%1$s) THEN %2$s ELSE %1$s END)"
              .formatted(value, Call.FAIL);
    }
    return stored + " AS " + SqlTypes.identifier(column.name());
  }
}
