package dev.cortado.dataframe.differential;

import static dev.cortado.dataframe.differential.Call.PD;
import static dev.cortado.dataframe.differential.Call.frame;
import static dev.cortado.dataframe.differential.Call.scalar;
import static dev.cortado.dataframe.differential.Call.series;

import java.util.List;

/** The calls that end a chain, since pandas and Cortado give their results different types. */
final class Endings {
  static final List<Call> ALL =
      List.of(
          frame(
              "df.select_dtypes('number').describe().rename_axis('statistic')",
              p -> p.df.describe()),
          frame(
              "df[[$x]].describe([.1, .99]).rename_axis('statistic')",
              p -> p.x().describe(0.1, 0.99)),
          frame(
              "df[[$s]].describe().map(str, na_action='ignore').rename_axis('statistic')",
              p -> p.s().describe()),
          frame(
              "df[[$x, $y]].corr($w).rename_axis('column')",
              p -> p.df.select(p.name('x'), p.name('y')).corr(p.w()),
              "pearson",
              "spearman"),
          frame("row(df.isna().sum())", p -> p.df.isna().sum()),
          frame("row(df.nunique())", p -> p.df.nunique()),
          frame("row(df[[$x, $y]].median())", p -> p.df.select(p.name('x'), p.name('y')).median()),
          frame("df[$g].value_counts()", p -> p.df.get(p.g()).valueCounts()),
          frame(
              "df[$g].value_counts(normalize=True, dropna=False)",
              p -> p.df.get(p.g()).valueCounts(o -> o.normalize(true).dropna(false))),
          frame("df.value_counts([$g, $h])", p -> p.df.valueCounts(p.g(), p.h())),
          frame( // Past 16 rows pandas' own sort of the groups is not stable.
              "df.head(16).groupby($g)[$x].value_counts()",
              p -> p.df.head(16).groupBy(p.g()).get(p.name('x')).valueCounts()),
          frame(
              "df.groupby([$g, $h]).size().rename('size')", p -> p.df.groupBy(p.g(), p.h()).size()),
          frame(
              "df.groupby($g)[$x].agg(['mean', 'std', 'var', 'skew', 'sem'])",
              p -> p.grouped().agg("mean", "std", "var", "skew", "sem")),
          frame("df.groupby($g)[$x].quantile($n / 5)", p -> p.grouped().quantile(p.n() / 5.0)),
          frame(
              "df.groupby($s)[$x].apply(lambda v: v.max() - v.min()).rename('value')",
              p ->
                  p.df
                      .groupBy(p.name('s'))
                      .apply(g -> g.get(p.name('x')).quantile(1) - g.get(p.name('x')).quantile(0))),
          frame(
              "df.pivot_table(index=$g, columns=$s, values=$x, aggfunc=$w)",
              p -> p.df.pivotTable(p.name('x'), p.g(), p.name('s'), p.w()),
              "mean",
              "sum",
              "count",
              "median",
              "first"),
          frame(
              "df.dropna(subset=[$g, $s]).drop_duplicates([$g, $s]).pivot(index=$g, columns=$s, values=$x)",
              p ->
                  p.df
                      .dropna(p.g(), p.name('s'))
                      .dropDuplicates(p.g(), p.name('s'))
                      .pivot(p.g(), p.name('s'), p.name('x'))),
          frame("pd.crosstab(df[$g], df[$s])", p -> p.df.crosstab(p.g(), p.name('s'))),
          frame(
              "pd.crosstab(df[$g], df[$s], normalize=$w)",
              p -> p.df.crosstab(p.g(), p.name('s'), p.w()),
              "index",
              "columns",
              "all"),
          frame("pd.get_dummies(df, columns=[$s])", p -> p.df.getDummies(p.name('s'))),
          frame(
              "df.dropna(subset=$t).resample($w, on=$t)[$x].agg(['sum', 'mean', 'first', 'count'])",
              p ->
                  p.df
                      .resample(p.name('t'), p.w())
                      .get(p.name('x'))
                      .agg("sum", "mean", "first", "count"),
              "ME",
              "MS",
              "W",
              "W-WED",
              "D",
              "QE",
              "QS",
              "YE",
              "YS",
              "12h",
              "h",
              "6h",
              "B",
              "BME",
              "BMS",
              "BQE"),
          frame(
              "df.dropna(subset=$t).resample($w, on=$t)[$x].median()",
              p -> p.df.resample(p.name('t'), p.w()).median(p.name('x')),
              "3D",
              "2W",
              "2ME",
              "5MS",
              "7h",
              "2QE",
              "QE-NOV",
              "2B",
              "45min"),
          series(
              "pd.cut(df[$x], [-3, 0, 1, 50]).cat.rename_categories(str)",
              p -> p.x().cut(-3, 0, 1, 50)),
          series("pd.cut(df[$x], $n).astype('str')", p -> p.x().cut(p.n())),
          series("pd.qcut(df[$x], $n).astype('str')", p -> p.x().qcut(p.n())),
          frame(
              "pd.cut(df[$x], [-9, 0, 2, 99], labels=['lo', 'mid', 'hi'], right=False).value_counts()",
              p ->
                  p.x()
                      .cut(o -> o.bins(-9, 0, 2, 99).labels("lo", "mid", "hi").right(false))
                      .valueCounts()),
          series("(df[$x] * 1.0) // (df[$y] * 1.0)", p -> p.x().mul(1.0).floordiv(p.y())),
          series("(df[$x] * 1.01).round($i)", p -> p.x().mul(1.01).round(p.i())),
          series("(df[$x] * 1e6).astype('str')", p -> p.x().mul(1e6).astype("str")),
          series(
              "pd.to_datetime(df[$t].dt.strftime($w), format=$w)",
              p -> p.t().dt().strftime(p.w()).toDatetime(p.w()),
              "%d/%m/%Y",
              "%b %d %y %I:%M %p",
              "%Y%m%d%H"),
          frame(
              "pd.DataFrame({'value': df[$g].unique()})",
              p -> PD.of("value", p.df.get(p.g()).unique())),
          frame(
              "pd.DataFrame({'value': df[$g].mode()})",
              p -> PD.of("value", p.df.get(p.g()).modes())),
          scalar(
              "df[$x].agg($w)",
              p -> p.x().agg(p.w()),
              "sum",
              "mean",
              "median",
              "min",
              "std",
              "var",
              "skew",
              "kurt",
              "nunique"),
          scalar("df[$x].quantile($n / 7)", p -> p.x().quantile(p.n() / 7.0)),
          scalar("df[$x].corr(df[$y])", p -> p.x().corr(p.y())));

  private Endings() {}
}
