package dev.cortado.dataframe;

import dev.cortado.dataframe.ops.Choice;
import dev.cortado.dataframe.ops.Grouping;
import dev.cortado.dataframe.ops.Pivots;
import dev.cortado.dataframe.ops.Reshaping;
import dev.cortado.dataframe.ops.Transposition;
import dev.cortado.dataframe.plan.Field;
import dev.cortado.dataframe.plan.Table;
import dev.cortado.dataframe.plan.Types;
import java.util.List;
import java.util.function.Consumer;

/**
 * The calls that group, join or reshape a {@link DataFrame}. Those that make columns from values
 * run a job at once to learn their names, and make up to 2,000. The others run none.
 */
public abstract sealed class FrameReshaping extends FrameStatistics permits FrameCleaning {
  FrameReshaping(Table table) {
    super(table);
  }

  /** The rows grouped by these columns. */
  public Groups groupBy(String... columns) {
    return groupBy(List.of(columns));
  }

  /** The rows grouped by names, Series or Columns, as in {@code groupBy(dates.dt().year())}. */
  public Groups groupBy(Object... keys) {
    return new Groups(new Grouping(table, Operands.columns(table, keys), true, true, null));
  }

  /**
   * The rows grouped into periods of a date or time column, empty periods included. Rules are
   * pandas': s, min, h, D, W, W-MON, ME, MS, QE, QS, YE, YS, and multiples such as 15min.
   */
  public Groups resample(String column, String rule) {
    return new Groups(Grouping.resample(table, List.of(), table.field(column), rule));
  }

  /**
   * The inner join on these columns, or on all that are shared, in this frame's order. Missing keys
   * match each other. Other shared columns end in {@code _x} and {@code _y}.
   */
  public DataFrame merge(DataFrame right, String... on) {
    return merge(right, options -> options.on(on));
  }

  /** A join, as in {@code merge(right, o -> o.leftOn("origin").rightOn("iata").how("left"))}. */
  public DataFrame merge(DataFrame right, Consumer<MergeOptions> options) {
    return new DataFrame(
        Operands.configured(new MergeOptions(), options).merge(table, right.table));
  }

  /** The mean of {@code values} for each value of {@code index} and of {@code columns}. */
  public DataFrame pivotTable(String index, String columns, String values) {
    return pivotTable(index, columns, values, "mean");
  }

  /** A row for each value of {@code index} and a column for each of {@code columns}. Runs a job. */
  public DataFrame pivotTable(String index, String columns, String values, String aggfunc) {
    return pivotTable(
        options -> options.index(index).columns(columns).values(values).aggfunc(aggfunc));
  }

  /** A pivot table with several index columns or a fill value. Runs a job. */
  public DataFrame pivotTable(Consumer<PivotOptions> options) {
    return new DataFrame(Operands.configured(new PivotOptions(), options).pivot(table));
  }

  /** Like {@link #pivotTable}, where each cell has one row at most. Runs two jobs. */
  public DataFrame pivot(String index, String columns, String values) {
    return new DataFrame(
        Pivots.pivot(table, table.field(index), table.field(columns), table.field(values)));
  }

  /** How many rows have each pair of values of two columns (names or Series). Runs a job. */
  public DataFrame crosstab(Object index, Object columns) {
    return new DataFrame(
        Pivots.crosstab(
            table, Operands.column(table, index), Operands.column(table, columns), null));
  }

  /** A crosstab of shares: of each row ("index"), of each column ("columns") or of "all". */
  public DataFrame crosstab(Object index, Object columns, String normalize) {
    Pivots.Total total = Choice.of(Pivots.Total.class, normalize, "way to normalize");
    return new DataFrame(
        Pivots.crosstab(
            table, Operands.column(table, index), Operands.column(table, columns), total));
  }

  /** The other columns stacked beside these, one after another, as variable and value. */
  public DataFrame melt(String... ids) {
    return melt(options -> options.idVars(ids));
  }

  /** Stacks columns, as in {@code melt(o -> o.idVars("day").valueVars("low", "high"))}. */
  public DataFrame melt(Consumer<MeltOptions> options) {
    return new DataFrame(Operands.configured(new MeltOptions(), options).melt(table));
  }

  /** A row for each item of a column of lists. An empty list gives a missing value. */
  public DataFrame explode(String column) {
    return new DataFrame(Reshaping.explode(table, table.field(column)));
  }

  /**
   * These columns, or all of text, as a true-or-false column for each value. Runs a job for each.
   */
  public DataFrame getDummies(String... columns) {
    List<Field> fields =
        columns.length == 0
            ? table.fields().stream().filter(field -> Types.isText(field.type())).toList()
            : table.fields(List.of(columns));
    return new DataFrame(Pivots.dummies(table, fields));
  }

  /**
   * Rows as columns. A first column of distinct text or of group keys names them; otherwise they
   * are numbered from 0. Runs a job, and all rows, up to 2,000, reach the driver.
   */
  public DataFrame transpose() {
    return new DataFrame(Transposition.of(table));
  }
}
