package dev.cortado.dataframe;

import dev.cortado.dataframe.internal.model.Field;
import dev.cortado.dataframe.internal.model.LogicalFrame;
import dev.cortado.dataframe.internal.ops.Reshaping;
import java.util.List;

/** The keyword arguments of {@link DataFrame#melt}. */
public final class MeltOptions {
  private List<String> ids = List.of();
  private List<String> values = List.of();
  private String variableName = "variable";
  private String valueName = "value";

  MeltOptions() {}

  /** The columns that are repeated beside each value. */
  public MeltOptions idVars(String... columns) {
    ids = List.of(columns);
    return this;
  }

  /** The columns that are stacked; by default, all the others. */
  public MeltOptions valueVars(String... columns) {
    values = List.of(columns);
    return this;
  }

  /** The name of the column of names; by default, variable. */
  public MeltOptions varName(String name) {
    variableName = name;
    return this;
  }

  /** The name of the column of values; by default, value. */
  public MeltOptions valueName(String name) {
    valueName = name;
    return this;
  }

  LogicalFrame melt(LogicalFrame frame) {
    List<Field> stacked =
        values.isEmpty()
            ? frame.fieldsExcept(ids).stream().filter(f -> !f.label()).toList()
            : frame.fields(values);
    return Reshaping.melt(frame, frame.fields(ids), stacked, variableName, valueName);
  }
}
