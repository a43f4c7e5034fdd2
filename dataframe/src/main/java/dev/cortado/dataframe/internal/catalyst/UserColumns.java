package dev.cortado.dataframe.internal.catalyst;

import static org.apache.spark.sql.functions.coalesce;
import static org.apache.spark.sql.functions.lit;
import static org.apache.spark.sql.functions.max_by;
import static org.apache.spark.sql.functions.min_by;
import static org.apache.spark.sql.functions.when;
import static scala.jdk.javaapi.CollectionConverters.asJava;

import dev.cortado.dataframe.internal.base.FrameException;
import dev.cortado.dataframe.internal.base.Types;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.catalyst.analysis.Star;
import org.apache.spark.sql.catalyst.analysis.UnresolvedAttribute;
import org.apache.spark.sql.catalyst.analysis.UnresolvedExtractValue;
import org.apache.spark.sql.catalyst.analysis.UnresolvedFunction;
import org.apache.spark.sql.catalyst.expressions.Alias;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.AttributeReference;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.SortOrder;
import org.apache.spark.sql.catalyst.expressions.WindowExpression;
import org.apache.spark.sql.catalyst.plans.logical.LocalRelation;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.Project;
import org.apache.spark.sql.types.Metadata;

/**
 * Gives Spark Columns and SQL text their meaning on a table. A name that is exactly a column's
 * means that column, whatever dots it holds and whatever other columns differ from it only in case.
 */
public final class UserColumns {
  private static final Set<String> BARE_FUNCTIONS =
      Set.of("current_date", "current_time", "current_timestamp", "current_user");

  private final LogicalFrame table;
  private final Analysis analysis;

  public UserColumns(LogicalFrame table) {
    this.table = table;
    this.analysis = new Analysis(table.rows(), table.terms());
  }

  /** A column, under its alias or else its text. */
  public NamedColumn field(Column column) {
    Expression expression = expression(column);
    return new NamedColumn(name(expression, column), term(expression, Conditions::skippingNaN));
  }

  /** A condition in SQL, or in the syntax of pandas' {@code query}. */
  public ColumnExpr condition(String text) {
    Expression parsed = expression(org.apache.spark.sql.functions.expr(Conditions.toSql(text)));
    return term(Conditions.unchained(parsed), Conditions::asInPandas);
  }

  /** A sort key such as {@code desc("price")}; a plain column ascends. */
  public Order.Key sortKey(Column column) {
    Expression expression = expression(column);
    return expression instanceof SortOrder order
        ? Order.Key.of(term(order.child(), Conditions::skippingNaN), order.isAscending())
        : Order.Key.of(term(expression, Conditions::skippingNaN), true);
  }

  /** An aggregate such as {@code avg("price")}, which skips NaN as it does null. */
  public Aggregation measure(Column column) {
    Expression expression = expression(column);
    Expression bound = bind(expression);
    if (bound instanceof AttributeReference) {
      throw new FrameException(
          "agg needs an aggregate, such as avg(\"%1$s\") or first(\"%1$s\"), but got the bare column."
              .formatted(name(expression, column)));
    }
    ColumnExpr ordinal = table.ordinal();
    List<ColumnExpr> scope = new ArrayList<>(table.terms());
    scope.add(ordinal);
    Expression formula = Catalyst.rewrite(withoutNaN(bound), node -> asInPandas(node, ordinal));
    return new Aggregation(
        name(expression, column),
        new Analysis(table.rows(), scope).inputsOf(formula),
        over -> over.apply(Catalyst.column(formula)),
        Set.of("count", "sum", "count_if").contains(functionName(bound)) ? 0 : null);
  }

  private static Expression withoutNaN(Expression node) {
    if (node instanceof AttributeReference) {
      return ColumnExpr.withoutNaN(node);
    }
    return functionName(node).equals("isnan")
        ? node
        : Catalyst.mapChildren(node, UserColumns::withoutNaN);
  }

  /** The sum of nothing is 0, and the first value is the first that is present. */
  private Expression asInPandas(Expression node, ColumnExpr ordinal) {
    String function = functionName(node);
    if (function.equals("sum")) {
      return expression(coalesce(Catalyst.column(node), zeroFor(Catalyst.children(node).get(0))));
    }
    boolean first = function.equals("first") || function.equals("first_value");
    if (first || function.equals("last") || function.equals("last_value")) {
      Column value = Catalyst.column(Catalyst.children(node).get(0));
      Column place = when(value.isNotNull(), ordinal.column());
      return expression(first ? min_by(value, place) : max_by(value, place));
    }
    return node;
  }

  private Column zeroFor(Expression summed) {
    boolean duration = Types.isDuration(analysis.resolve(List.of(summed)).get(0).dataType());
    return duration ? lit(java.time.Duration.ZERO) : lit(0);
  }

