package dev.cortado.kernel.spark;

import java.nio.file.Path;
import java.util.Map;
import org.apache.spark.SparkConf;
import org.apache.spark.SparkContext;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.internal.SessionState;
import org.apache.spark.util.Utils;

/** Makes a SparkSession. Runs on the thread that starts Spark. */
final class Sessions {
  private Sessions() {}

  static SparkSession open(Settings settings, Path classDirectory, Path folder) {
    Map<String, String> all = settings.withDefaults(folder);
    Master master = settings.master();
    if (!master.isLocal()) {
      all.put("spark.repl.class.outputDir", classDirectory.toString());
    }
    // Before any SparkConf: Spark's list of settings looks this machine's name up as it loads.
    Utils.setCustomHostname(Settings.LOOPBACK);
    SparkConf conf = new SparkConf(false);
    all.forEach(conf::set);
    SparkContext context =
        SparkContext.getOrCreate(master.isOnThisMachine() ? new LoopbackConf(conf) : conf);
    SparkSession session =
        org.apache.spark.sql.classic.SparkSession.builder().sparkContext(context).getOrCreate();
    session.sessionState();
    return session;
  }

  /** Builds what every query needs and Spark would build only during the first. */
  static void prepare(SparkSession session) {
    SessionState state = session.sessionState();
    state.analyzer();
    state.catalog();
    state.optimizer();
    state.planner();
  }
}
