package dev.cortado.dataframe.internal.catalyst;

import java.sql.Timestamp;
import java.time.Instant;
import java.time.ZoneId;
import java.util.Locale;
import org.apache.hadoop.conf.Configuration;
import org.apache.spark.sql.catalyst.analysis.FunctionRegistry;
import org.apache.spark.sql.catalyst.util.DateTimeUtils;
import org.apache.spark.sql.internal.SQLConf;

/** What UDFs and readers need to know of Spark SQL that its API does not tell. */
public final class SqlRuntime {
  private SqlRuntime() {}

  public static boolean hasFunction(String name) {
    return FunctionRegistry.expressions().contains(name.toLowerCase(Locale.ROOT));
  }

  public static Configuration hadoopConf(org.apache.spark.sql.SparkSession session) {
    return session.sessionState().newHadoopConf();
  }

  /** The session's time zone, also in a task. */
  public static ZoneId zone() {
    return DateTimeUtils.getZoneId(SQLConf.get().sessionLocalTimeZone());
  }

  /** The instant that Spark means, which for old dates is not {@code time.toInstant()}. */
  public static Instant instant(Timestamp time) {
    return DateTimeUtils.microsToInstant(DateTimeUtils.fromJavaTimestamp(time));
  }
}
