package dev.cortado.magics.libraries;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class MavenProjectTest {
  private static final String PARENT =
      "<parent><groupId>shop</groupId><artifactId>all</artifactId><version>${revision}</version></parent>";

  @TempDir Path root;

  @Test
  void modulesInheritVersionsAndDependOnEachOtherWithoutAnInstall() throws IOException {
    pom(
        ".",
        """
        <groupId>shop</groupId><artifactId>all</artifactId><version>${revision}</version>
        <packaging>pom</packaging><properties><revision>1</revision></properties>
        <modules><module>app</module><module>core</module><module>bom</module></modules>
        <dependencyManagement><dependencies>
          <dependency><groupId>shop</groupId><artifactId>bom</artifactId><version>1</version>
            <type>pom</type><scope>import</scope></dependency>
        </dependencies></dependencyManagement>
        """);
    pom(
        "bom",
        """
        <groupId>shop</groupId><artifactId>bom</artifactId><version>1</version><packaging>pom</packaging>
        <dependencyManagement><dependencies>
          <dependency><groupId>x</groupId><artifactId>money</artifactId><version>2.5</version></dependency>
        </dependencies></dependencyManagement>
        """);
    pom(
        "core",
        PARENT
            + """
        <artifactId>core</artifactId>
        <build><directory>out</directory><sourceDirectory>java</sourceDirectory></build>
        <dependencies>
          <dependency><groupId>x</groupId><artifactId>money</artifactId></dependency>
          <dependency><groupId>x</groupId><artifactId>check</artifactId><version>1</version><scope>test</scope></dependency>
        </dependencies>
        """);
    pom(
        "app",
        PARENT
            + """
        <artifactId>app</artifactId>
        <dependencies>
          <dependency><groupId>shop</groupId><artifactId>core</artifactId><version>1</version></dependency>
          <dependency><groupId>x</groupId><artifactId>io</artifactId><version>3</version>
            <classifier>linux</classifier><scope>runtime</scope></dependency>
        </dependencies>
        """);

    MavenProject project = MavenProject.read(root);

    assertThat(project.classFolders())
        .containsExactly(root.resolve("app/target/classes"), root.resolve("core/out/classes"));
    assertThat(project.sourceFolders())
        .containsExactly(root.resolve("app/src/main/java"), root.resolve("core/java"));
    assertThat(project.resourceFolders()).contains(root.resolve("core/src/main/resources"));
    assertThat(project.dependencies()).containsExactly("x:io:jar:linux:3", "x:money:2.5");
  }

  @Test
  void aFolderWithoutAPomIsPointedToClasspath() {
    assertThatThrownBy(() -> MavenProject.read(root)).hasMessageContaining("%classpath");
  }

  private void pom(String module, String body) throws IOException {
    Files.writeString(
        Files.createDirectories(root.resolve(module)).resolve("pom.xml"),
        "<project><modelVersion>4.0.0</modelVersion>" + body + "</project>");
  }
}
