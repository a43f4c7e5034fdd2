package dev.cortado.dataframe.internal.engine.sql;

import java.util.Optional;
import org.apache.spark.sql.catalyst.expressions.Lower;
import org.apache.spark.sql.catalyst.expressions.Upper;
import org.apache.spark.sql.internal.SQLConf;

/**
 * Upper and lower case. DuckDB maps the letters that have one plain counterpart, and Spark the
 * rest.
 */
final class LetterCase {
  /**
   * Latin and Cyrillic, without the sharp s, the dotted I and the n after an apostrophe; then
   * punctuation, and scripts and symbols that have no case.
   */
  static final String PLAIN =
      "\\x00-\\xDE\\xE0-\\x{12F}\\x{131}-\\x{148}\\x{14A}-\\x{17F}\\x{400}-\\x{45F}"
          + "\\x{2000}-\\x{20BF}\\x{3000}-\\x{9FFF}\\x{1F300}-\\x{1FAFF}";

  private LetterCase() {}

  /** {@code general} is the call of Spark's code. */
  static Optional<String> print(Call call, String general) {
    if (!(call.expression() instanceof Upper || call.expression() instanceof Lower)) {
      return Optional.empty();
    }
    // Without ICU, Spark follows the machine's locale for all but ASCII.
    String orPlain =
        SQLConf.get().getConfString("spark.sql.icu.caseMappings.enabled").equalsIgnoreCase("true")
            ? " OR NOT regexp_matches($0, '[^" + PLAIN + "]')"
            : "";
    String own = call.expression() instanceof Upper ? "upper" : "lower";
    return Optional.of(
        call.sql("(CASE WHEN strlen($0) = length($0)" + orPlain + " THEN " + own + "($0) ELSE ")
            + general
            + " END)");
  }
}
