package dev.cortado.dataframe;

import dev.cortado.dataframe.internal.base.Types;
import dev.cortado.dataframe.internal.model.Field;
import dev.cortado.dataframe.internal.model.LogicalFrame;
import dev.cortado.dataframe.internal.ops.Casts;
import dev.cortado.dataframe.internal.ops.Dummies;
import java.util.List;
import java.util.Objects;
import org.apache.commons.collections4.ListUtils;
import org.jspecify.annotations.Nullable;

/** The keyword arguments of {@code getDummies}. */
public final class DummyOptions {
  private List<String> columns = List.of();
  private @Nullable String prefix;
  private String separator = "_";
  private boolean dropFirst;
  private Object type = "bool";

  DummyOptions() {}

  /** The columns to replace; by default, all of text. */
  public DummyOptions columns(String... names) {
    columns = List.of(names);
    return this;
  }

  /** What the new names start with; by default, in a frame, the column's name. */
  public DummyOptions prefix(String text) {
    prefix = text;
    return this;
  }

  /** What follows the prefix; by default, an underscore. */
  public DummyOptions prefixSep(String text) {
    separator = text;
    return this;
  }

  /** Leaves out each column's first value. */
  public DummyOptions dropFirst(boolean wanted) {
    dropFirst = wanted;
    return this;
  }

  /** The new columns' type, such as "int"; by default, boolean. */
  public DummyOptions dtype(Object name) {
    type = name;
    return this;
  }

  LogicalFrame of(LogicalFrame frame) {
    List<Field> chosen =
        columns.isEmpty()
            ? frame.values().stream().filter(field -> Types.isText(field.type())).toList()
            : frame.fields(columns);
    List<Field> all = ListUtils.removeAll(frame.fields(), chosen);
    chosen.forEach(
        field ->
            all.addAll(
                dummies(
                    frame, field, Objects.requireNonNullElse(prefix, field.name()) + separator)));
    return frame.with(all);
  }

  LogicalFrame of(Series series) {
    return series.frame.withValues(
        dummies(series.frame, series.field, prefix == null ? "" : prefix + separator));
  }

  private List<Field> dummies(LogicalFrame frame, Field field, String start) {
    return Dummies.of(frame, field, start).stream()
        .skip(dropFirst ? 1 : 0)
        .map(dummy -> dummy.with(Casts.astype(frame, dummy, type)))
        .toList();
  }
}
