package dev.cortado.dataframe.internal.catalyst;

import static dev.cortado.dataframe.internal.catalyst.Catalyst.integer;

import dev.cortado.dataframe.internal.catalyst.prefix.LastRows;
import dev.cortado.dataframe.internal.catalyst.prefix.Scans;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.MonotonicallyIncreasingID;
import org.apache.spark.sql.catalyst.expressions.NamedExpression;
import org.apache.spark.sql.catalyst.expressions.SortOrder;
import org.apache.spark.sql.catalyst.plans.logical.Filter;
import org.apache.spark.sql.catalyst.plans.logical.GlobalLimit;
import org.apache.spark.sql.catalyst.plans.logical.LocalLimit;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.Offset;
import org.apache.spark.sql.catalyst.plans.logical.Project;
import org.apache.spark.sql.catalyst.plans.logical.Sort;
import org.apache.spark.sql.classic.SparkSession;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.Metadata;
import org.jspecify.annotations.Nullable;
import scala.Option;

/**
 * Builds one Spark plan from a schedule.
 *
 * <p>Rows are numbered at the last moment, just before the first step that would lose their natural
 * order, because Spark pushes no filter past the numbering.
 */
final class Planner {
  /**
   * A plan, and what is known of its output.
   *
   * @param position grows along the natural order; absent while the rows still lie in that order
   * @param arrangement the order in which the rows lie, if any
   */
  record Stage(
      LogicalPlan plan,
      List<ColumnExpr> terms,
      @Nullable Attribute position,
      @Nullable Order arrangement) {}

  /** What becomes of the plan. */
  enum Use {
    /** It is collected as it is. */
    RESULT,
    /** The same, at once, so planning may run a part of it. */
    RESULT_NOW,
    /** More is built on it. */
    INPUT
  }

  /** Up to this many steps, Spark alone decides which projections to merge. */
  private static final int SHORT_PLAN = 16;

  /** This many rows are scanned on the driver in less time than two jobs take to start. */
  private static final int MOST_SCANNED_AT_ONCE = 20_000;

  private final SparkSession session;
  private final Schedule schedule;
  private final Use use;
  private final List<ColumnExpr> terms;
  private LogicalPlan plan;
  private @Nullable Attribute position;
  private @Nullable Order arrangement;
  private boolean inOnePartition;

  private int step;

  private Planner(SparkSession session, Schedule schedule, Use use) {
    this.session = session;
    this.schedule = schedule;
    this.use = use;
    this.terms = new ArrayList<>(schedule.start.terms());
    this.plan = schedule.start.plan();
    this.position = schedule.start.position();
    this.arrangement = schedule.start.arrangement();
  }

  /** A plan whose output includes {@code wanted}, in {@code order} if there is one. */
  static Stage plan(RowSet rows, List<ColumnExpr> wanted, @Nullable Order order, Use use) {
    List<ColumnExpr> all = new ArrayList<>(wanted);
    if (order != null) {
      all.addAll(order.terms());
    }
    Schedule schedule = Schedule.of(rows, all);
    Optional<Opening> opening =
        use == Use.RESULT_NOW ? Opening.find(rows, schedule) : Optional.empty();
    Planner trial = new Planner(rows.session, schedule, use);
    boolean failed = opening.isPresent() && !opening.get().fetch(rows.session, trial);
    return (failed ? new Planner(rows.session, schedule, use) : trial).finish(order);
  }

  /** The plan before step {@code end}, with just the columns that are still needed. */
  LogicalPlan upTo(int end) {
    advanceTo(end, null);
    return Catalyst.project(attributesUsedFrom(step), plan);
  }

  /** Goes on from a stand-in for what {@link #upTo} gave, whose first rows are the same. */
  void continueFrom(LogicalPlan fewRows) {
    plan = fewRows;

    inOnePartition = false;
  }

  private Stage finish(@Nullable Order order) {
    advanceTo(schedule.steps.size(), order);
    if (order != null) {
      arrange(order);
    }
    return new Stage(plan, List.copyOf(terms), position, arrangement);
  }

  private void advanceTo(int end, @Nullable Order order) {
    for (; step < end; step++) {
      Schedule.Step next = schedule.steps.get(step);
      if (next instanceof Schedule.Select select) {
        select(select.selection(), order);
      } else {
        compute(((Schedule.Compute) next).terms());
      }
    }
  }

  private void select(RowSet.Selection selection, @Nullable Order finalOrder) {
    if (selection instanceof RowSet.Matching matching) {
      ColumnExpr condition = matching.condition();
      plan = new Filter(matching.isInline() ? perRow(condition) : condition.attribute, plan);
    } else if (selection instanceof RowSet.Slice slice) {
      slice(slice, finalOrder);
    } else if (Order.NATURAL.equals(arrangement)) {
      plan = new LocalLimit(integer(((RowSet.AtLeast) selection).count()), plan);
    }
  }

