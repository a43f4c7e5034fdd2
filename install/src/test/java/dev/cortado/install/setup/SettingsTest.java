package dev.cortado.install.setup;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cortado.kernel.spark.config.SparkVersion;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

final class SettingsTest {
  @TempDir Path folder;

  @Test
  void theHeapIsASizeThatSparkCanStartIn() throws IOException {
    Distribution files = new Distribution(folder);
    assertThat(Settings.DEFAULTS.withHeap("12GB").javaCommand(files)).contains("-Xmx8192m");
    assertThat(Settings.DEFAULTS.withHeap("8g").withHeap("default")).isEqualTo(Settings.DEFAULTS);
    assertThatThrownBy(() -> Settings.DEFAULTS.withHeap("8")).hasMessageContaining("such as 8g");
    assertThatThrownBy(() -> Settings.DEFAULTS.withHeap("64m")).hasMessageContaining("too small");
  }

  @Test
  void nativeExecutionTakesItsMemoryOutOfTheKernels() throws IOException {
    Distribution files = new Distribution(folder);
    assertThat(Settings.DEFAULTS.withHeap("3g").javaCommand(files))
        .contains("-Xmx2048m", "-Dcortado.offHeap=true");
    assertThat(Settings.DEFAULTS.withHeap("600m").javaCommand(files))
        .contains("-Xmx600m")
        .doesNotContain("-Dcortado.offHeap=true");
  }

  @Test
  void aSitesSparkReplacesOursAndMustBeSpark4() throws IOException {
    Path jars = Files.createDirectories(folder.resolve("site/jars"));
    String site = folder.resolve("site").toString();
    Files.createFile(jars.resolve("spark-sql_2.12-3.5.1.jar"));
    assertThatThrownBy(() -> Settings.DEFAULTS.withSparkHome(site)).hasMessageContaining("Spark 4");

    Files.createFile(jars.resolve("spark-sql_2.13-4.1.2.jar"));
    assertThat(Settings.DEFAULTS.withSparkHome(site).javaCommand(new Distribution(folder)))
        .contains("-Dcortado.spark.home=" + site)
        .last()
        .asString()
        .endsWith(jars + File.separator + "*")
        .doesNotContain(folder.resolve("spark").toString());
  }

  @Test
  void aFetchedSparkIsAWholeVersionOfSpark4() throws IOException {
    Settings fetched = Settings.DEFAULTS.withSparkVersion("4.3.0");
    assertThat(fetched.javaCommand(new Distribution(folder)))
        .contains("-Dcortado.spark.home=" + folder.resolve("spark-4.3.0"));
    assertThat(fetched.withSparkVersion("default")).isEqualTo(Settings.DEFAULTS);
    assertThat(fetched.withSparkHome("default")).isEqualTo(Settings.DEFAULTS);
    for (String wrong : List.of("3.5.1", "4.3", "4.3.0/..")) {
      assertThatThrownBy(() -> fetched.withSparkVersion(wrong)).hasMessageContaining("such as");
    }
  }

  @Test
  void anUntestedSparkGetsAWarning() {
    assertThat(SparkVersion.running().warning()).isEmpty();
    assertThat(new SparkVersion("4.10.0").warning().orElseThrow()).contains("not on 4.10.0");
  }

  @Test
  void settingsSurviveInTheKernelspec() throws IOException {
    Settings settings = Settings.DEFAULTS.withHeap("2g").withSparkVersion("4.3.0");
    KernelSpec spec = new KernelSpec(settings.javaCommand(new Distribution(folder)), settings, "b");
    Path file = Files.writeString(folder.resolve("kernel.json"), spec.toJson("cortado"));
    assertThat(KernelSpec.read(file)).contains(spec);
  }
}
