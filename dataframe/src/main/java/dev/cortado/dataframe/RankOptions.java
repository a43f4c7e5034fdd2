package dev.cortado.dataframe;

import dev.cortado.dataframe.internal.catalyst.prefix.Ranking;
import dev.cortado.dataframe.internal.model.ColumnExpr;
import dev.cortado.dataframe.internal.model.Field;
import dev.cortado.dataframe.internal.ops.Choice;
import dev.cortado.dataframe.internal.ops.Ranks;
import dev.cortado.dataframe.internal.ops.WindowOps;

/** The keyword arguments of {@code rank}. */
public final class RankOptions {
  private Ranking.Method method = Ranking.Method.AVERAGE;
  private boolean ascending = true;
  private boolean fraction;

  RankOptions() {}

  /** The rank of ties: "average" (the default), "min", "max", "first" or "dense". */
  public RankOptions method(String name) {
    method = Choice.of(Ranking.Method.class, name, "way to rank");
    return this;
  }

  /** False gives the greatest value rank 1. */
  public RankOptions ascending(boolean wanted) {
    ascending = wanted;
    return this;
  }

  /** Gives ranks as fractions, up to 1. */
  public RankOptions pct(boolean wanted) {
    fraction = wanted;
    return this;
  }

  ColumnExpr rank(WindowOps rows, Field field) {
    return Ranks.of(rows, field, method, ascending, fraction);
  }
}
