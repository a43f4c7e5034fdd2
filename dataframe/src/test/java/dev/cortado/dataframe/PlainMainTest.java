package dev.cortado.dataframe;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The module works in an ordinary Spark program, with no kernel and none of its settings. */
class PlainMainTest {
  static final class Job {
    private Job() {}

    public static void main(String[] args) {
      SparkSession spark =
          SparkSession.builder().master("local[2]").config("spark.ui.enabled", false).getOrCreate();
      var sales = new DataFrames(spark).of("shop", List.of("b", "a", "b"), "n", List.of(1, 2, 4));
      System.out.print(sales.groupBy("shop").median("n").toCsv());
      spark.stop();
    }
  }

  @Test
  void aMainMethodGetsPandasAnswers(@TempDir Path folder) throws Exception {
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(ManagementFactory.getRuntimeMXBean().getInputArguments());
    command.addAll(List.of("-cp", System.getProperty("java.class.path"), Job.class.getName()));
    Process job =
        new ProcessBuilder(command)
            .directory(folder.toFile())
            .redirectError(ProcessBuilder.Redirect.INHERIT)
            .start();
    assertThat(new String(job.getInputStream().readAllBytes(), UTF_8))
        .endsWith("shop,n\na,2.0\nb,2.5\n");
    assertThat(job.waitFor()).isZero();
  }
}
