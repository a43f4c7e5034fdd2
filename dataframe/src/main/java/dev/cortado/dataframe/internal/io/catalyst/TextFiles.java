package dev.cortado.dataframe.internal.io.catalyst;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cortado.dataframe.internal.exec.EncodedParts;
import dev.cortado.dataframe.internal.exec.Query;
import dev.cortado.dataframe.internal.io.csv.CsvOutput;
import dev.cortado.dataframe.internal.io.files.Notices;
import dev.cortado.dataframe.internal.io.values.ColumnText;
import dev.cortado.dataframe.internal.io.values.WrittenJson;
import dev.cortado.dataframe.internal.io.values.WrittenText;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.util.List;
import org.apache.commons.collections4.IteratorUtils;
import org.apache.commons.lang3.mutable.MutableBoolean;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.types.StructType;
import scala.Function1;

/** Has tasks spell a table as CSV or JSON, and joins their parts. Each call runs the query. */
public final class TextFiles {
  private static final int PART_BYTES = 2 << 20;

  /** Takes whole rows of text, in order. */
  public interface Utf8Sink {
    void accept(ByteBuffer part) throws IOException;
  }

  private TextFiles() {}

  public static void csv(
      Dataset<Row> table,
      CsvOutput.Settings settings,
      boolean header,
      Utf8Sink out,
      Notices notices)
      throws IOException {
    StructType schema = table.schema();
    List<ColumnText<InternalRow>> columns = InternalRowText.of(table);
    CsvParts parts = new CsvParts(out);
    if (header) {
      CsvOutput names = new CsvOutput(schema, settings);
      names.writeHeader();
      parts.accept(CsvParts.encode(names));
    }
    EncodedParts.forEach(
        table,
        rows -> {
          CsvOutput csv = new CsvOutput(schema, settings);
          while (csv.text().length() < PART_BYTES && rows.hasNext()) {
            csv.writeRow(rows.next(), columns);
          }
          return CsvParts.encode(csv);
        },
        parts);
    if (parts.guarded > 0) {
      notices.add(
          ("Put an apostrophe before %s that a spreadsheet would run as a formula, such as"
                  + " %s. readCsv takes it off; escapeFormulas(false) writes such text raw.")
              .formatted(Notices.count(parts.guarded, "value"), Notices.quote(parts.firstGuarded)));
    }
  }

  /** Writes rows as objects, one a line, and within an array unless {@code lines}. */
  public static void json(Dataset<Row> table, boolean lines, OutputStream out) throws IOException {
    StructType schema = table.schema();
    List<WrittenText> texts = WrittenText.ofColumns(table);
    Function1<Object, Object> external = Query.of(table).external(schema);
    String separator = lines ? "\n" : ",\n";
    MutableBoolean hasRows = new MutableBoolean();
    out.write((lines ? "" : "[\n").getBytes(UTF_8));
    EncodedParts.forEach(
        table,
        rows ->
            WrittenJson.records(
                IteratorUtils.transformedIterator(rows, row -> (Row) external.apply(row)),
                schema,
                texts,
                separator,
                PART_BYTES),
        part -> {
          out.write((hasRows.isTrue() ? separator : "").getBytes(UTF_8));
          out.write(part);
          hasRows.setTrue();
        });
    out.write(((hasRows.isTrue() ? "\n" : "") + (lines ? "" : "]\n")).getBytes(UTF_8));
  }

  /** A part is its text, its first guarded value, the text's length and the count of guards. */
  private static final class CsvParts implements EncodedParts.Sink {
    private static final int TRAILER_BYTES = 2 * Integer.BYTES;

    private final Utf8Sink out;
    private long guarded;
    private String firstGuarded = "";

    CsvParts(Utf8Sink out) {
      this.out = out;
    }

    static byte[] encode(CsvOutput csv) {
      int length = csv.text().length();
      byte[] first = csv.firstGuarded().getBytes(UTF_8);
      byte[] part = csv.text().toBytes(first.length + TRAILER_BYTES);
      ByteBuffer.wrap(part).position(length).put(first).putInt(length).putInt(csv.guarded());
      return part;
    }

    @Override
    public void accept(byte[] part) throws IOException {
      int trailerAt = part.length - TRAILER_BYTES;
      ByteBuffer trailer = ByteBuffer.wrap(part).position(trailerAt);
      int length = trailer.getInt();
      if (guarded == 0) {
        firstGuarded = new String(part, length, trailerAt - length, UTF_8);
      }
      guarded += trailer.getInt();
      out.accept(ByteBuffer.wrap(part, 0, length));
    }
  }
}
