package dev.cortado.dataframe.internal.catalyst;

import static scala.jdk.javaapi.CollectionConverters.asJava;

import dev.cortado.common.Spelling;
import dev.cortado.dataframe.internal.base.FrameException;
import dev.cortado.dataframe.internal.base.Lazy;
import dev.cortado.dataframe.internal.exec.QueryExecutor;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.ExprId;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.NamedExpression;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.classic.SparkSession;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/** Named columns on a set of rows, in an order. Immutable. */
public record LogicalFrame(RowSet rows, Order order, List<NamedColumn> fields) {
  public LogicalFrame {
    fields = List.copyOf(fields);
  }

  /** A Dataset's rows, in their natural order. */
  public static LogicalFrame of(Dataset<?> dataset) {
    return of(dataset, null);
  }

  static LogicalFrame of(Dataset<?> dataset, @Nullable Attribute leftPlace) {
    if (dataset.isStreaming()) {
      throw new FrameException(
          "A streaming Dataset has no end, so it cannot be a DataFrame. Write it to a table with"
              + " writeStream(), and read that.");
    }
    LogicalPlan plan = Catalyst.plan(dataset);
    SparkSession session = (SparkSession) dataset.sparkSession();
    RowSet.Source source = new RowSet.Source(() -> plan, leftPlace);
    return stored(
        new RowSet(session, source, () -> QueryExecutor.isSmall(dataset)), asJava(plan.output()));
  }

  /** A few rows that take Spark jobs to find. They are found once, when first planned. */
  public static LogicalFrame deferred(
      RowSet origin, StructType schema, Supplier<List<Row>> finder) {
    List<Attribute> attributes = new ArrayList<>();
    for (StructField field : schema.fields()) {
      attributes.add(Catalyst.attribute(field.name(), field.dataType(), field.metadata()));
    }
    SparkSession session = origin.session;
    Supplier<LogicalPlan> plan =
        new Lazy<>(
            () ->
                renamed(Catalyst.plan(session.createDataFrame(finder.get(), schema)), attributes));
    return stored(new RowSet(session, new RowSet.Source(plan, null), () -> true), attributes);
  }

  private static LogicalFrame stored(RowSet rows, List<Attribute> attributes) {
    Map<ExprId, ColumnExpr> terms = new HashMap<>();
    List<NamedColumn> fields = new ArrayList<>();
    for (Attribute attribute : attributes) {
      ColumnExpr term =
          terms.computeIfAbsent(
              attribute.exprId(),
              id -> new ColumnExpr(rows, attribute, List.of(), new Recipe.Stored()));
      fields.add(new NamedColumn(attribute.name(), term));
    }
    return new LogicalFrame(rows, Order.NATURAL, fields);
  }

  /** A plan whose output, position by position, is {@code attributes}. */
  static LogicalPlan renamed(LogicalPlan plan, List<Attribute> attributes) {
    List<NamedExpression> columns = new ArrayList<>();
    for (Attribute output : asJava(plan.output())) {
      columns.add(Catalyst.alias(output, attributes.get(columns.size())));
    }
    return Catalyst.project(columns, plan);
  }

  public List<String> names() {
    return fields.stream().map(NamedColumn::name).toList();
  }

  public List<ColumnExpr> terms() {
    return fields.stream().map(NamedColumn::term).toList();
  }

  public ColumnExpr term(int index) {
    return fields.get(index).term();
  }

  /** The one column with exactly this name. */
  public NamedColumn field(String name) {
    List<NamedColumn> found = fields.stream().filter(field -> field.name().equals(name)).toList();
    if (found.isEmpty()) {
      throw noSuchColumn(name);
    }
    if (found.size() > 1) {
      throw new FrameException(
          "%d columns are named \"%s\". Give each its own name with setColumns(names...)."
              .formatted(found.size(), name));
    }
    return found.get(0);
  }

  FrameException noSuchColumn(String name) {
    return new FrameException(
        "There is no column \"" + name + "\". " + Spelling.advice(name, names()));
  }

  public List<NamedColumn> fields(List<String> names) {
    return names.stream().map(this::field).toList();
  }

  /** The named columns or, if none is named, all. */
  public List<NamedColumn> fieldsOrAll(List<String> names) {
    return names.isEmpty() ? fields : fields(names);
  }

  /** The columns other than the named ones, which must exist. */
  public List<NamedColumn> fieldsExcept(List<String> names) {
    Set<String> known = new HashSet<>(names());
    for (String name : names) {
      if (!known.contains(name)) {
        throw noSuchColumn(name);
      }
    }
    Set<String> unwanted = Set.copyOf(names);
    return fields.stream().filter(field -> !unwanted.contains(field.name())).toList();
  }

  public LogicalFrame with(List<NamedColumn> newFields) {
    return new LogicalFrame(rows, order, newFields);
  }

  public LogicalFrame with(Order newOrder) {
    return new LogicalFrame(rows, newOrder, fields);
  }

  public LogicalFrame with(RowSet newRows) {
    return new LogicalFrame(newRows, order, fields);
  }

  /** With a column in the place of its namesake, or else at the end. */
  public LogicalFrame assign(String name, ColumnExpr term) {
    List<NamedColumn> changed = new ArrayList<>(fields);
    if (names().contains(name)) {
      changed.set(fields.indexOf(field(name)), new NamedColumn(name, term));
    } else {
      changed.add(new NamedColumn(name, term));
    }
    return with(changed);
  }

  /** With each column replaced by an expression over this table's terms; null leaves it alone. */
  public LogicalFrame map(Function<NamedColumn, @Nullable Column> change) {
    List<Column> columns = new ArrayList<>();
    for (NamedColumn field : fields) {
      Column changed = change.apply(field);
      columns.add(changed == null ? field.term().column() : changed);
    }
    return with(named(names(), ColumnExpr.all(rows, terms(), columns)));
  }

