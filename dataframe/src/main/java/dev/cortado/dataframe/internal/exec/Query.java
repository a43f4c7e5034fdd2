package dev.cortado.dataframe.internal.exec;

import static scala.jdk.javaapi.CollectionConverters.asJava;
import static scala.jdk.javaapi.CollectionConverters.asScala;

import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.function.Function;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.catalyst.CatalystTypeConverters;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.expressions.NamedExpression;
import org.apache.spark.sql.catalyst.plans.logical.Limit;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.Project;
import org.apache.spark.sql.classic.SparkSession;
import org.apache.spark.sql.execution.CommandExecutionMode;
import org.apache.spark.sql.execution.QueryExecution;
import org.apache.spark.sql.execution.SQLExecution;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.internal.SQLConf;
import org.apache.spark.sql.types.DataTypes;
import scala.Function1;
import scala.Option;

/** An analysed plan on its way to being run. */
record Query(SparkSession session, LogicalPlan plan) {
  /** About where interpreting the rows starts to cost more than compiling the query. */
  private static final String DEFAULT_SMALL_BYTES = "4000000";

  Query(Dataset<?> dataset) {
    this((SparkSession) dataset.sparkSession(), dataset.queryExecution().commandExecuted());
  }

  Query limit(int rows) {
    return over((LogicalPlan) Limit.apply(new Literal(rows, DataTypes.IntegerType), plan));
  }

  Query firstColumns(int count) {
    List<Attribute> all = asJava(plan.output());
    List<NamedExpression> first = List.copyOf(all.subList(0, Math.min(count, all.size())));
    return first.size() == all.size() ? this : over(new Project(asScala(first).toList(), plan));
  }

  boolean isSmall() {
    return isBelow(Long.MAX_VALUE);
  }

  /** Whether the inputs are smaller than both {@code most} and the threshold. */
  boolean isBelow(long most) {
    return !plan.isStreaming()
        && session.withActive(() -> Inputs.bytes(plan)) < Math.min(most, threshold());
  }

  /** Whether the small-data path may try for the first rows of a large input. */
  boolean isGlimpse() {
    return threshold() > 0
        && session.sparkContext().isLocal()
        && !plan.isStreaming()
        && Inputs.isGlimpse(plan);
  }

  private long threshold() {
    return Long.parseLong(
        session
            .sessionState()
            .conf()
            .getConfString(QueryExecutor.SMALL_DATA_BYTES, DEFAULT_SMALL_BYTES));
  }

  List<InternalRow> collect() {
    return SmallData.run(this).orElseGet(this::collectLarge);
  }

  Iterator<InternalRow> iterate() {
    return SmallData.run(this)
        .map(List::iterator)
        .orElseGet(() -> asJava(withAllOfSpark(execution(), SparkPlan::executeToIterator)));
  }

  List<Row> collectRows() {
    return collect().stream().map(external()).toList();
  }

  QueryExecution execution() {
    return session.sessionState().executePlan(plan, CommandExecutionMode.ALL());
  }

  private List<InternalRow> collectLarge() {
    QueryExecution execution = execution();
    return FewGroups.run(session, execution)
        .orElseGet(() -> Arrays.asList(withAllOfSpark(execution, SparkPlan::executeCollect)));
  }

  private static <T> T withAllOfSpark(QueryExecution execution, Function<SparkPlan, T> action) {
    return SQLExecution.withNewExecutionId(
        execution, Option.apply("collect"), () -> action.apply(execution.executedPlan()));
  }

  Function<InternalRow, Row> external() {
    SQLConf conf = session.sessionState().conf().clone();
    conf.setConfString("spark.sql.datetime.java8API.enabled", "true");
    Function1<Object, Object> converter =
        SQLConf.withExistingConf(
            conf, () -> CatalystTypeConverters.createToScalaConverter(plan.schema()));
    return row -> (Row) converter.apply(row);
  }

  /** A plan that wraps this one in resolved nodes, so that the analyser has nothing to do. */
  private Query over(LogicalPlan wrapper) {
    wrapper.setAnalyzed();
    return new Query(session, wrapper);
  }
}
