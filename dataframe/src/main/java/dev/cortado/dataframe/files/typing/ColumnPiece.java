package dev.cortado.dataframe.files.typing;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cortado.dataframe.files.cells.Cells;
import dev.cortado.dataframe.files.cells.Formulas;
import dev.cortado.dataframe.files.cells.Mark;
import dev.cortado.dataframe.files.kept.Segment;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.spark.sql.types.DataTypes;
import org.jspecify.annotations.Nullable;

/** The cells of one column in one piece, on their way to a segment. One thread may use it. */
public final class ColumnPiece {
  /** How many more misses than hits it takes to see that a reading is hopeless. */
  private static final int PATIENCE = 8;

  private static final int EXAMPLES = 8;
  private static final int LONGEST_EXAMPLE = 200;

  /**
   * A piece as it was judged by itself.
   *
   * @param segment null if all values are missing
   * @param storage null if they are so under any verdict
   */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  public record Draft(Evidence evidence, byte @Nullable [] segment, @Nullable Storage storage) {}

  private final ColumnPlan plan;
  private final Cells cells;
  private final int[] rows;
  private final int[] column;

  /** 1 for each cell that is not present; null while there is none. */
  private byte @Nullable [] absent;

  private int present;
  private int textOnly;
  private boolean hasNa;
  private boolean allLiteral = true;

  public ColumnPiece(ColumnPlan plan, Cells cells, int[] rows, int position) {
    this.plan = plan;
    this.cells = cells;
    this.rows = rows;
    column = new int[rows.length];
    gather(position);
  }

  /** Tries the plan's readings, and stores the values as the first that suits them all. */
  public Draft judge() {
    List<Fit> fits = new ArrayList<>();
    long[] values = new long[rows.length];
    byte[] segment = null;
    Storage storage = null;
    for (Reading reading : plan.readings()) {
      Fit before = plan.isSecondConvention(fits.size()) ? fits.get(fits.size() - 1) : null;
      boolean same =
          before != null && before.isWhole() && !Traits.has(before.traits(), Traits.LOCAL);
      Fit fit = before != null && same ? before : tryReading(reading, values);
      if (storage == null && present > 0 && fit.isWhole() && reading.type(fit.traits()) != null) {
        segment = typed(reading, fit, values);
        storage = new Storage(fits.size(), !Traits.has(fit.traits(), Traits.LOCAL), null);
      }
      fits.add(fit);
    }
    boolean isText = storage == null;
    Evidence evidence =
        new Evidence(
            fits, present, textOnly, allLiteral, allCodes(), examples(isText ? EXAMPLES : 1));
    if (isText && (!evidence.isEmpty() || hasNa)) {
      segment = text(evidence.naIsText());
      storage = new Storage(Storage.TEXT, false, hasNa ? evidence.naIsText() : null);
    }
    return new Draft(evidence, segment, storage);
  }

  /** Stores the values as the whole column's verdict has it; null if all are missing. */
  public byte @Nullable [] convert(Verdict verdict) {
    if (verdict.reading() == Storage.TEXT) {
      return text(verdict.naIsText());
    }
    if (present == 0) {
      return null;
    }
    Reading reading = plan.readings().get(verdict.reading());
    long[] values = new long[rows.length];
    return typed(reading, tryReading(reading, values), values);
  }

  private void gather(int position) {
    MissingWords words = plan.missingWords();
    for (int i = 0; i < rows.length; i++) {
      int cell = cells.cell(rows[i], position);
      column[i] = cell;
      MissingWords.Presence presence = words.of(cells, cell);
      if (presence == MissingWords.Presence.PRESENT) {
        present++;
        allLiteral &= cells.mark(cell) == Mark.LITERAL;
      } else {
        if (absent == null) {
          absent = new byte[rows.length];
        }
        absent[i] = 1;
        textOnly += presence == MissingWords.Presence.TEXT_ONLY ? 1 : 0;
        hasNa |= presence == MissingWords.Presence.CODE_ONLY;
      }
    }
  }

  private boolean isPresent(int i) {
    return absent == null || absent[i] == 0;
  }