  private static String functionName(Expression node) {
    return node instanceof UnresolvedFunction function
        ? function.nameParts().last().toLowerCase(Locale.ROOT)
        : "";
  }

  private Expression expression(Column column) {
    return table.rows().session.expression(column);
  }

  private static String name(Expression expression, Column column) {
    if (expression instanceof UnresolvedAttribute attribute) {
      return String.join(".", asJava(attribute.nameParts()));
    }
    if (expression instanceof Attribute attribute) {
      return attribute.name();
    }
    return expression instanceof Alias alias ? alias.name() : column.toString();
  }

  private ColumnExpr term(Expression expression, UnaryOperator<Expression> adjust) {
    Expression bound = bind(expression);
    if (bound instanceof AttributeReference) {
      return analysis.perRow(bound);
    }
    List<Attribute> attributes = analysis.inputsOf(bound).stream().map(in -> in.attribute).toList();
    LogicalPlan plan = analysis.analyse(List.of(bound), attributes);
    if (plan instanceof Project project && project.child() instanceof LocalRelation) {
      Expression adjusted = adjust.apply(Analysis.expressionsOf(project).get(0));
      Expression resolved = analysis.resolve(List.of(adjusted)).get(0);
      return resolved.deterministic()
          ? analysis.perRow(resolved)
          : analysis.term(resolved, new Recipe.PerRow(resolved, table.order()));
    }
    if (Catalyst.contains(bound, WindowExpression.class::isInstance)) {
      return ColumnExpr.windowed(
          table.rows(),
          analysis.inputsOf(bound),
          null,
          true,
          plan.schema().fields()[0].dataType(),
          sort -> Catalyst.column(bound));
    }
    throw new FrameException(
        Catalyst.column(expression)
            + " does not give one value for each row. For an aggregate, use agg(...) or"
            + " groupBy(...).get(...).transform(...); for a list, explode(column).");
  }

  /** Replaces each name by the attribute of the column that it means. */
  private Expression bind(Expression node) {
    if (node instanceof Alias alias) {
      return bind(alias.child());
    }
    if (node instanceof UnresolvedAttribute attribute) {
      return lookUp(attribute);
    }
    if (node instanceof AttributeReference reference) {
      return lookUp(reference);
    }
    if (node instanceof UnresolvedFunction && !Catalyst.children(node).isEmpty()) {
      if (Catalyst.children(node).get(0) instanceof Star) {
        return bindStar(node);
      }
      if (functionName(node).equals("struct")) {
        return Catalyst.mapChildren(node, this::bindMember);
      }
    }
    return Catalyst.mapChildren(node, this::bind);
  }

  /** A struct takes its members' names from its arguments. */
  private Expression bindMember(Expression member) {
    Expression bound = bind(member);
    return member instanceof Alias || member instanceof Attribute
        ? Catalyst.alias(bound, name(member, Catalyst.column(member)), Metadata.empty())
        : bound;
  }

  private Expression bindStar(Expression call) {
    String function = functionName(call);
    if (function.equals("count")) {
      return Catalyst.mapChildren(call, star -> Catalyst.integer(1));
    }
    Column[] all =
        table.fields().stream()
            .map(field -> field.term().column().as(field.name()))
            .toArray(Column[]::new);
    return expression(org.apache.spark.sql.functions.call_function(function, all));
  }

  private Expression lookUp(UnresolvedAttribute attribute) {
    List<String> parts = asJava(attribute.nameParts());
    List<String> names = table.names();
    for (int length = parts.size(); length > 0; length--) {
      String name = String.join(".", parts.subList(0, length));
      List<String> alike = names.stream().filter(name::equalsIgnoreCase).toList();
      if (alike.contains(name) || alike.size() == 1) {
        Expression found = table.field(alike.size() == 1 ? alike.get(0) : name).term().attribute;
        for (String member : parts.subList(length, parts.size())) {
          found = new UnresolvedExtractValue(found, expression(lit(member)));
        }
        return found;
      }
    }
    String name = String.join(".", parts);
    if (BARE_FUNCTIONS.contains(name.toLowerCase(Locale.ROOT))) {
      return expression(org.apache.spark.sql.functions.call_function(name));
    }
    throw table.noSuchColumn(name);
  }

  private Expression lookUp(AttributeReference reference) {
    for (ColumnExpr term : table.terms()) {
      if (term.attribute.exprId().equals(reference.exprId())) {
        return term.attribute;
      }
    }
    throw new FrameException(
        "Column \"%s\" belongs to another Dataset. Write col(\"%s\") for this frame's column."
            .formatted(reference.name(), reference.name()));
  }
}
