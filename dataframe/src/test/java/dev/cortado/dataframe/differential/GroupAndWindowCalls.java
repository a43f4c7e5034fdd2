package dev.cortado.dataframe.differential;

import static dev.cortado.dataframe.differential.Call.PD;
import static dev.cortado.dataframe.differential.Call.frame;

import dev.cortado.dataframe.Series;
import dev.cortado.dataframe.WindowValues;
import java.util.List;
import java.util.Map;
import java.util.stream.StreamSupport;

/** Calls on groups, and on windows of a frame or of each group. */
final class GroupAndWindowCalls {
  static final List<Call> ALL =
      List.of(
          frame("df.groupby($g)[[$x, $y]].describe()", p -> p.groups().describe()),
          frame("df.groupby($g)[[$x, $y]].agg(['min', 'sum'])", p -> p.groups().agg("min", "sum")),
          frame(
              "df.groupby($g)[[$x, $y]].agg($w)",
              p -> p.groups().agg(p.w()),
              "any",
              "all",
              "prod",
              "sem",
              "skew",
              "kurt"),
          frame(
              "df.dropna(subset=$x).pipe(with_labels_only).groupby($g)[$x].agg($w)",
              p -> p.df.dropna(p.name('x')).groupBy(p.g()).agg(p.w(), p.name('x')),
              "idxmax",
              "idxmin"),
          frame("df.groupby($g)[$s].unique()", p -> p.df.groupBy(p.g()).unique(p.name('s'))),
          frame(
              "df.groupby($g)[[$x, $y]].corr().rename_axis([$g, 'column'])",
              p -> p.groups().corr()),
          frame(
              "df.groupby($g)[[$x, $y]].cov().rename_axis([$g, 'column'])", p -> p.groups().cov()),
          frame("df.groupby($g)[$x].corr(df[$y])", p -> p.grouped().corr(p.y())),
          frame(
              "df.groupby($g, sort=False).ngroup()",
              p -> p.df.groupBy(p.g(), o -> o.sort(false)).ngroup()),
          frame(
              "df.head(16).groupby($g)[[$x]].value_counts()",
              p -> p.df.head(16).groupBy(p.g()).valueCounts(p.name('x'))),
          frame(
              "df.groupby($g).head($n)[$g].value_counts().sort_index()",
              p -> p.df.groupBy(p.g()).sample(p.n()).get(p.g()).valueCounts().sortIndex()),
          frame("df.groupby($g)[$x].ohlc()", p -> p.grouped().ohlc()),
          frame("df.groupby($g).nth($i)", p -> p.df.groupBy(p.g()).nth(p.i())),
          frame("df.groupby($g)[$x].nth($i)", p -> p.grouped().nth(p.i())),
          frame("df.groupby($g)[$x].nlargest($n)", p -> p.grouped().nlargest(p.n())),
          frame(
              "df.groupby($g, sort=False).apply(lambda d: d[[$x, $y]].nsmallest($n, $x))",
              p -> p.groups().sort(false).nsmallest(p.n(), p.name('x'))),
          frame(
              "df.groupby($g).get_group(df[$g].dropna().iloc[-1])",
              p -> p.df.groupBy(p.g()).getGroup(p.df.get(p.g()).dropna().iloc(-1))),
          frame(
              "df.groupby($g).filter(lambda d: d[$x].sum() > $i)",
              p -> p.df.groupBy(p.g()).filter(d -> p.x(d).sum().doubleValue() > p.i())),
          frame(
              "df.groupby([$g, $h])[$x].filter(lambda v: len(v) > 1)",
              p -> p.df.groupBy(p.g(), p.h()).get(p.name('x')).filter(v -> v.size() > 1)),
          frame(
              "df.groupby($g)[$x].transform(lambda v: v.fillna(v.mean()))",
              p -> p.grouped().transform(v -> v.fillna(v.mean()))),
          frame(
              "df.groupby($g)[[$x, $y]].transform(lambda v: v.cumsum() - v.count())",
              p -> p.groups().transform(v -> v.cumsum().sub(v.count()))),
          frame(
              "df.groupby($g)[$x].transform(lambda v: v.max()).pipe(nonempty)",
              p -> p.grouped().transform(Series::max)),
          frame(
              "df.groupby($g, sort=False)[$x].apply(lambda v: v.sum())",
              p -> p.df.groupBy(p.g()).sort(false).get(p.name('x')).apply(Series::sum)),
          frame(
              "df.groupby($g).apply(lambda d: d[[$x, $y]].tail($n))",
              p -> p.df.groupBy(p.g()).apply(d -> p.xy(d).tail(p.n()))),
          frame(
              "df.groupby($g).apply(lambda d: pd.Series({'a': d[$x].sum(), 'b': len(d)}))",
              p ->
                  p.df.groupBy(p.g()).apply(d -> Map.of("a", p.x(d).sum(), "b", d.shape().rows()))),
          frame(
              "pd.DataFrame({'value': [len(d) for key, d in df.groupby($g)]})",
              p ->
                  PD.of(
                      "value",
                      StreamSupport.stream(p.df.groupBy(p.g()).spliterator(), false)
                          .map(e -> e.getValue().shape().rows())
                          .toList())),
          frame(
              "df.groupby($g)[[$x, $y]].transform($w)",
              p -> p.groups().transform(p.w()),
              "sum",
              "cumsum",
              "rank",
              "ffill",
              "diff",
              "shift"),
          frame("df[$x].groupby(df[$y] > 0).sum()", p -> p.x().groupBy(p.y().gt(0)).sum()),
          frame(
              "timed(df, $t).groupby($s).resample('W')[$x].sum()",
              p -> p.timed().groupBy(p.name('s')).resample("W").sum(p.name('x'))),
          frame("df[$x].interpolate()", p -> p.x().interpolate()),
          frame(
              "df[[$x, $y]].interpolate(limit=$n, limit_direction=$w)",
              p -> p.xy().interpolate(o -> o.limit(p.n()).limitDirection(p.w())),
              "forward",
              "backward",
              "both"),
          frame(
              "df[$x].interpolate(limit_area='inside')",
              p -> p.x().interpolate(o -> o.limitArea("inside"))),
          frame(
              "by(df, $t)[$x].interpolate('time')",
              p ->
                  p.x(p.df.dropna(p.name('t')).dropDuplicates(p.name('t')).setIndex(p.name('t')))
                      .interpolate("time")),
          frame(
              "df.groupby($g)[$x].transform(lambda v: v.interpolate())",
              p -> p.grouped().interpolate()),
          frame(
              "df[$x].ewm(span=$n, adjust=$i > 0, ignore_na=$i % 2 == 0).mean()",
              p -> p.x().ewm(o -> o.span(p.n()).adjust(p.i() > 0).ignoreNa(p.i() % 2 == 0)).mean()),
          frame(
              "df[[$x, $y]].ewm(halflife=$n + 0.5, adjust=$i > 0, min_periods=2).std()",
              p -> p.xy().ewm(o -> o.halflife(p.n() + 0.5).adjust(p.i() > 0).minPeriods(2)).std()),
          frame(
              "df[$x].ewm($n, adjust=$i > 0).var()",
              p -> p.x().ewm(o -> o.com(p.n()).adjust(p.i() > 0)).var()),
          frame(
              "df.groupby($g)[$x].transform(lambda v: v.ewm(alpha=0.3).mean())",
              p -> p.grouped().ewm(o -> o.alpha(0.3)).mean()),
          frame(
              "df[$x].expanding($n).pipe(lambda w: w.sum() + w.max() * 3 + w.count() + w.std())",
              p ->
                  p.x()
                      .pipe(
                          v ->
                              v.expanding(p.n())
                                  .sum()
                                  .add(v.expanding(p.n()).max().mul(3))
                                  .add(v.expanding(p.n()).count())
                                  .add(v.expanding(p.n()).std()))),
          frame("df[[$x, $y]].expanding().median()", p -> p.xy().expanding().median()),
          frame(
              "df[$x].expanding().corr(df[$y]).where(lambda v: v.abs() < 1.1).rename($x)",
              p -> p.x().expanding().corr(p.y())),
          frame(
              "df.groupby($g)[$x].transform(lambda v: v.expanding().mean() + v.expanding().quantile(0.3))",
              p -> p.grouped().expanding().mean().add(p.grouped().expanding().quantile(0.3))),
          frame(
              "df[$x].rolling($n * 4, 1, center=$i > 0).quantile(0.3)",
              p -> p.x().rolling(p.n() * 4, o -> o.minPeriods(1).center(p.i() > 0)).quantile(0.3)),
          frame(
              "df[$x].rolling($n * 4, 3).apply(lambda v: v.skew())",
              p -> p.x().rolling(p.n() * 4, 3).skew()),
          frame(
              "df[$x].rolling($n * 4, 4).apply(lambda v: v.kurt() if v.nunique() > 1 else -3)",
              p -> p.x().rolling(p.n() * 4, 4).kurt()),
          frame("df[$x].rolling($n * 4, 2).sem()", p -> p.x().rolling(p.n() * 4, 2).sem()),
          frame(
              "df[$x].rolling($n * 4, 2).cov(df[$y]).rename($x)",
              p -> p.x().rolling(p.n() * 4, 2).cov(p.y())),
          frame(
              "df[$x].rolling($n * 4, 3).corr(df[$y]).where(lambda v: v.abs() < 1.1).rename($x)",
              p -> p.x().rolling(p.n() * 4, 3).corr(p.y())),
          frame(
              "df[$x].rolling($n + 1, 2).apply(lambda v: v.max() - v.iloc[-1] + len(v))",
              p -> p.x().rolling(p.n() + 1, 2).apply(w -> w.max() - w.iloc(-1) + w.size())),
          frame(
              "df[$x].expanding().apply(lambda v: v.median())",
              p -> p.x().expanding().apply(WindowValues::median)),
          frame(
              "timed(df, $t)[[$x, $y]].rolling($w).sum()",
              p -> p.xy(p.timed()).rolling(p.w()).sum(),
              "2h",
              "1D",
              "7D",
              "30D"),
          frame(
              "df.dropna(subset=$t).sort_values($t, kind='stable').rolling($w, on=$t)[$x].median()",
              p ->
                  p.x(p.df.dropna(p.name('t')).sortValues(p.name('t')))
                      .rolling(p.w())
                      .on(p.name('t'))
                      .median(),
              "90min",
              "3D",
              "60D"),
          frame(
              "timed(df, $t).groupby($s)[$x].transform(lambda v: v.rolling($w, 2).mean())",
              p ->
                  p.timed()
                      .groupBy(p.name('s'))
                      .get(p.name('x'))
                      .rolling(p.w())
                      .minPeriods(2)
                      .mean(),
              "5h",
              "20D"));

  private GroupAndWindowCalls() {}
}
