package dev.cortado.dataframe.internal.io.layout;

import dev.cortado.dataframe.internal.io.typing.CellKind;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The words by which notes and totals announce themselves, and which text would pass for them. */
public final class FooterWords {
  private static final Pattern NOTE =
      Pattern.compile(
          "(?isu)((data )?sources?|notes?|quelle|fuente|hinweis|legend)\\s?:.*|(exported|generated|printed)(:| (on|by|at|from|with) | \\d).*|copyright[ :].*|[*#†]+ .*|©.*|```");
  private static final Pattern TOTAL =
      Pattern.compile(
          "(?isu)((grand |sub-?)?total[se]?|totaal|sum|summe|summa|(ins)?gesamt|gesamtsumme|итого|合计|合計) ?:?(?<more>[ :].*)?");

  private static final Pattern UNIT =
      Pattern.compile(
          "\\[.{1,12}]|\\(\\D.{0,11}\\)|\\p{Sc}|%|°[CF]?|EUR|USD|GBP|CHF|pcs|min|sec|h|[kcmµ]?(m|g|s|l|V|A|W|Wh|Pa|Hz)[23²³]?(/\\w{1,3}[²³]?)?");

  /** Text this long is never a number, a date or a word for missing. */
  private static final int LONGEST_VALUE = 400;

  private FooterWords() {}

  /** Whether text must be marked as text for a reader to give it back as it is. */
  public static boolean needsMark(String text) {
    return text.isEmpty()
        || text.charAt(0) <= ' '
        || text.charAt(text.length() - 1) <= ' '
        || text.charAt(0) == '\uFEFF'
        || (text.length() <= LONGEST_VALUE && CellKind.of(text) != CellKind.WORD)
        || isNote(text)
        || text.charAt(0) == '#'
        || startsWithTotal(text);
  }

  public static boolean isNote(String text) {
    return mayStart(text, "dsnqfhlegpc*#`") && NOTE.matcher(text).matches();
  }

  /** Whether text has three words or more, and is not capitalised as a name is. */
  static boolean isSentence(String text) {
    return text.split(" ", 3).length == 3 && text.matches("(?s).*( \\p{Ll}|: |[.!]$).*");
  }

  static boolean isUnit(String text) {
    return UNIT.matcher(text).matches();
  }

  /** Whether all of the text is a word for total. */
  static boolean isTotal(String text) {
    Matcher total = TOTAL.matcher(text);
    return total.matches() && total.group("more") == null;
  }

  static boolean startsWithTotal(String text) {
    return mayStart(text, "gsti") && TOTAL.matcher(text).matches();
  }

  /** Writers ask about every value, and most can be told by their first letter. */
  private static boolean mayStart(String text, String letters) {
    return !text.isEmpty()
        && (text.charAt(0) > 127 || letters.indexOf(Character.toLowerCase(text.charAt(0))) >= 0);
  }
}
