package dev.cortado.magics.spark;

import dev.cortado.kernel.UserError;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads the body of {@code %%configure}. Its errors never quote a line, which may be a secret. */
public final class SettingLines {
  /** With an equals sign, or with a space as in spark-defaults.conf. */
  private static final Pattern SETTING =
      Pattern.compile("(?:--conf\\s+)?(\\w[\\w-]*(?:\\.[^\\s=]+))(?:\\s*=\\s*|\\s+)(.*)");

  private static final Pattern QUOTED = Pattern.compile("\"([^\"]*)\"|'([^']*)'");
  private static final Pattern VARIABLE = Pattern.compile("\\$\\{env:(\\w+)}");

  private SettingLines() {}

  /** With each {@code ${env:NAME}} as it is written. */
  public static Map<String, String> unexpanded(String body, int firstLine) {
    Map<String, String> asWritten = new HashMap<>();
    VARIABLE.matcher(body).results().forEach(found -> asWritten.put(found.group(1), found.group()));
    return parse(body, firstLine, asWritten);
  }

  static Map<String, String> parse(String body, int firstLine, Map<String, String> environment) {
    if (body.strip().startsWith("{")) {
      throw new UserError("%%configure takes no JSON. Write one key=value a line.");
    }
    Map<String, String> settings = new LinkedHashMap<>();
    List<String> problems = new ArrayList<>();
    List<String> lines = body.lines().map(String::strip).toList();
    for (int i = 0; i < lines.size(); i++) {
      String line = lines.get(i);
      String place = "Line " + (firstLine + i);
      Matcher setting = SETTING.matcher(line);
      if (setting.matches()) {
        Matcher quoted = QUOTED.matcher(setting.group(2));
        String value = quoted.matches() ? quoted.replaceFirst("$1$2") : setting.group(2);
        settings.put(setting.group(1), expand(value, environment, place, problems));
      } else if (!line.isEmpty() && !line.startsWith("#") && !line.startsWith("//")) {
        problems.add(place + " is not key=value, as in spark.sql.shuffle.partitions=8.");
      }
    }
    if (!problems.isEmpty()) {
      throw new UserError(String.join("\n", problems) + "\nNothing was changed.");
    }
    return settings;
  }

  private static String expand(
      String value, Map<String, String> environment, String place, List<String> problems) {
    return VARIABLE
        .matcher(value)
        .replaceAll(
            variable -> {
              String name = variable.group(1);
              if (!environment.containsKey(name)) {
                problems.add(place + " needs " + name + ", which the kernel's environment lacks.");
              }
              return Matcher.quoteReplacement(environment.getOrDefault(name, ""));
            });
  }
}
