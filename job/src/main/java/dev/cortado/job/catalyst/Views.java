package dev.cortado.job.catalyst;

import java.util.Optional;
import org.apache.spark.sql.SparkSession;
import scala.jdk.javaapi.OptionConverters;

/** Looks into a session's catalog. */
public final class Views {
  private Views() {}

  /** The temporary view of a name. It is another object each time that the view is replaced. */
  public static Optional<Object> current(SparkSession spark, String name) {
    return OptionConverters.toJava(spark.sessionState().catalog().getRawTempView(name))
        .map(view -> view);
  }
}
