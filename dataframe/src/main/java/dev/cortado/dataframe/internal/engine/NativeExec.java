package dev.cortado.dataframe.internal.engine;

import dev.cortado.dataframe.internal.catalyst.Catalyst;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.apache.spark.rdd.RDD;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.execution.LeafExecNode;
import org.apache.spark.sql.execution.SparkPlan;
import org.jspecify.annotations.Nullable;
import scala.collection.immutable.IndexedSeq;
import scala.collection.immutable.Seq;

/** A leaf of a physical plan, which stands for the operators that DuckDB runs. */
public final class NativeExec extends SparkPlan implements LeafExecNode {
  /** Not a plan itself, or Spark would take it for an input, and send it to tasks. */
  private final transient NativeRun run;

  private final Seq<Attribute> output;

  /** Spark copies a node through its public constructor. */
  public NativeExec(NativeRun run, Seq<Attribute> output) {
    this.run = run;
    this.output = output;
  }

  /** The operators that it stands for. */
  public LogicalPlan operators() {
    return run.plan();
  }

  @Override
  public RDD<InternalRow> doExecute() {
    return run.rdd();
  }

  @Override
  public InternalRow[] executeCollect() {
    return run.collect();
  }

  /** The rows, unless DuckDB fails. Spark is not asked. */
  public Optional<InternalRow[]> tryCollect() {
    return run.tryCollect();
  }

  @Override
  public Seq<Attribute> output() {
    return output;
  }

  @Override
  public String nodeName() {
    return "DuckDB";
  }

  @Override
  public SparkPlan withNewChildrenInternal(IndexedSeq<SparkPlan> children) {
    return this;
  }

  @Override
  public Seq<SparkPlan> children() {
    return Catalyst.seq(List.of());
  }

  @Override
  public int productArity() {
    return 2;
  }

  @Override
  public Object productElement(int index) {
    return index == 0 ? run : output;
  }

  @Override
  public boolean canEqual(Object other) {
    return other instanceof NativeExec;
  }

  /** Equal leaves share their shuffles and broadcasts. */
  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof NativeExec leaf
        && output.equals(leaf.output)
        && (Objects.equals(run, leaf.run) || run.plan().sameResult(leaf.run.plan()));
  }

  @Override
  public int hashCode() {
    return output.hashCode();
  }
}
