package dev.cortado.dataframe.internal.engine.sql;

import java.util.BitSet;
import java.util.Collections;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import org.apache.commons.collections4.map.LRUMap;
import org.jspecify.annotations.Nullable;

/**
 * A regular expression of Java's in DuckDB's syntax, if it is of the kind on which the two must
 * agree: characters, repeats of one character, groups and alternatives. Java itself says which
 * characters a class such as {@code \w} has.
 *
 * @param literal the one text that it matches, if it has no operators
 * @param consumes whether each match has a character, and may start anywhere
 */
record Regex(String sql, @Nullable String literal, boolean consumes, int groups) {
  private static final Pattern FLAGS = Pattern.compile("(\\(\\?[Uisu]+\\))*");
  private static final Pattern TOKEN =
      Pattern.compile(
          "(?s)\\\\Q(?<quoted>(?:(?!\\\\E).)++)\\\\E(?![*+?{])"
              + "|(?<sign>\\((?:\\?:)?(?![*+?{])|(?:\\)\\??|[|^])(?![*+?{]))"
              + "|(?:(?<plain>[^\\\\\\[\\](){}|^$.*+?]|\\\\\\p{Punct})"
              + "|(?<set>\\.|\\\\[dDsSwWtnr]|\\\\[pP]\\{\\w+}|\\[\\^?(?:[^\\\\\\[\\]]|\\\\[^QEc])+]))"
              + "(?<repeat>(?:[*+?]|\\{\\d{1,2}(?:,\\d{0,2})?})\\??)?");

  private static final Map<String, String> SETS = Collections.synchronizedMap(new LRUMap<>(500));

  /** Throws {@link Unlisted} for any other kind. */
  static Regex of(String java) {
    Matcher whole;
    try {
      whole = Pattern.compile(java).matcher("");
    } catch (PatternSyntaxException e) {
      throw new Unlisted("a regular expression with a mistake");
    }
    Matcher start = FLAGS.matcher(java);
    String flags = start.lookingAt() ? start.group() : "";
    StringBuilder pattern = new StringBuilder();
    StringBuilder text = new StringBuilder();
    boolean isLiteral = !flags.contains("i");
    boolean isAnchored = false;
    Matcher token = TOKEN.matcher(java);
    for (int at = flags.length(); at < java.length(); at = token.end()) {
      Unlisted.unless(token.region(at, java.length()).lookingAt(), "such a regular expression");
      String plain = token.group("plain");
      String characters = plain == null ? token.group("quoted") : plain.replaceFirst("^\\\\", "");
      if (characters != null) {
        text.append(characters);
        characters
            .codePoints()
            .forEach(
                c ->
                    pattern.append(
                        flags.contains("i") || c >= Character.MIN_SURROGATE
                            ? set(flags, escaped(c))
                            : escaped(c)));
      } else {
        pattern.append(token.group("set") == null ? token.group() : set(flags, token.group("set")));
      }
      pattern.append(Objects.requireNonNullElse(token.group("repeat"), ""));
      isLiteral &= characters != null && token.group("repeat") == null;
      isAnchored |= token.group().equals("^");
    }
    return new Regex(
        SqlTypes.text(pattern.toString()),
        isLiteral && !text.isEmpty() ? text.toString() : null,
        !isAnchored && !whole.matches(),
        whole.groupCount());
  }

  private static String escaped(int character) {
    return "\\x{" + Integer.toHexString(character) + "}";
  }

  private static String set(String flags, String one) {
    return SETS.computeIfAbsent(flags + one, Regex::ranges);
  }

  private static String ranges(String java) {
    Matcher one = Pattern.compile(java).matcher("");
    StringBuilder character = new StringBuilder();
    BitSet members = new BitSet();
    for (int c = 0; c <= Character.MAX_CODE_POINT; c++) {
      character.setLength(0);
      members.set(c, one.reset(character.appendCodePoint(c)).matches());
    }
    // Java may start a match within a surrogate pair. That shows unless the whole pair matches too.
    Unlisted.unless(
        !members.isEmpty()
            && (members.get(Character.MIN_SURROGATE, Character.MAX_SURROGATE + 1).isEmpty()
                || members.nextClearBit(Character.MIN_SUPPLEMENTARY_CODE_POINT)
                    > Character.MAX_CODE_POINT),
        "such a class of characters");
    StringBuilder ranges = new StringBuilder("[");
    for (int from = members.nextSetBit(0); from >= 0; ) {
      int end = members.nextClearBit(from);
      ranges.append(escaped(from)).append('-').append(escaped(end - 1));
      from = members.nextSetBit(end);
    }
    return ranges + "]";
  }
}
