package dev.cortado.install;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.Architectures.layeredArchitecture;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.List;
import org.junit.jupiter.api.Test;

/** The rules of docs/architecture.md. */
final class ArchitectureTest {
  private static final JavaClasses PRODUCT =
      new ClassFileImporter()
          .withImportOption(new ImportOption.DoNotIncludeTests())
          .importPackages("dev.cortado");

  /** The packages and classes to look at when Spark is upgraded. */
  private static final List<String> MAY_USE_INTERNALS =
      List.of(
          "dataframe.internal.exec",
          "dataframe.internal.io.catalyst",
          "dataframe.internal.store",
          "dataframe.internal.catalyst",
          "dataframe.internal.udf.Times",
          "dataframe.internal.udf.Udfs",
          "kernel.spark.BlockManagerPools",
          "kernel.spark.Sessions",
          "kernel.spark.WebUi",
          "magics.assist.Catalog",
          "magics.spark.Plans",
          "magics.sql.SqlText",
          "magics.sql.VariableViews");

  @Test
  void modulesDependOneWay() {
    layeredArchitecture()
        .consideringOnlyDependenciesInLayers()
        .layer("kernel")
        .definedBy("dev.cortado.kernel..", "dev.cortado.notebook..")
        .layer("dataframe")
        .definedBy("dev.cortado.dataframe..")
        .layer("magics")
        .definedBy("dev.cortado.magics..")
        .layer("install")
        .definedBy("dev.cortado.install..")
        .whereLayer("kernel")
        .mayNotAccessAnyLayer()
        .whereLayer("dataframe")
        .mayNotAccessAnyLayer()
        .whereLayer("magics")
        .mayOnlyAccessLayers("kernel", "dataframe")
        .check(PRODUCT);
  }

  @Test
  void onlyTheProtocolTouchesSockets() {
    confine("dev.cortado.kernel.protocol", "org.zeromq..", "zmq..");
  }

  @Test
  void onlyTheEvaluatorTouchesJShell() {
    confine("dev.cortado.kernel.eval", "jdk.jshell..");
  }

  @Test
  void theCommandLineParserStaysOffTheKernelsStartUp() {
    confine("dev.cortado.install.cli", "picocli..");
  }

  @Test
  void theCellRunnerKnowsNothingOfTheProtocol() {
    noClasses()
        .that()
        .resideOutsideOfPackages("dev.cortado.kernel.protocol..", "dev.cortado.install")
        .should()
        .dependOnClassesThat()
        .resideInAPackage("dev.cortado.kernel.protocol..")
        .check(PRODUCT);
  }

  @Test
  void theKernelTouchesSparkOnlyToRunItAndToShipCode() {
    noClasses()
        .that()
        .resideInAPackage("dev.cortado.kernel..")
        .and()
        .resideOutsideOfPackages("dev.cortado.kernel.spark..", "dev.cortado.kernel.closure..")
        .should()
        .dependOnClassesThat()
        .resideInAPackage("org.apache.spark..")
        .check(PRODUCT);
  }

  @Test
  void sparksInternalsStayInNamedPlaces() {
    noClasses()
        .that()
        .haveNameNotMatching(
            "dev\\.cortado\\.(" + String.join("|", MAY_USE_INTERNALS) + ")([.$].*)?")
        .should()
        .dependOnClassesThat()
        .haveNameMatching("org\\.apache\\.spark\\.(sql\\.(catalyst|execution)\\..*|SparkEnv)")
        .check(PRODUCT);
  }

  private static void confine(String home, String... library) {
    noClasses()
        .that()
        .resideOutsideOfPackage(home + "..")
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage(library)
        .check(PRODUCT);
  }
}
