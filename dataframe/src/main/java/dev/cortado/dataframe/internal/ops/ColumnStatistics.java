package dev.cortado.dataframe.internal.ops;

import dev.cortado.dataframe.internal.exec.statistics.Doubles;
import dev.cortado.dataframe.internal.exec.statistics.OrderStatistics;
import dev.cortado.dataframe.internal.exec.statistics.Spreads;
import dev.cortado.dataframe.internal.model.Field;
import dev.cortado.dataframe.internal.model.LogicalFrame;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** A whole column's statistics, with exact quantiles. One that does not exist is NaN. */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
record ColumnStatistics(
    long count, double mean, double std, double min, double max, double[] quantiles) {
  /** Reads small data once, and large data three or four times as a rule, whatever its width. */
  static List<ColumnStatistics> of(LogicalFrame frame, List<Field> fields, double[] wanted) {
    Arrays.stream(wanted).forEach(Quantiles::check);
    Doubles columns = AsDouble.columns(frame, fields.stream().map(Quantiles::input).toList());
    Spreads all = Spreads.of(columns);
    double[][] quantiles = OrderStatistics.quantiles(columns, all, wanted);
    return IntStream.range(0, fields.size())
        .mapToObj(
            c ->
                new ColumnStatistics(
                    all.count(c), all.mean(c), all.std(c), all.min(c), all.max(c), quantiles[c]))
        .toList();
  }
}
