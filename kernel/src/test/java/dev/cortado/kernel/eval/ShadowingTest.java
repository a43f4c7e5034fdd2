package dev.cortado.kernel.eval;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ShadowingTest {
  private static Cells cells;

  @BeforeAll
  static void start(@TempDir Path directory) {
    cells = new Cells(directory);
  }

  @Test
  void aTypeThatWaitsForItsSubtypesHidesTheImportedOne() {
    cells.run("sealed interface Period permits Day, Night {}", "record Day() implements Period {}");
    assertThat(cells.error("Period none = null;")).contains("`Period` cannot be used", "Night");
    assertThat(cells.run("record Night() implements Period {}", "Period now = new Day(); now"))
        .isEqualTo("Day[]");
  }

  @Test
  void earlierTypesAndMethodsMoveToTheNotebooksType() {
    cells.run("record Table(Row first) {}", "String seat(Row row) { return \"\" + row; }");
    assertThat(cells.run("record Row(int seats) {}", "seat(new Table(new Row(4)).first())"))
        .isEqualTo("Row[seats=4]");
  }

  @Test
  void aSubtypeMayComeBeforeATypeWithALibrarysName() {
    cells.run("record Doric() implements Column {}", "interface Column {}");
    assertThat(cells.run("(Column) new Doric()")).isEqualTo("Doric[]");
    assertThat(cells.error("class Word extends String {}")).contains("final");
  }

  @Test
  void aLaterImportLeavesItAlone() {
    assertThat(cells.run("record Stack(int n) {}", "import java.util.Stack;", "new Stack(1)"))
        .isEqualTo("Stack[n=1]");
  }

  @Test
  void aCellsWildcardWinsOverAYieldingOneButNotOverJavaUtil() {
    cells.run("import java.net.*;", "import java.lang.reflect.*; import java.sql.*;");
    assertThat(cells.run("Proxy.class.getName()")).isEqualTo("java.lang.reflect.Proxy");
    assertThat(cells.error("new Date(1)"))
        .contains("import java.sql.Date;", "import java.util.Date;");
  }
}
