package dev.cortado.dataframe;

import dev.cortado.dataframe.internal.base.FrameException;
import dev.cortado.dataframe.internal.model.LogicalFrame;
import dev.cortado.dataframe.internal.ops.Pivots;
import dev.cortado.dataframe.internal.ops.Reduction;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The keyword arguments of {@link DataFrame#pivotTable}. */
public final class PivotOptions {
  private List<String> index = List.of();
  private @Nullable String columns;
  private @Nullable String values;
  private Reduction reduction = Reduction.MEAN;
  private @Nullable Object fill;

  PivotOptions() {}

  /** The columns whose values make the rows. */
  public PivotOptions index(String... names) {
    index = List.of(names);
    return this;
  }

  /** The column whose values make the columns. */
  public PivotOptions columns(String name) {
    columns = name;
    return this;
  }

  /** The column whose values fill the cells. */
  public PivotOptions values(String name) {
    values = name;
    return this;
  }

  /** How a cell's values are combined: "mean" (the default), "sum", "count", "median"... */
  public PivotOptions aggfunc(String name) {
    reduction = Reduction.named(name);
    return this;
  }

  /** What an empty cell holds; by default it is missing. */
  public PivotOptions fillValue(Object value) {
    fill = value;
    return this;
  }

  LogicalFrame pivot(LogicalFrame frame) {
    if (index.isEmpty() || values == null) {
      throw new FrameException(
          "pivotTable needs rows and values: o -> o.index(\"a\").columns(\"b\").values(\"c\").");
    }
    return Pivots.pivotTable(
        frame,
        frame.fields(index),
        columns == null ? null : frame.field(columns),
        frame.field(values),
        reduction,
        fill);
  }
}