  /** The first columns, as many as there are names, under those names. */
  public LogicalFrame named(List<String> names) {
    return with(named(names, terms()));
  }

  public static List<NamedColumn> named(List<String> names, List<ColumnExpr> terms) {
    List<NamedColumn> fields = new ArrayList<>();
    for (int i = 0; i < names.size(); i++) {
      fields.add(new NamedColumn(names.get(i), terms.get(i)));
    }
    return fields;
  }

  /** A term computed row by row from {@code inputs}. */
  public ColumnExpr derive(Column expression, ColumnExpr... inputs) {
    return ColumnExpr.of(rows, List.of(inputs), expression);
  }

  /** The rows for which an expression over {@code inputs} is true. */
  public LogicalFrame where(Column condition, List<ColumnExpr> inputs) {
    return with(rows.matching(ColumnExpr.of(rows, inputs, condition)));
  }

  /** The rows in which none of {@code terms} is missing. */
  public LogicalFrame wherePresent(List<ColumnExpr> terms) {
    RowSet kept = rows;
    for (ColumnExpr term : terms) {
      kept = kept.matching(ColumnExpr.of(kept, List.of(term), term.present()));
    }
    return with(kept);
  }

  /** Numbers that grow along this table's order, with gaps. */
  public ColumnExpr ordinal() {
    return ColumnExpr.ordinal(rows, order);
  }

  /** The table as a Dataset, in its order, to be collected or handed to the user. */
  public Dataset<Row> result() {
    return dataset(order, Planner.Use.RESULT);
  }

  /** Like {@link #result}, to be collected at once: making it may already run queries. */
  public Dataset<Row> resultNow() {
    return dataset(order, Planner.Use.RESULT_NOW);
  }

  /** The table as a Dataset that keeps its order when more is built on it. */
  public Dataset<Row> ordered() {
    return dataset(order, Planner.Use.INPUT);
  }

  /** The table as a Dataset in any order. */
  public Dataset<Row> unordered() {
    return dataset(null, Planner.Use.INPUT);
  }

  /** The terms under a prefix and their numbers from 0: names that are safe in any call. */
  public LogicalFrame numbered(String prefix, List<ColumnExpr> terms) {
    List<NamedColumn> numbered = new ArrayList<>();
    terms.forEach(term -> numbered.add(new NamedColumn(prefix + numbered.size(), term)));
    return with(numbered);
  }

  private Dataset<Row> dataset(@Nullable Order wanted, Planner.Use use) {
    LogicalPlan plan = Planner.plan(rows, terms(), wanted, use).plan();
    List<NamedExpression> columns = new ArrayList<>();
    Set<ColumnExpr> seen = new HashSet<>();
    for (NamedColumn field : fields) {
      Attribute attribute = field.term().attribute;
      boolean asItIs = attribute.name().equals(field.name()) && seen.add(field.term());
      columns.add(
          asItIs ? attribute : Catalyst.alias(attribute, field.name(), attribute.metadata()));
    }
    boolean complete = plan.resolved() && asJava(plan.output()).equals(columns);
    return Catalyst.dataset(rows.session, complete ? plan : Catalyst.project(columns, plan));
  }

  /**
   * One row for each distinct value of {@code keys}, in their order: the keys, then the measures.
   */
  public LogicalFrame aggregate(List<NamedColumn> keys, List<Aggregation> measures) {
    List<ColumnExpr> inputs = new ArrayList<>();
    List<Expression> grouping = new ArrayList<>();
    List<NamedExpression> columns = new ArrayList<>();
    for (NamedColumn key : keys) {
      Attribute attribute = key.term().attribute;
      inputs.add(key.term());
      grouping.add(ColumnExpr.withoutNaN(attribute));
      columns.add(
          Catalyst.alias(ColumnExpr.withoutNaN(attribute), key.name(), attribute.metadata()));
    }
    for (Aggregation measure : measures) {
      inputs.addAll(measure.inputs());
      columns.add(measure.aggregate(rows.session));
    }
    LogicalPlan input = Planner.plan(rows, inputs, null, Planner.Use.INPUT).plan();
    LogicalFrame result =
        of(Catalyst.dataset(rows.session, Catalyst.aggregate(grouping, columns, input)));
    return result.with(Order.unique(result.terms().subList(0, keys.size())));
  }

  /** Has Spark keep this table once it is computed, for it and for tables derived from it. */
  public void cache() {
    if (rows.cached != null && rows.cached.terms().containsAll(terms())) {
      return;
    }
    List<ColumnExpr> kept = new ArrayList<>(terms());
    kept.addAll(order.terms());
    Planner.Stage stage = Planner.plan(rows, kept, order, Planner.Use.INPUT);
    List<ColumnExpr> distinct = kept.stream().distinct().toList();
    List<Attribute> columns = new ArrayList<>();
    distinct.forEach(term -> columns.add(term.attribute));
    if (stage.position() != null) {
      columns.add(stage.position());
    }
    Dataset<Row> cached = Catalyst.dataset(rows.session, Catalyst.project(columns, stage.plan()));
    cached.cache();
    rows.cached = new Planner.Stage(Catalyst.plan(cached), distinct, stage.position(), order);
  }

  /** Frees what {@link #cache} keeps. */
  public void unpersist() {
    Planner.Stage stage = rows.cached;
    if (stage != null) {
      rows.cached = null;
      Catalyst.dataset(rows.session, stage.plan()).unpersist();
    }
  }
}
