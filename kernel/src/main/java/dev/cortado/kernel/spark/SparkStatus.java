package dev.cortado.kernel.spark;

import static scala.jdk.javaapi.CollectionConverters.asJava;

import dev.cortado.kernel.spark.config.Master;
import dev.cortado.kernel.spark.config.SparkSettings;
import dev.cortado.kernel.spark.internals.SettingRules;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.spark.SparkContext;
import org.apache.spark.status.api.v1.ExecutorSummary;

/**
 * A running Spark, for people. It holds no setting's value that could be a secret.
 *
 * @param executors those that are alive; in local mode, the driver
 * @param cachedBytes in memory and on disk, without the broadcasts that every job leaves
 * @param ui the address of the Spark UI, unless the user has turned it off
 * @param ignored the user's settings that came too late for the kernel's JVM
 */
public record SparkStatus(
    String version,
    String master,
    String application,
    boolean local,
    List<Executor> executors,
    long executorHeapBytes,
    long cachedBytes,
    Optional<String> ui,
    Path log,
    List<String> ignored) {

  public record Executor(String host, int cores) {}

  static SparkStatus of(
      SparkContext context, SparkSettings settings, Optional<String> ui, Path log) {
    List<Executor> executors =
        asJava(context.statusStore().executorList(/* activeOnly= */ true)).stream()
            .filter(executor -> context.isLocal() || !executor.id().equals("driver"))
            .map(SparkStatus::executor)
            .toList();
    return new SparkStatus(
        context.version(),
        new Master(context.master()).toString(),
        context.appName() + " (" + context.applicationId() + ")",
        context.isLocal(),
        executors,
        (long) context.executorMemory() << 20,
        Stream.of(context.getRDDStorageInfo())
            .mapToLong(rdd -> rdd.memSize() + rdd.diskSize())
            .sum(),
        ui,
        log,
        settings.chosen().keySet().stream().filter(SettingRules::isTooLate).sorted().toList());
  }

  private static Executor executor(ExecutorSummary summary) {
    String host = summary.hostPort().replaceFirst(":\\d+$", "");
    return new Executor(host, summary.totalCores());
  }
}
