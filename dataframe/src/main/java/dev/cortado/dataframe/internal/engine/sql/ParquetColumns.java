package dev.cortado.dataframe.internal.engine.sql;

import dev.cortado.dataframe.internal.base.Types;
import java.util.Arrays;
import java.util.List;
import org.apache.parquet.schema.GroupType;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.DateLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.DecimalLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.IntLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.ListLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.MapLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.StringLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.TimeUnit;
import org.apache.parquet.schema.LogicalTypeAnnotation.TimestampLogicalTypeAnnotation;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.Type;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.execution.datasources.parquet.ParquetToSparkSchemaConverter;
import org.apache.spark.sql.internal.SQLConf;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.LongType;
import org.apache.spark.sql.types.MapType;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.types.TimestampType;
import org.jspecify.annotations.Nullable;

/** The columns of a Parquet file that DuckDB reads as Spark does: those that need no conversion. */
final class ParquetColumns {
  /** DuckDB's own columns, which one of a file's would hide. */
  private static final List<String> VIRTUAL = List.of("file_index", "file_row_number");

  private ParquetColumns() {}

  /** The SQL that reads a column of such a file. */
  static String print(MessageType file, Attribute column) {
    for (String name : VIRTUAL) {
      Unlisted.unless(named(file, name).isEmpty(), "a column named " + name);
    }
    Type stored = field(file, column.name());
    DataType type = column.dataType();
    String name = SqlTypes.identifier(column.name());
    if (stored != null
        && stored.getLogicalTypeAnnotation() instanceof TimestampLogicalTypeAnnotation time
        && !stored.isRepetition(Type.Repetition.REPEATED)) {
      if (time.getUnit() == TimeUnit.NANOS && !time.isAdjustedToUTC() && type instanceof LongType) {
        return "epoch_ns(" + name + ")";
      }
      if (time.getUnit() != TimeUnit.NANOS
          && time.isAdjustedToUTC()
          && type instanceof TimestampType) {
        return "make_timestamp(epoch_us(" + name + "))";
      }
    }
    Unlisted.unless(
        holds(stored, type),
        "the column " + column.name() + ", which a file lacks or holds otherwise");
    var unused = SqlTypes.name(type);
    return SqlTypes.isAtomic(type) ? SqlTypes.cast(name, type) : name;
  }

  private static boolean holds(@Nullable Type stored, DataType type) {
    if (stored == null || stored.isRepetition(Type.Repetition.REPEATED)) {
      return false;
    }
    LogicalTypeAnnotation meaning = stored.getLogicalTypeAnnotation();
    if (stored.isPrimitive()) {
      // A setting has Spark read bytes as text, of which DuckDB would make escapes.
      return isPlain(meaning)
          && (meaning != null || !Types.isText(type))
          && sparksType(stored).equals(type);
    }
    GroupType group = stored.asGroupType();
    if (type instanceof StructType struct) {
      return meaning == null
          && Arrays.stream(struct.fields())
              .allMatch(part -> holds(field(group, part.name()), part.dataType()));
    }
    if (type instanceof ArrayType list && meaning instanceof ListLogicalTypeAnnotation) {
      List<Type> item = entry(group, "list");
      return item.size() == 1 && holds(item.get(0), list.elementType());
    }
    List<Type> pair = entry(group, "key_value");
    return type instanceof MapType map
        && meaning instanceof MapLogicalTypeAnnotation
        && pair.size() == 2
        && holds(pair.get(0), map.keyType())
        && holds(pair.get(1), map.valueType());
  }

  private static boolean isPlain(@Nullable LogicalTypeAnnotation meaning) {
    return meaning == null
        || meaning instanceof StringLogicalTypeAnnotation
        || meaning instanceof DateLogicalTypeAnnotation
        || meaning instanceof DecimalLogicalTypeAnnotation
        || (meaning instanceof IntLogicalTypeAnnotation whole && whole.isSigned())
        || (meaning instanceof TimestampLogicalTypeAnnotation time
            && time.getUnit() != TimeUnit.NANOS
            && !time.isAdjustedToUTC());
  }

  private static DataType sparksType(Type primitive) {
    try {
      MessageType alone = new MessageType("", primitive);
      return new ParquetToSparkSchemaConverter(SQLConf.get()).convert(alone).apply(0).dataType();
    } catch (Exception e) { // Scala throws checked exceptions without declaring them.
      throw new Unlisted("a type of Parquet's that Spark lacks");
    }
  }

  /** The fields of a list's or a map's entries, if it has the standard three levels. */
  private static List<Type> entry(GroupType group, String name) {
    Type entries = group.getFieldCount() == 1 ? field(group, name) : null;
    return entries != null
            && !entries.isPrimitive()
            && entries.isRepetition(Type.Repetition.REPEATED)
        ? entries.asGroupType().getFields()
        : List.of();
  }

  /** The field of just this name, unless another differs from it only in case. */
  private static @Nullable Type field(GroupType group, String name) {
    List<Type> alike = named(group, name);
    return alike.size() == 1 && alike.get(0).getName().equals(name) ? alike.get(0) : null;
  }

  private static List<Type> named(GroupType group, String name) {
    return group.getFields().stream()
        .filter(field -> field.getName().equalsIgnoreCase(name))
        .toList();
  }
}
