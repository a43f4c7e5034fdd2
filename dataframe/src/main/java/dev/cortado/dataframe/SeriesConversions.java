package dev.cortado.dataframe;

import dev.cortado.dataframe.ops.Bins;
import dev.cortado.dataframe.ops.Casts;
import dev.cortado.dataframe.ops.Scalars;
import dev.cortado.dataframe.plan.Field;
import dev.cortado.dataframe.plan.Table;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;

/** The calls that turn a {@link Series} into another type, or into bins. */
public abstract sealed class SeriesConversions extends SeriesOperators permits Series {
  SeriesConversions(Table frame, Field field) {
    super(frame, field);
  }

  /** As another type: a name such as "int", "float64" or "str", a Java class, or a DataType. */
  public Series astype(Object type) {
    return with(Casts.astype(frame, field, type));
  }

  /** Text as doubles. A value that is not a number is an error. */
  public Series toNumeric() {
    return toNumeric("raise");
  }

  /** Text as doubles. With "coerce", a value that is not a number becomes missing. */
  public Series toNumeric(String errors) {
    return with(Casts.toNumeric(field, DatetimeOptions.Errors.coerces(errors)));
  }

  /** Text as dates or times. Runs a job that reads the first 100 values, to tell the format. */
  public Series toDatetime() {
    return toDatetime(options -> {});
  }

  /**
   * Text in a format such as {@code %d/%m/%Y} or {@code dd/MM/yyyy}. Reads the first 100 values.
   */
  public Series toDatetime(String format) {
    return toDatetime(options -> options.format(format));
  }

  /** Times, as in {@code toDatetime(o -> o.unit("ms"))} or {@code o.errors("coerce")}. */
  public Series toDatetime(Consumer<DatetimeOptions> options) {
    return with(Operands.configured(new DatetimeOptions(), options).convert(frame, field));
  }

  /** Each value's bin, of this many that are equally wide. Runs a job to find the range. */
  public Series cut(int bins) {
    return cut(bins, List.of());
  }

  /** Like {@link #cut(int)}, with a label for each bin. */
  public Series cut(int bins, List<?> labels) {
    return cut(options -> options.bins(bins).labels(labels));
  }

  /** Each value's bin between these edges, such as {@code (0, 18]}. Bins sort by their edges. */
  public Series cut(double... edges) {
    return cut(options -> options.bins(edges));
  }

  /** Each value's bin between these edges, with a label for each bin if any are given. */
  public Series cut(int[] edges, Object... labels) {
    return cut(Arrays.stream(edges).boxed().toList(), labels);
  }

  /** Each value's bin between these edges, with a label for each bin. */
  public Series cut(double[] edges, Object label, Object... more) {
    return cut(options -> options.bins(edges).labels(Scalars.flatten(label, more)));
  }

  /** Each value's bin between these edges, with a label for each bin if any are given. */
  public Series cut(List<? extends Number> edges, Object... labels) {
    return cut(options -> options.bins(edges).labels(labels));
  }

  /** Bins, as in {@code cut(o -> o.bins(0, 18, 65).labels("young", "adult").right(false))}. */
  public Series cut(Consumer<CutOptions> options) {
    return with(Operands.configured(new CutOptions(), options).cut(frame, field));
  }

  /** Each value's bin, of this many that are equally full. Runs jobs to find the edges. */
  public Series qcut(int bins, Object... labels) {
    return qcut(Bins.steps(0, 1, bins), labels);
  }

  /** Each value's bin between these quantiles. Runs jobs to find the edges. */
  public Series qcut(List<? extends Number> quantiles, Object... labels) {
    Bins bins =
        Bins.atQuantiles(frame, field, quantiles.stream().map(Number::doubleValue).toList());
    return with(bins.label(frame, field, Scalars.flatten(labels)));
  }

  /** Each value's bin between these quantiles. Runs jobs to find the edges. */
  public Series qcut(double[] quantiles, Object... labels) {
    return qcut(Arrays.stream(quantiles).boxed().toList(), labels);
  }
}
