package dev.cortado.dataframe.internal.catalyst;

import static scala.jdk.javaapi.CollectionConverters.asJava;

import dev.cortado.dataframe.internal.exec.QueryExecutor;
import dev.cortado.dataframe.internal.exec.Rules;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.spark.sql.catalyst.optimizer.ColumnPruning$;
import org.apache.spark.sql.catalyst.plans.logical.LocalRelation;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.classic.SparkSession;
import org.jspecify.annotations.Nullable;

/**
 * A way to a table's first rows from the first rows of its source. It exists if each step before
 * the first slice looks only at earlier rows, as a running total or a merge's left side does. Spark
 * would sort, scan or join everything, and then keep a few rows.
 *
 * @param cutStep the first step that needs all of its input
 * @param sliceStep the first slice
 * @param isSure whether each row of the source that is taken gives one row
 */
record Opening(int cutStep, int sliceStep, RowSet.Slice slice, boolean isSure) {
  private static final int MOST_ROWS = 2_000;

  /** How many rows are taken for each that is wanted, where a filter or a join may drop some. */
  private static final int MARGIN = 10;

  /** A source below this size takes no longer whole. */
  private static final int LEAST_BYTES = 100_000;

  static Optional<Opening> find(RowSet rows, Schedule schedule) {
    List<Schedule.Step> steps = schedule.steps;
    int sliceStep = first(steps, Opening::isSlice);
    if (sliceStep == steps.size()
        || !isOnePass(schedule, steps.subList(0, sliceStep + 1))
        || QueryExecutor.isBelow(rows.session, schedule.start.plan(), LEAST_BYTES)) {
      return Optional.empty();
    }
    RowSet.Slice slice = (RowSet.Slice) ((Schedule.Select) steps.get(sliceStep)).selection();
    int cutStep = Math.min(sliceStep, first(steps, step -> order(step) != null));
    boolean joins = schedule.source().leftPlace() != null;
    // At the top of a plan, Spark's own limit reads no further than it must.
    boolean stopsAnyway =
        !joins
            && cutStep == sliceStep
            && (!slice.ofLargeData() || schedule.onlyCutsFollow(sliceStep, slice.order()));
    boolean isSure =
        !joins
            && steps.subList(cutStep, sliceStep).stream()
                .allMatch(Schedule.Compute.class::isInstance);
    return stopsAnyway || slice.to() > MOST_ROWS
        ? Optional.empty()
        : Optional.of(new Opening(cutStep, sliceStep, slice, isSure));
  }

  /** Whether the first rows of a table's source give the first rows of the table. */
  static boolean isOnePass(LogicalFrame table) {
    Schedule schedule = Schedule.of(table.rows(), table.terms());
    return isOnePass(schedule, schedule.steps) && schedule.source().isReadIn(table.order());
  }

  private static boolean isOnePass(Schedule schedule, List<Schedule.Step> steps) {
    if (schedule.startsFromCache()) {
      return false;
    }
    RowSet.Source source = schedule.source();
    return (source.leftPlace() != null || QueryExecutor.isRowByRow(schedule.start.plan()))
        && steps.stream()
            .allMatch(
                step ->
                    Stream.ofNullable(order(step)).allMatch(source::isReadIn)
                        && !(step instanceof Schedule.Compute compute
                            && compute.terms().stream()
                                .anyMatch(term -> term.recipe.needsAllRows())));
  }

  /**
   * Takes the planner past the slice, and runs queries to do so. False if it found too few rows.
   */
  boolean fetch(SparkSession session, Planner planner) {
    // A column that nothing uses may be costly, or hold a value that fails.
    LogicalPlan whole =
        Rules.untilStable(List.of(ColumnPruning$.MODULE$), 2, planner.upTo(cutStep));
    LogicalPlan source = whole;
    while (!QueryExecutor.isRowByRow(source)) {
      source = source.children().head();
    }
    int taken = isSure ? slice.to() : MARGIN * slice.to();
    LocalRelation start = firstRows(session, source, taken);
    planner.continueFrom(replaceSource(whole, start));
    if (isSure || start.data().size() < taken) {
      return true;
    }
    int wanted = slice.to() - slice.from();
    LocalRelation found = firstRows(session, planner.upTo(sliceStep + 1), wanted);
    planner.continueFrom(found);
    return found.data().size() == wanted;
  }

  private static LocalRelation firstRows(SparkSession session, LogicalPlan plan, int count) {
    return Catalyst.relation(
        asJava(plan.output()), QueryExecutor.takeInternal(Catalyst.dataset(session, plan), count));
  }

  /** The plan with its leftmost row-by-row part replaced. */
  private static LogicalPlan replaceSource(LogicalPlan plan, LogicalPlan start) {
    if (QueryExecutor.isRowByRow(plan)) {
      return start;
    }
    List<LogicalPlan> children = new ArrayList<>(asJava(plan.children()));
    children.set(0, replaceSource(children.get(0), start));
    return plan.withNewChildren(Catalyst.seq(children));
  }

  private static boolean isSlice(Schedule.Step step) {
    return step instanceof Schedule.Select select && select.selection() instanceof RowSet.Slice;
  }

  private static @Nullable Order order(Schedule.Step step) {
    if (step instanceof Schedule.Compute compute) {
      return compute.terms().get(0).recipe.order();
    }
    return ((Schedule.Select) step).selection() instanceof RowSet.Slice slice
        ? slice.order()
        : null;
  }

  private static int first(List<Schedule.Step> steps, Predicate<Schedule.Step> test) {
    return (int) steps.stream().takeWhile(test.negate()).count();
  }
}
