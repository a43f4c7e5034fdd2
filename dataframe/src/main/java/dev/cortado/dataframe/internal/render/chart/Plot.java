package dev.cortado.dataframe.internal.render.chart;

import dev.cortado.dataframe.DataFrame;
import dev.cortado.dataframe.internal.base.FrameException;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Chooses the kind of chart. No call here runs a job: a chart is computed when it is shown or
 * saved.
 *
 * <p>With no columns named, the first column is x, as pandas' index would be, and every other
 * number column is a y. A lone column is drawn against its row numbers.
 */
public final class Plot {
  private static final int MOST_BINS = 500;

  private final DataFrame frame;
  private final Source source;

  public Plot(DataFrame frame) {
    this.frame = frame;
    source = new Source(frame.toDataset());
  }

  public Chart line() {
    return alongFirst(Kind.LINE);
  }

  /** One line for each y, in order of x. A long line is thinned so that its peaks stay. */
  public Chart line(String x, String... y) {
    return along(Kind.LINE, source.field(x), y);
  }

  public Chart area() {
    return alongFirst(Kind.AREA);
  }

  /** A line filled down to zero. Several are stacked. */
  public Chart area(String x, String... y) {
    return along(Kind.AREA, source.field(x), y);
  }

  public Chart bar() {
    return alongFirst(Kind.BAR);
  }

  /** A bar for each value of x, in the frame's order. Rows with the same x are summed. */
  public Chart bar(String x, String... y) {
    return along(Kind.BAR, source.field(x), y);
  }

  public Chart barh() {
    return alongFirst(Kind.BARH);
  }

  /** As {@link #bar(String, String...)}, with the bars lying down. */
  public Chart barh(String category, String... values) {
    return along(Kind.BARH, source.field(category), values);
  }

  /** A point for each row or, past 5,000 rows, for a random sample of them. */
  public Chart scatter(String x, String y) {
    return chart(Kind.SCATTER, source.field(x), List.of(source.field(y)), 0);
  }

  /** A histogram of every number column, over the same bins. */
  public Chart hist() {
    return chart(Kind.HIST, null, source.numbersBut(null), 0);
  }

  /** A histogram of all rows, in about 20 bins with round edges. */
  public Chart hist(String column) {
    return chart(Kind.HIST, null, List.of(source.field(column).requireOrdered()), 0);
  }

  /** A histogram of all rows, in equal bins from the least value to the greatest. */
  public Chart hist(String column, int bins) {
    if (bins < 1 || bins > MOST_BINS) {
      throw new FrameException("A histogram has 1 to " + MOST_BINS + " bins, not " + bins + ".");
    }
    return chart(Kind.HIST, null, List.of(source.field(column).requireOrdered()), bins);
  }

  /** A box for every number column. */
  public Chart box() {
    return chart(Kind.BOX, null, source.numbersBut(null), 0);
  }

  /** Quartiles, whiskers to the last value within 1.5 box lengths, and the values beyond. */
  public Chart box(String column) {
    return chart(Kind.BOX, null, List.of(source.field(column).requireNumber()), 0);
  }

  /** A box of y for each value of x. */
  public Chart box(String x, String y) {
    Field first = source.field(x);
    Field second = source.field(y);
    // pandas names the values first, and only one reading fits a number followed by text.
    return first.isNumber() && !second.isNumber()
        ? chart(Kind.BOX, second, List.of(first), 0)
        : chart(Kind.BOX, first, List.of(second.requireNumber()), 0);
  }

  /** The table itself as colours, for the result of {@code corr}, {@code crosstab} or a pivot. */
  public Chart heatmap() {
    return alongFirst(Kind.HEATMAP);
  }

  /** The number of rows for each pair of x and y. */
  public Chart heatmap(String x, String y) {
    return new Chart(
        new Request(Kind.HEATMAP, source, source.field(x), List.of(), source.field(y), 0));
  }

  /** The mean of a column for each pair of x and y. */
  public Chart heatmap(String x, String y, String value) {
    List<Field> values = List.of(source.field(value).requireNumber());
    return new Chart(
        new Request(Kind.HEATMAP, source, source.field(x), values, source.field(y), 0));
  }

  @Override
  public String toString() {
    return "Choose a chart: line, area, bar, barh, scatter, hist, box or heatmap.";
  }

  private Chart alongFirst(Kind kind) {
    Field first = source.first();
    if (frame.columns().size() > 1 || !first.isNumber()) {
      return along(kind, first);
    }
    String row = first.name().equals("row") ? "position" : "row";
    DataFrame ones = frame.assign(row, 1L);
    return new Plot(ones.assign(row, ones.get(row).cumsum().sub(1)).select(row, first.name()))
        .alongFirst(kind);
  }

  private Chart along(Kind kind, Field x, String... y) {
    List<Field> values =
        y.length == 0
            ? source.numbersBut(x)
            : Stream.of(y).map(name -> source.field(name).requireNumber()).toList();
    return chart(kind, x, values, 0);
  }

  private Chart chart(Kind kind, @Nullable Field x, List<Field> values, int bins) {
    return new Chart(new Request(kind, source, x, values, null, bins));
  }
}