  /** Reads on past a few failures, so that a stray word can be told from a column of words. */
  private Fit tryReading(Reading reading, long[] values) {
    int all = 0;
    int hits = 0;
    int misses = 0;
    int stray = -1;
    int repeats = 0;
    for (int i = 0; i < column.length && misses <= hits + PATIENCE; i++) {
      if (!isPresent(i)) {
        values[i] = i == 0 ? 0 : values[i - 1];
        continue;
      }
      int traits = reading.read(cells, column[i], values, i);
      if (Traits.has(traits, Traits.FAILED)) {
        all |= traits & (Traits.FAILED | Traits.CODE);
        stray = stray < 0 ? i : stray;
        boolean repeated = isSame(column[stray], column[i]);
        repeats += repeated ? 1 : 0;
        // A column of one word, or of numbers that another reading took, need not be read through.
        misses += repeated && (hits > 0 || repeats < 25 * PATIENCE) ? 0 : 1;
        continue;
      }
      if (Traits.has(traits ^ all, Traits.FRACTION)) {
        boolean isFirstFraction = Traits.has(traits, Traits.FRACTION);
        toDoubles(values, isFirstFraction ? 0 : i, isFirstFraction ? i : i + 1);
      }
      all |= traits;
      hits++;
    }
    return new Fit(
        all,
        hits,
        stray < 0 ? null : new Fit.Example(example(stray), cells.line(rows[stray]), ""),
        repeats);
  }

  private static void toDoubles(long[] values, int from, int to) {
    for (int i = from; i < to; i++) {
      values[i] = Double.doubleToRawLongBits((double) values[i]);
    }
  }

  private boolean isSame(int cell, int other) {
    return Arrays.equals(
        cells.text(),
        cells.start(cell),
        cells.end(cell),
        cells.text(),
        cells.start(other),
        cells.end(other));
  }

  private byte[] typed(Reading reading, Fit fit, long[] values) {
    if (Traits.has(fit.traits(), Traits.FRACTION)) {
      return Segment.ofDoubles(values, absent);
    }
    if (DataTypes.DateType.equals(reading.type(fit.traits()))) {
      for (int i = 0; i < values.length; i++) {
        values[i] /= DateReading.MICROS_PER_DAY;
      }
      return Segment.ofDays(values, absent);
    }
    return Segment.ofWhole(values, absent);
  }

  private byte[] text(boolean naIsText) {
    byte[] text = cells.text();
    byte[] missing = absent == null ? null : new byte[column.length];
    int[] starts = new int[column.length];
    long[] lengths = new long[column.length];
    for (int i = 0; i < column.length; i++) {
      int cell = column[i];
      if (missing != null && !isPresent(i) && !isText(cell, naIsText)) {
        missing[i] = 1;
        continue;
      }
      boolean guarded =
          !cells.isEmpty(cell)
              && text[cells.start(cell)] == '\''
              && plan.origin().isCsv()
              && Formulas.isGuarded(cells.string(cell));
      starts[i] = cells.start(cell) + (guarded ? 1 : 0);
      lengths[i] = (long) cells.end(cell) - starts[i];
    }
    return Segment.ofText(text, starts, lengths, missing);
  }

  private boolean isText(int cell, boolean naIsText) {
    MissingWords.Presence presence = plan.missingWords().of(cells, cell);
    return presence == MissingWords.Presence.TEXT_ONLY
        || (naIsText && presence == MissingWords.Presence.CODE_ONLY);
  }

  private boolean allCodes() {
    byte[] text = cells.text();
    for (int i = 0; i < column.length; i++) {
      if (isPresent(i)) {
        int start = cells.start(column[i]);
        if (cells.end(column[i]) - start != 2
            || !isCapital(text[start])
            || !isCapital(text[start + 1])) {
          return false;
        }
      }
    }
    return true;
  }

  private static boolean isCapital(byte character) {
    return character >= 'A' && character <= 'Z';
  }

  private List<String> examples(int most) {
    List<String> examples = new ArrayList<>();
    for (int i = 0; i < column.length && examples.size() < most; i++) {
      if (isPresent(i)) {
        examples.add(example(i));
      }
    }
    return examples;
  }

  private String example(int i) {
    int start = cells.start(column[i]);
    return new String(
        cells.text(), start, Math.min(cells.end(column[i]) - start, LONGEST_EXAMPLE), UTF_8);
  }
}
