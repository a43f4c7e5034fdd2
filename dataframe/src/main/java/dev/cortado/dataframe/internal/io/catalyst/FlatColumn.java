package dev.cortado.dataframe.internal.io.catalyst;

import static org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName.BINARY;
import static org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName.BOOLEAN;
import static org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName.DOUBLE;
import static org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName.FLOAT;
import static org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName.INT32;
import static org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName.INT64;

import java.io.IOException;
import java.util.Map;
import org.apache.parquet.bytes.BytesInput;
import org.apache.parquet.bytes.HeapByteBufferAllocator;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.column.Encoding;
import org.apache.parquet.column.ParquetProperties;
import org.apache.parquet.column.page.PageWriter;
import org.apache.parquet.column.statistics.Statistics;
import org.apache.parquet.column.values.rle.RunLengthBitPackingHybridEncoder;
import org.apache.parquet.schema.PrimitiveType;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;
import org.apache.parquet.schema.Type;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.DecimalType;
import org.jspecify.annotations.Nullable;

/** Encodes the pages of one column of a {@link FlatRowGroup}. One thread may use it. */
final class FlatColumn {
  /** The types that Parquet stores as Spark holds them. */
  private static final Map<DataType, PrimitiveTypeName> STORED_AS =
      Map.of(
          DataTypes.BooleanType, BOOLEAN,
          DataTypes.IntegerType, INT32,
          DataTypes.DateType, INT32,
          DataTypes.LongType, INT64,
          DataTypes.TimestampType, INT64,
          DataTypes.TimestampNTZType, INT64,
          DataTypes.FloatType, FLOAT,
          DataTypes.DoubleType, DOUBLE,
          DataTypes.StringType, BINARY);

  private final int column;
  private final @Nullable DecimalType decimal;
  private final PrimitiveType stored;
  private final PrimitiveTypeName storedAs;
  private final boolean optional;
  private final PageWriter pages;
  private final PageDictionary dictionary = new PageDictionary();

  // The open page.
  private final PlainValues values = new PlainValues();
  private final RunLengthBitPackingHybridEncoder levels = runs(1);
  private int rows;

  FlatColumn(int column, DataType type, ColumnDescriptor descriptor, PageWriter pages) {
    this.column = column;
    this.pages = pages;
    decimal = type instanceof DecimalType each ? each : null;
    stored = descriptor.getPrimitiveType();
    storedAs = stored.getPrimitiveTypeName();
    optional = descriptor.getMaxDefinitionLevel() > 0;
  }

  static boolean suits(DataType type, Type stored) {
    if (!stored.isPrimitive()) {
      return false;
    }
    PrimitiveTypeName name = stored.asPrimitiveType().getPrimitiveTypeName();
    return type instanceof DecimalType ? name == INT32 || name == INT64 : name == STORED_AS.get(type);
  }

  void add(InternalRow row) throws IOException {
    rows++;
    if (optional) {
      boolean missing = row.isNullAt(column);
      levels.writeInt(missing ? 0 : 1);
      if (missing) {
        return;
      }
    }
    if (decimal != null) {
      long unscaled = row.getDecimal(column, decimal.precision(), decimal.scale()).toUnscaledLong();
      values.add(unscaled, storedAs == INT32 ? Integer.BYTES : Long.BYTES);
      return;
    }
    switch (storedAs) {
      case BOOLEAN -> values.add(row.getBoolean(column) ? 1 : 0, 1);
      case INT32 -> values.add(row.getInt(column), Integer.BYTES);
      case INT64 -> values.add(row.getLong(column), Long.BYTES);
      case FLOAT -> values.add(Float.floatToIntBits(row.getFloat(column)), Float.BYTES);
      case DOUBLE -> values.add(Double.doubleToLongBits(row.getDouble(column)), Double.BYTES);
      default -> values.add(row.getUTF8String(column));
    }
  }

  /** About what the column holds in memory. */
  long bytes() {
    return pages.getMemSize() + values.size() + dictionary.size();
  }

  void endPageIfFull() throws IOException {
    if (rows >= ParquetProperties.DEFAULT_PAGE_ROW_COUNT_LIMIT
        || values.size() >= ParquetProperties.DEFAULT_PAGE_SIZE) {
      endPage();
    }
  }

  void finish() throws IOException {
    if (rows > 0) {
      endPage();
    }
    if (dictionary.count() > 0) {
      pages.writeDictionaryPage(dictionary.page());
    }
  }

  private void endPage() throws IOException {
    int[] codes = storedAs == BOOLEAN ? null : dictionary.encode(values);
    BytesInput body = codes != null ? packed(codes) : storedAs == BOOLEAN ? bits() : values.encoded();
    if (optional) {
      BytesInput defined = levels.toBytes();
      body = BytesInput.concat(BytesInput.fromInt((int) defined.size()), defined, body);
    }
    Encoding encoding = codes != null ? Encoding.RLE_DICTIONARY : Encoding.PLAIN;
    pages.writePage(body, rows, rows, statistics(codes), Encoding.RLE, Encoding.RLE, encoding);
    values.truncate(0);
    levels.reset();
    rows = 0;
  }

  private BytesInput packed(int[] codes) throws IOException {
    RunLengthBitPackingHybridEncoder runs = runs(dictionary.width());
    for (int code : codes) {
      runs.writeInt(code);
    }
    return BytesInput.concat(BytesInput.from(new byte[] {(byte) dictionary.width()}), runs.toBytes());
  }

  private BytesInput bits() {
    byte[] bits = new byte[(values.count() + Byte.SIZE - 1) / Byte.SIZE];
    for (int i = 0; i < values.count(); i++) {
      bits[i / Byte.SIZE] |= (byte) (values.bits(i) << (i % Byte.SIZE));
    }
    return BytesInput.from(bits);
  }

  private Statistics<?> statistics(int @Nullable [] codes) {
    Statistics<?> statistics = Statistics.createStats(stored);
    statistics.incrementNumNulls((long) rows - values.count());
    boolean[] seen = new boolean[codes == null ? 0 : dictionary.count()];
    for (int i = 0; i < values.count(); i++) {
      if (codes != null) {
        if (seen[codes[i]]) {
          continue;
        }
        seen[codes[i]] = true;
      }
      switch (storedAs) {
        case BOOLEAN -> statistics.updateStats(values.bits(i) != 0);
        case INT32 -> statistics.updateStats((int) values.bits(i));
        case INT64 -> statistics.updateStats(values.bits(i));
        case FLOAT -> statistics.updateStats(Float.intBitsToFloat((int) values.bits(i)));
        case DOUBLE -> statistics.updateStats(Double.longBitsToDouble(values.bits(i)));
        default -> statistics.updateStats(values.text(i));
      }
    }
    return statistics;
  }

  private static RunLengthBitPackingHybridEncoder runs(int width) {
    return new RunLengthBitPackingHybridEncoder(
        width, 1024, ParquetProperties.DEFAULT_PAGE_SIZE, HeapByteBufferAllocator.getInstance());
  }
}
