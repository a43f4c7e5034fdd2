package dev.cortado.dataframe.internal.io.csv;

import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.LineDelimiter;
import de.siegmar.fastcsv.writer.QuoteStrategy;
import dev.cortado.dataframe.internal.io.cells.Formulas;
import dev.cortado.dataframe.internal.io.files.Notices;
import dev.cortado.dataframe.internal.io.layout.FooterWords;
import dev.cortado.dataframe.internal.io.values.WrittenText;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.types.StringType;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/** Writes rows as CSV, spelt as pandas does, with quotes on text that would be read as more. */
public final class CsvOutput implements QuoteStrategy {
  private static final int MOST_REMEMBERED = 10_000;
  private static final int LONGEST_REMEMBERED = 100;

  private final StructField[] fields;
  private final List<WrittenText> values;
  private final boolean escapeFormulas;
  private final boolean forFile;

  /** Whether a text needs quotes. Finding out is half the cost of a row, and most texts repeat. */
  private final Map<String, Boolean> quoted = new HashMap<>();

  private boolean inHeader;

  /** The column of the row being written that says NaN for a missing value, or -1. */
  private int gap = -1;

  private long guarded;
  private String firstGuarded = "";

  /**
   * A writer for one table.
   *
   * @param forFile whether a row with no values must survive being read back
   */
  public CsvOutput(
      StructType schema, List<WrittenText> values, boolean escapeFormulas, boolean forFile) {
    this.fields = schema.fields();
    this.values = values;
    this.escapeFormulas = escapeFormulas;
    this.forFile = forFile;
  }

  public void write(Iterator<Row> rows, char separator, boolean header, Writer out, Notices notices)
      throws IOException {
    // FastCSV quotes a first field that starts with its comment character.
    try (CsvWriter csv =
        CsvWriter.builder()
            .fieldSeparator(separator)
            .lineDelimiter(LineDelimiter.LF)
            .commentCharacter('\uFFFF')
            .quoteStrategy(this)
            .build(out)) {
      if (header) {
        inHeader = true;
        csv.writeRecord(Arrays.stream(fields).map(field -> guard(field.name())).toList());
        inHeader = false;
      }
      while (rows.hasNext()) {
        writeRow(rows.next(), csv);
      }
    } catch (UncheckedIOException e) {
      throw e.getCause();
    }
    if (guarded > 0) {
      notices.add(
          ("Put an apostrophe before %s that a spreadsheet would run as a formula, such as"
                  + " %s. readCsv takes it off; escapeFormulas(false) writes such text raw.")
              .formatted(Notices.count(guarded, "value"), Notices.quote(firstGuarded)));
    }
  }

  @Override
  public boolean quoteEmpty(int line, int column) {
    return !inHeader;
  }

  @Override
  public boolean quoteValue(int line, int column, String value) {
    if (inHeader) {
      return hasSeparator(value)
          || value.charAt(0) <= ' '
          || value.charAt(value.length() - 1) <= ' ';
    }
    if (!(fields[column].dataType() instanceof StringType) || column == gap) {
      return hasSeparator(value);
    }
    Boolean needed = quoted.get(value);
    if (needed == null) {
      needed = hasSeparator(value) || FooterWords.needsMark(value);
      if (quoted.size() < MOST_REMEMBERED && value.length() <= LONGEST_REMEMBERED) {
        quoted.put(value, needed);
      }
    }
    return needed;
  }

  private static boolean hasSeparator(String value) {
    for (String separator : Dialect.COMMON_SEPARATORS) {
      if (value.indexOf(separator.charAt(0)) >= 0) {
        return true;
      }
    }
    return false;
  }

  private void writeRow(Row row, CsvWriter csv) {
    @Nullable String[] texts = new String[fields.length];
    String first = null;
    for (int column = 0; column < texts.length; column++) {
      Object value = row.get(column);
      texts[column] =
          value instanceof String text
              ? guard(text)
              : values.get(column).of(value, fields[column].dataType());
      first = first == null ? texts[column] : first;
    }
    // Readers skip an empty row, and one at the end that has only a note, unless it names a gap.
    gap = -1;
    if (forFile && (first == null || FooterWords.isNote(first))) {
      gap = Arrays.asList(texts).indexOf(null);
    }
    if (gap >= 0) {
      texts[gap] = "NaN";
    } else if (first == null && texts.length == 1) {
      texts[0] = "";
    }
    csv.writeRecord(texts);
  }

  private String guard(String text) {
    if (!escapeFormulas || !Formulas.needsGuard(text)) {
      return text;
    }
    if (guarded++ == 0) {
      firstGuarded = text;
    }
    return "'" + text;
  }
}