  private void slice(RowSet.Slice slice, @Nullable Order finalOrder) {
    Order order = slice.order();
    if (slice.ofLargeData()
        && order.equals(Order.NATURAL.reversed())
        && Order.NATURAL.equals(arrangement)) {
      List<Attribute> columns = attributesUsedFrom(step);
      Dataset<Row> all = Catalyst.dataset(session, Catalyst.project(columns, plan));
      plan = LogicalFrame.renamed(Catalyst.plan(LastRows.of(all, slice.to())), columns);
    }
    boolean arranged = order.equals(arrangement);
    // Spark's limit keeps the order of the partitions only at the top of a plan. Elsewhere it
    // shuffles them together, so the first rows of each are numbered and sorted.
    boolean atTop =
        use != Use.INPUT && order.equals(finalOrder) && schedule.onlyCutsFollow(step, order);
    if (!arranged || !(inOnePartition || (atTop && order.keys().isEmpty()))) {
      if (arranged && order.keys().isEmpty()) {
        plan = new LocalLimit(integer(slice.to()), plan);
      }
      sort(order);
    }
    plan = new GlobalLimit(integer(slice.to()), new LocalLimit(integer(slice.to()), plan));
    if (slice.from() > 0) {
      plan = new Offset(integer(slice.from()), plan);
    }
    inOnePartition = true;
  }

  private void compute(List<ColumnExpr> batch) {
    Recipe recipe = batch.get(0).recipe;
    Order order = recipe.order();
    if (recipe instanceof Recipe.Windowed) {
      computeWindows(batch, order);
      return;
    }
    if (order != null) {
      arrange(order);
    }
    if (recipe instanceof Recipe.Scanned) {
      computeScans(batch);
    } else {
      extend(batch, batch.stream().map(Planner::perRow).toList());
    }
  }

  private void computeWindows(List<ColumnExpr> batch, @Nullable Order order) {
    number();
    Column[] sortColumns =
        order == null ? new Column[0] : sortColumns(order).toArray(Column[]::new);
    extend(
        batch,
        batch.stream()
            .map(term -> ((Recipe.Windowed) term.recipe).expression().apply(sortColumns))
            .map(session::expression)
            .toList());
    // One layer at a time, since the analyser gives up after a fixed number of passes.
    plan = Catalyst.analysed(session, plan);
    arrangement = null;
    inOnePartition = false;
  }

  private void computeScans(List<ColumnExpr> batch) {
    List<Attribute> columns = attributesUsedFrom(step);
    List<Scans.Request> requests = new ArrayList<>();
    for (ColumnExpr term : batch) {
      int input = columns.indexOf(term.inputs.get(0).attribute);
      requests.add(new Scans.Request(((Recipe.Scanned) term.recipe).scan(), input, term.type()));
    }
    Dataset<Row> input = Catalyst.dataset(session, Catalyst.project(columns, plan));
    boolean atOnce =
        use == Use.RESULT_NOW
            && plan.maxRows().exists(rows -> (Long) rows <= MOST_SCANNED_AT_ONCE)
            && batch.stream().noneMatch(term -> term.recipe.needsAllRows());
    boolean sorted = !Order.NATURAL.equals(arrangement);
    batch.forEach(term -> columns.add(term.attribute));
    plan =
        atOnce
            ? Catalyst.relation(columns, Scans.appendNow(input, requests))
            : LogicalFrame.renamed(Catalyst.plan(Scans.append(input, sorted, requests)), columns);
    terms.addAll(batch);
  }

  /** Adds terms, and drops those that have had their last use, so that long chains stay narrow. */
  private void extend(List<ColumnExpr> batch, List<Expression> values) {
    List<NamedExpression> columns = new ArrayList<>(attributesUsedFrom(step + 1));
    for (int i = 0; i < batch.size(); i++) {
      columns.add(Catalyst.alias(values.get(i), batch.get(i).attribute));
    }
    boolean rowByRow =
        batch.get(0).recipe instanceof Recipe.PerRow perRow && perRow.order() == null;
    Optional<LogicalPlan> merged =
        rowByRow && step > SHORT_PLAN && plan instanceof Project below
            ? Projections.merge(columns, below)
            : Optional.empty();
    plan = merged.orElse(Catalyst.project(columns, plan));
    terms.addAll(batch);
  }

  private List<Attribute> attributesUsedFrom(int from) {
    terms.removeIf(term -> !schedule.isUsedFrom(from, term));
    List<Attribute> attributes = new ArrayList<>();
    terms.forEach(term -> attributes.add(term.attribute));
    if (position != null) {
      attributes.add(position);
    }
    return attributes;
  }

  private void arrange(Order order) {
    if (!order.equals(arrangement)) {
      sort(order);
    }
  }

  private void sort(Order order) {
    List<SortOrder> keys =
        sortColumns(order).stream().map(key -> (SortOrder) session.expression(key)).toList();
    plan = new Sort(Catalyst.seq(keys), true, plan, Option.empty());
    arrangement = order;
    inOnePartition = false;
  }

  private List<Column> sortColumns(Order order) {
    List<Column> columns = new ArrayList<>();
    order.keys().forEach(key -> columns.add(key.column()));
    if (order.ties() != Order.Ties.NONE) {
      Column number = Catalyst.column(number());
      columns.add(order.ties() == Order.Ties.FORWARD ? number.asc() : number.desc());
    }
    return columns;
  }

  private Attribute number() {
    if (position == null) {
      List<NamedExpression> columns = new ArrayList<>(attributesUsedFrom(step));
      position = Catalyst.attribute("position", DataTypes.LongType, Metadata.empty());
      columns.add(Catalyst.alias(new MonotonicallyIncreasingID(), position));
      plan = Catalyst.project(columns, plan);
    }
    return position;
  }

  private static Expression perRow(ColumnExpr term) {
    return ((Recipe.PerRow) term.recipe).expression();
  }
}
