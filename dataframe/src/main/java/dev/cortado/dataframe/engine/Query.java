package dev.cortado.dataframe.engine;

import static scala.jdk.javaapi.CollectionConverters.asJava;

import java.math.BigInteger;
import java.util.List;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.plans.logical.Limit;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.classic.SparkSession;
import org.apache.spark.sql.types.DataTypes;

/** An analysed plan on its way to being run. */
record Query(SparkSession session, LogicalPlan plan) {
  Query(Dataset<?> dataset) {
    this((SparkSession) dataset.sparkSession(), dataset.queryExecution().commandExecuted());
  }

  Query limit(int rows) {
    return new Query(
        session, (LogicalPlan) Limit.apply(new Literal(rows, DataTypes.IntegerType), plan));
  }

  boolean isSmall() {
    BigInteger bytes = BigInteger.ZERO;
    for (LogicalPlan leaf : asJava(plan.collectLeaves())) {
      bytes = bytes.add(leaf.stats().sizeInBytes().bigInteger());
    }
    return bytes.compareTo(new BigInteger(session.conf().get(Queries.SMALL_DATA_BYTES, "4000000")))
        < 0;
  }

  List<Row> collect() {
    SparkSession twin = session.cloneSession();
    twin.conf().set("spark.sql.datetime.java8API.enabled", true);
    return org.apache.spark.sql.classic.Dataset.ofRows(twin, plan).collectAsList();
  }
}
