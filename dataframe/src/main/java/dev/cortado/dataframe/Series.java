package dev.cortado.dataframe;

import dev.cortado.dataframe.chart.Plot;
import dev.cortado.dataframe.ops.Comparison;
import dev.cortado.dataframe.ops.Counts;
import dev.cortado.dataframe.ops.Lookup;
import dev.cortado.dataframe.ops.Scalars;
import dev.cortado.dataframe.ops.Slices;
import dev.cortado.dataframe.ops.Substitution;
import dev.cortado.dataframe.plan.Field;
import dev.cortado.dataframe.plan.Order;
import dev.cortado.dataframe.plan.Table;
import dev.cortado.dataframe.plan.Types;
import dev.cortado.dataframe.udf.Lambda1;
import dev.cortado.dataframe.udf.Udfs;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One column of a frame, or an expression over its columns. Immutable. Calls that return a Series
 * run no job unless they say so.
 *
 * <p>A Series keeps each row's value, so it can be used on its own frame and on any frame made from
 * that by choosing, sorting or changing rows and columns. On any other frame it is an error. An
 * argument named {@code other} may be a Series, a Spark Column or a single value.
 */
public final class Series extends SeriesConversions {
  Series(Table frame, Field field) {
    super(frame, field);
  }

  /** The column's name. */
  public String name() {
    return field.name();
  }

  /** The name of the column's type, such as {@code long}. */
  public String dtype() {
    return Types.name(field.type());
  }

  /** The same values under another name. */
  public Series rename(String name) {
    return new Series(frame, new Field(name, field.term()));
  }

  /** The values moved into a range. A null bound is no bound. */
  public Series clip(@Nullable Object lower, @Nullable Object upper) {
    Series raised = lower == null ? this : mask(lt(lower), lower);
    return upper == null ? raised : raised.mask(raised.gt(upper), upper);
  }

  /** Missing values replaced by {@code other}. Text in a number column takes a job to check. */
  public Series fillna(Object other) {
    return with(Substitution.fill(field, Operands.value(frame, other)));
  }

  /** Each {@code old} value, or any in a list of them, replaced. Null stands for missing. */
  public Series replace(@Nullable Object old, @Nullable Object replacement) {
    return replace(changes(old, replacement));
  }

  /** Each value that is a key replaced, and the others kept. A change of kind takes a job. */
  public Series replace(Map<?, ?> changes) {
    return with(Substitution.replace(field, changes));
  }

  /** The values where the test holds, and missing elsewhere. */
  public Series where(Object test) {
    return where(test, null);
  }

  /** The values where the test holds, and {@code other} elsewhere. */
  public Series where(Object test, @Nullable Object other) {
    return mask(new Series(frame, Operands.value(frame, test)).not(), other);
  }

  /** {@code other} where the test holds, and the values elsewhere. */
  public Series mask(Object test, @Nullable Object other) {
    Field hit = Operands.value(frame, test);
    return with(
        Substitution.of(
            field, Comparison.truth(hit, "mask"), Operands.value(frame, other), hit.term()));
  }

  /**
   * The function of each value, as in {@code map((Double age) -> age < 18 ? "child" : "adult")}. It
   * runs on the executors, and is not called for a missing value.
   */
  public <A, R> Series map(Lambda1<A, R> function) {
    return with(Udfs.of(function).apply(field.term().column()));
  }

  /** Each value looked up; one that is not a key becomes missing. */
  public Series map(Map<?, ?> lookup) {
    return with(new Lookup(field.term(), lookup).value());
  }

  /** The same as {@link #map(Lambda1)}. */
  public <A, R> Series apply(Lambda1<A, R> function) {
    return map(function);
  }

  /** The first of each distinct value. */
  public Series dropDuplicates() {
    return new Series(Counts.dropDuplicates(frame, List.of(field), Counts.Keep.FIRST), field);
  }

