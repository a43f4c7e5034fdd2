package dev.cortado.job;

import dev.cortado.common.Spelling;
import dev.cortado.dataframe.internal.base.FrameException;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.Map;

/** Reads a job's command line. */
final class JobArguments {
  private JobArguments() {}

  /** The value of each {@code -p NAME VALUE}. A name must be a known one. */
  static Map<String, String> parse(String[] words, Collection<String> known) {
    Map<String, String> values = new LinkedHashMap<>();
    for (int i = 0; i < words.length; i += 3) {
      if (!words[i].matches("-p|--parameter") || i + 2 >= words.length) {
        throw new FrameException(
            "The job takes only -p NAME VALUE, and argument %d starts no such triple. Its parameters are %s."
                .formatted(i + 1, known));
      }
      String name = words[i + 1];
      if (!known.contains(name)) {
        throw new FrameException(
            "The job has no parameter %s. %s".formatted(name, Spelling.advice(name, known)));
      }
      if (values.put(name, words[i + 2]) != null) {
        throw new FrameException("The parameter " + name + " is given twice.");
      }
    }
    return values;
  }
}
