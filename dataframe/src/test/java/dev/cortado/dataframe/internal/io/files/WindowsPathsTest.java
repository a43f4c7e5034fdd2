package dev.cortado.dataframe.internal.io.files;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.jimfs.Configuration;
import com.google.common.jimfs.Jimfs;
import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.AclEntry;
import java.nio.file.attribute.AclEntryPermission;
import java.nio.file.attribute.AclEntryType;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class WindowsPathsTest {
  private final FileSystem disk =
      Jimfs.newFileSystem(
          Configuration.windows().toBuilder()
              .setRoots("C:\\", "\\\\nas\\team\\")
              .setAttributeViews("basic", "acl")
              .build());

  @BeforeEach
  void fill() throws IOException {
    for (String name :
        List.of(
            "C:/work/a.csv", "C:/work/b.csv", "C:/my data [1]/2024/c.csv", "//nas/team/d.csv")) {
      Files.createDirectories(disk.getPath(name).getParent());
      Files.writeString(disk.getPath(name), "old");
    }
  }

  @AfterEach
  void close() throws IOException {
    disk.close();
  }

  private List<String> matches(String text) throws IOException {
    return LocalPaths.matches(disk, text).stream().map(Path::toString).toList();
  }

  @Test
  void patternsTakeEitherSeparator() throws IOException {
    assertThat(matches("*.csv")).containsExactly("a.csv", "b.csv");
    assertThat(matches("C:\\work\\?.csv")).containsExactly("C:\\work\\a.csv", "C:\\work\\b.csv");
    for (String pattern :
        List.of("C:\\my data [1]\\*\\*.csv", "C:/my data [1]/**/*.csv", "C:\\my*/2024\\c.csv")) {
      assertThat(matches(pattern)).as(pattern).containsExactly("C:\\my data [1]\\2024\\c.csv");
    }
    assertThat(matches("\\\\nas\\team\\*.csv")).containsExactly("\\\\nas\\team\\d.csv");
  }

  @Test
  void fileAddressesNameDrivesAndShares() throws IOException {
    for (String start : List.of("file:///", "file:/", "file://", "file://localhost/")) {
      assertThat(matches(start + "C:/my%20data%20%5B1%5D/2024/*.csv"))
          .containsExactly("C:\\my data [1]\\2024\\c.csv");
      assertThat(LocalPaths.of(disk, start + "C:/work/a+b%20c.csv"))
          .hasToString("C:\\work\\a+b c.csv");
    }
    assertThat(matches("file://nas/team/d.csv")).containsExactly("\\\\nas\\team\\d.csv");
    assertThat(HadoopFiles.handles("C:/work/a.csv")).isFalse();
  }

  @Test
  void mistakesAreNamed() {
    assertThatThrownBy(() -> matches("C:\\work\\*.tsv"))
        .hasMessageContainingAll("No file matches", "a.csv");
    assertThatThrownBy(() -> matches("C:\\wrok\\a.csv"))
        .hasMessageContaining("Did you mean \"work\"");
    assertThatThrownBy(() -> matches("C:\\work\\a|b.csv")).hasMessageContaining("cannot be a path");
    assertThatThrownBy(() -> matches("D:\\*.csv")).hasMessageContaining("No file matches");
    assertThatThrownBy(() -> LocalPaths.of(disk, "*.csv")).hasMessageContaining("cannot be a path");
  }

  @Test
  void aReplacedFileKeepsItsAccessList() throws IOException {
    Path file = disk.getPath("a.csv");
    List<AclEntry> access =
        List.of(
            AclEntry.newBuilder()
                .setType(AclEntryType.ALLOW)
                .setPrincipal(Files.getOwner(file))
                .setPermissions(AclEntryPermission.WRITE_DATA)
                .build());
    Files.setAttribute(file, "acl:acl", access);
    Destination.replace(file, out -> out.write('n'));
    assertThat(file).hasContent("n");
    assertThat(Files.getAttribute(file, "acl:acl")).isEqualTo(access);
  }
}
