package dev.cortado.dataframe.ops;

import static org.apache.spark.sql.functions.avg;
import static org.apache.spark.sql.functions.lit;
import static org.apache.spark.sql.functions.percentile;
import static org.apache.spark.sql.functions.stddev_samp;

import dev.cortado.dataframe.plan.Field;
import dev.cortado.dataframe.plan.Measure;
import dev.cortado.dataframe.plan.Table;
import dev.cortado.dataframe.plan.Term;
import dev.cortado.dataframe.scan.OrderStatistics;
import dev.cortado.dataframe.scan.OrderStatistics.Search;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.functions;

/** A whole column's statistics, with exact quantiles. One that does not exist is NaN. */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
record Profile(long count, double mean, double std, double min, double max, double[] quantiles) {
  private static final int MOMENTS = 5;

  /** Runs one job for small data, and three or four as a rule for large, whatever the width. */
  static List<Profile> of(Table table, List<Field> fields, double[] wanted) {
    Arrays.stream(wanted).forEach(Quantiles::check);
    List<Term> inputs = fields.stream().map(Quantiles::input).toList();
    List<Term> reals = Term.all(table.rows(), inputs, inputs.stream().map(Reals::of).toList());
    boolean small = table.rows().isSmall();
    List<Measure> measures = new ArrayList<>();
    for (Term term : reals) {
      Column value = term.column();
      for (Column function :
          List.of(
              functions.count(value),
              avg(value),
              stddev_samp(value),
              functions.min(value),
              functions.max(value),
              small ? percentile(value, lit(wanted)) : lit(null))) {
        measures.add(Measure.of("statistic", function, term));
      }
    }
    Row totals = Fetch.totals(table, measures);
    List<Profile> profiles = new ArrayList<>();
    for (int at = 0; at < measures.size(); at += MOMENTS + 1) {
      double[] quantiles = new double[wanted.length];
      List<Double> found = totals.isNullAt(at + MOMENTS) ? List.of() : totals.getList(at + MOMENTS);
      Arrays.setAll(quantiles, i -> found.isEmpty() ? Double.NaN : found.get(i));
      profiles.add(
          new Profile(
              totals.getLong(at),
              real(totals, at + 1),
              real(totals, at + 2),
              real(totals, at + 3),
              real(totals, at + 4),
              quantiles));
    }
    if (!small) {
      search(table.numbered("c", reals), profiles, wanted);
    }
    return profiles;
  }

  private static double real(Row row, int index) {
    return row.isNullAt(index) ? Double.NaN : row.getDouble(index);
  }

  private static void search(Table columns, List<Profile> profiles, double[] wanted) {
    List<Search> searches = new ArrayList<>();
    List<Runnable> interpolations = new ArrayList<>();
    for (int c = 0; c < profiles.size(); c++) {
      Profile profile = profiles.get(c);
      for (int q = 0; q < wanted.length && profile.count > 0; q++) {
        double place = (double) (profile.count - 1) * wanted[q];
        Search low = new Search(c, profile.min, profile.max, profile.count, (long) place);
        Search high =
            new Search(c, profile.min, profile.max, profile.count, (long) Math.ceil(place));
        searches.addAll(List.of(low, high));
        int index = q;
        interpolations.add(
            () -> profile.quantiles[index] = between(low.value(), high.value(), place));
      }
    }
    OrderStatistics.find(columns.unordered(), searches);
    interpolations.forEach(Runnable::run);
  }

  /** The formula of Spark's percentile, so that small and large data agree to the last digit. */
  private static double between(double low, double high, double place) {
    return low == high
        ? low
        : (Math.ceil(place) - place) * low + (place - Math.floor(place)) * high;
  }
}
