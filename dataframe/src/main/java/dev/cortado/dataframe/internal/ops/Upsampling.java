package dev.cortado.dataframe.internal.ops;

import static dev.cortado.dataframe.internal.catalyst.Expressions.derive;

import dev.cortado.dataframe.internal.base.FrameException;
import dev.cortado.dataframe.internal.base.Types;
import dev.cortado.dataframe.internal.catalyst.Expressions;
import dev.cortado.dataframe.internal.model.Field;
import dev.cortado.dataframe.internal.model.LogicalFrame;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The periods of {@code resample} filled from the rows at or near their labels, with no reducing.
 */
public final class Upsampling {
  private final LogicalFrame source;
  private final LogicalFrame periods;

  public Upsampling(Grouping grouping) {
    if (grouping.periods() == null) {
      throw new FrameException("asfreq needs the periods of resample(rule).");
    }
    Field time = grouping.periods().time();
    List<Field> keys = new ArrayList<>(grouping.keys());
    keys.set(keys.size() - 1, time);
    source = Labels.set(grouping.members().with(grouping.others()), keys);
    LogicalFrame labels = grouping.aggregate(groups -> List.of());
    periods =
        labels.change(
            time.expr().isZoned() ? List.of(labels.fields().get(keys.size() - 1)) : List.of(),
            day ->
                Expressions.like(
                    labels,
                    derive(
                        labels, Zones.instant(day.expr().column(), time.expr().zone()), day.expr()),
                    time.expr()));
  }

  /** Each period with the row at its label or, given a direction, the nearest that way. */
  public LogicalFrame fill(AsOf.@Nullable Direction direction) {
    return LabelSelection.reindex(source, periods, direction, null);
  }

  /** Rows between the periods' labels count too. */
  public LogicalFrame interpolate(Interpolation how) {
    LogicalFrame all =
        new Merge(periods, periods.labels(), source, source.labels(), Merge.How.OUTER)
            .aligned(true)
            .frame();
    LogicalFrame rows = LabelSelection.reindex(source, all, null, null);
    WindowOps groups =
        new WindowOps(rows, rows.exprs().subList(0, rows.labels().size() - 1), false);
    List<Field> numbers =
        rows.values().stream().filter(field -> Types.isNumber(field.type())).toList();
    return LabelSelection.reindex(
        rows.change(numbers, field -> how.of(groups, field)), periods, null, null);
  }
}
