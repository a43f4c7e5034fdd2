package dev.cortado.dataframe.ops;

import dev.cortado.dataframe.plan.Field;
import dev.cortado.dataframe.plan.Table;
import dev.cortado.dataframe.scan.Doubles;
import dev.cortado.dataframe.scan.OrderStatistics;
import dev.cortado.dataframe.scan.Spreads;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** A whole column's statistics, with exact quantiles. One that does not exist is NaN. */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
record Profile(long count, double mean, double std, double min, double max, double[] quantiles) {
  /** Reads small data once, and large data three or four times as a rule, whatever its width. */
  static List<Profile> of(Table table, List<Field> fields, double[] wanted) {
    Arrays.stream(wanted).forEach(Quantiles::check);
    Doubles columns = Reals.columns(table, fields.stream().map(Quantiles::input).toList());
    Spreads all = Spreads.of(columns);
    double[][] quantiles = OrderStatistics.quantiles(columns, all, wanted);
    return IntStream.range(0, fields.size())
        .mapToObj(
            c ->
                new Profile(
                    all.count(c), all.mean(c), all.std(c), all.min(c), all.max(c), quantiles[c]))
        .toList();
  }
}