  /** Whether each value has come before. */
  public Series duplicated() {
    return with(Counts.duplicated(frame, List.of(field), Counts.Keep.FIRST));
  }

  /** The calls for text. */
  public TextCalls str() {
    return new TextCalls(this);
  }

  /** The calls for dates, times and durations. */
  public TimeCalls dt() {
    return new TimeCalls(this);
  }

  /** The first five values. */
  public Series head() {
    return head(5);
  }

  /** The first values. */
  public Series head(int n) {
    return new Series(Slices.head(frame, n), field);
  }

  /** The last five values. */
  public Series tail() {
    return tail(5);
  }

  /** The last values. */
  public Series tail(int n) {
    return new Series(Slices.tail(frame, n), field);
  }

  /** The value at a position, from 0; a negative one counts from the end. Runs a job. */
  public @Nullable Object iloc(long position) {
    Table row = Slices.between(frame, position, position == -1 ? Long.MAX_VALUE : position + 1);
    List<@Nullable Object> found = new Series(row, field).toList();
    if (found.isEmpty()) {
      throw new FrameException(
          "There is no position %d: \"%s\" has %d rows.".formatted(position, name(), size()));
    }
    return found.get(0);
  }

  /** The values that are present. */
  public Series dropna() {
    return filter(notna());
  }

  /** The values for which a Series or Column is true. */
  public Series filter(Object test) {
    return new Series(DataFrame.where(frame, test), field);
  }

  /** The values from least to greatest, missing ones last. */
  public Series sortValues() {
    return sortValues(true);
  }

  /** The values sorted, missing ones last. */
  public Series sortValues(boolean ascending) {
    Order order = frame.order().sortedBy(List.of(Order.Key.of(field.term(), ascending)));
    return new Series(frame.with(order), field);
  }

  /** The greatest values, greatest first. */
  public Series nlargest(int n) {
    return sortValues(false).head(Math.max(n, 0));
  }

  /** The least values, least first. */
  public Series nsmallest(int n) {
    return sortValues(true).head(Math.max(n, 0));
  }

  /** A frame of this one column. */
  @Override
  public DataFrame toFrame() {
    return new DataFrame(alone());
  }

  /** Chooses a chart of this column, as in {@code plot().hist()}. Runs no job until it is shown. */
  public Plot plot() {
    return toFrame().plot();
  }

  /** The name and values as CSV. Runs a job, and all values reach the driver. */
  public String toCsv() {
    return toFrame().toCsv();
  }

  /** The first values as text. Runs a job. */
  @Override
  public String toString() {
    return toFrame().toString();
  }

  @Override
  Series series() {
    return this;
  }

  /** This column, for use on {@code table}. */
  Field on(Table table) {
    if (table.rows().comeFrom(frame.rows())) {
      return field;
    }
    String cause =
        frame.rows().comeFrom(table.rows())
            ? "was taken from only some of this frame's rows. Take it from this frame, and use"
                + " where(test) to blank the other rows."
            : "belongs to another frame. Take it from this frame with get(name), write col(name),"
                + " or merge the two frames on a key.";
    throw new FrameException("The Series \"" + name() + "\" " + cause);
  }

  private Series with(Substitution substitution) {
    return with(Substitution.apply(alone(), List.of(substitution)).term(0));
  }

  static Map<?, ?> changes(@Nullable Object old, @Nullable Object replacement) {
    List<@Nullable Object> from = Scalars.flatten(new Object[] {old});
    List<@Nullable Object> to = Scalars.flatten(new Object[] {replacement});
    if (to.size() != 1 && to.size() != from.size()) {
      throw new FrameException(
          "replace needs one new value, or one for each old one; got %s and %s."
              .formatted(from, to));
    }
    Map<@Nullable Object, @Nullable Object> changes = new HashMap<>();
    for (int i = 0; i < from.size(); i++) {
      changes.put(from.get(i), to.get(to.size() == 1 ? 0 : i));
    }
    return changes;
  }
}
