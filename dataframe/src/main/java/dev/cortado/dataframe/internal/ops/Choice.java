package dev.cortado.dataframe.internal.ops;

import dev.cortado.common.Spelling;
import dev.cortado.dataframe.internal.base.FrameException;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;

/** Reads the words that pandas takes for options, such as {@code "left"}. */
public final class Choice {
  private Choice() {}

  /** The constant spelt {@code word}, in any case. {@code what} names the option in an error. */
  public static <E extends Enum<E>> E of(Class<E> choices, String word, String what) {
    List<String> words =
        Arrays.stream(choices.getEnumConstants())
            .map(choice -> choice.name().toLowerCase(Locale.ROOT))
            .toList();
    int index = words.indexOf(word.toLowerCase(Locale.ROOT));
    if (index < 0) {
      throw new FrameException(
          "There is no " + what + " \"" + word + "\". " + Spelling.advice(word, words));
    }
    return choices.getEnumConstants()[index];
  }
}
