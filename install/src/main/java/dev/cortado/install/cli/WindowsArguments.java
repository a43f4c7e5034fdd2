package dev.cortado.install.cli;

import java.util.ArrayList;
import java.util.List;

/**
 * Splits a command line as Windows programs do. cortado.cmd hands it over whole, in the
 * environment, because java.exe would put file names in the place of a {@code *} or {@code ?}.
 */
final class WindowsArguments {
  private WindowsArguments() {}

  static List<String> split(String line) {
    List<String> arguments = new ArrayList<>();
    StringBuilder argument = new StringBuilder();
    boolean begun = false;
    boolean quoted = false;
    int backslashes = 0;
    for (int i = 0; i < line.length(); i++) {
      char c = line.charAt(i);
      boolean separates = !quoted && (c == ' ' || c == '\t');
      if (c == '"') {
        // Only before a quote do backslashes escape, each other and then the quote.
        argument.setLength(argument.length() - (backslashes + 1) / 2);
        if (backslashes % 2 == 1) {
          argument.append(c);
        } else if (quoted && line.startsWith("\"", i + 1)) {
          argument.append(c);
          i++;
        } else {
          quoted = !quoted;
        }
      } else if (!separates) {
        argument.append(c);
      } else if (begun) {
        arguments.add(argument.toString());
        argument.setLength(0);
      }
      begun = !separates;
      backslashes = c == '\\' ? backslashes + 1 : 0;
    }
    if (begun) {
      arguments.add(argument.toString());
    }
    return arguments;
  }
}
