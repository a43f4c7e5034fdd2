package dev.cortado.install;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.Architectures.layeredArchitecture;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import org.junit.jupiter.api.Test;

/** The rules of docs/architecture.md. */
final class ArchitectureTest {
  private static final JavaClasses PRODUCT =
      new ClassFileImporter()
          .withImportOption(new ImportOption.DoNotIncludeTests())
          .importPackages("dev.cortado");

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
  void onePackageOfTheKernelTouchesSpark() {
    noClasses()
        .that()
        .resideInAPackage("dev.cortado.kernel..")
        .and()
        .resideOutsideOfPackage("dev.cortado.kernel.spark..")
        .should()
        .dependOnClassesThat()
        .resideInAPackage("org.apache.spark..")
        .check(PRODUCT);
  }

  @Test
  void sparksInternalsStayInNamedPlaces() {
    noClasses()
        .that()
        .resideOutsideOfPackage("dev.cortado.dataframe.engine")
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
