package dev.cortado.magics.libraries;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;

class SourceLoaderTest {
  @Test
  void commandsBecomeMagicsAndLinesKeepTheirNumbers() {
    String source =
        "package a.b;\n/set feedback silent\n/env --class-path x.jar\n/open y\n1\n/exit\n2";
    assertThat(SourceLoader.asCell(source)).isEqualTo("\n\n%classpath x.jar\n%load y\n1\n");
  }

  @Property(seed = "1", tries = 200)
  void javaIsLeftAlone(@ForAll("javaLines") List<String> lines) {
    String source = String.join("\n", lines);
    assertThat(SourceLoader.asCell(source)).isEqualTo(source);
  }

  @Provide
  Arbitrary<List<String>> javaLines() {
    return Arbitraries.of(
            "var text = \"\"\"\n/exit\npackage a;\n\"\"\";",
            "/*\n/open x\n*/",
            "// /exit",
            "int share = all\n  /open;",
            "int rate = all\n  /list.size();",
            "char quote = '\"';",
            "int half = 4 /exit;")
        .list();
  }
}
