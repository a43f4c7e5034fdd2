package dev.cortado.install.cli;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import org.junit.jupiter.api.Test;

final class WindowsArgumentsTest {
  @Test
  void leavesWildcardsAndPathsAlone() {
    assertThat(
            WindowsArguments.split(
                "run  C:\\a\\b.ipynb -p files *.csv -p none \"\" \"a \"\"b\"\"\" "))
        .containsExactly(
            "run", "C:\\a\\b.ipynb", "-p", "files", "*.csv", "-p", "none", "", "a \"b\"");
  }

  @Property(seed = "1", tries = 300)
  void undoesTheUsualQuoting(@ForAll List<@Chars({'a', ' ', '"', '\\', '*'}) String> arguments) {
    String line =
        arguments.stream()
            .map(text -> text.replaceAll("(\\\\*)\"", "$1$1\\\\\"").replaceAll("(\\\\+)$", "$1$1"))
            .map(text -> '"' + text + '"')
            .collect(joining(" "));
    assertThat(WindowsArguments.split(line)).isEqualTo(arguments);
  }
}
