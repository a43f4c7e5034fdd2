package dev.cortado.magics.catalyst;

import dev.cortado.kernel.cell.Notebook;
import java.util.Collections;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.WeakHashMap;
import org.apache.commons.lang3.StringUtils;
import org.apache.spark.sql.AnalysisException;

/** Words Spark's errors about a query for a notebook: what is wrong, where, and the way on. */
public final class SqlErrors {
  private static final int LONGEST = 4000;

  /** Some of Spark's errors do not hold their statement. */
  private static final Map<Throwable, String> STATEMENTS =
      Collections.synchronizedMap(new WeakHashMap<>());

  private SqlErrors() {}

  /** Notes that a statement which could see the notebook's variables has failed. */
  public static void noteStatement(Throwable failure, String sql) {
    STATEMENTS.put(failure, sql);
  }

  /**
   * A message for the failure, if Spark's own can be bettered. It lists names, and reads no data.
   */
  public static Optional<String> reword(Notebook notebook, Throwable failure) {
    if (!(failure instanceof AnalysisException error)) {
      return Optional.empty();
    }
    Optional<String> statement = Optional.ofNullable(STATEMENTS.get(failure));
    try {
      Optional<SqlPlace> place = SqlPlace.of(error, statement);
      SqlAdvice advice = new SqlAdvice(notebook, error, place, statement.isPresent());
      Optional<String> message = advice.message();
      String sequel = place.map(at -> at.excerpt() + "\n").orElse("") + advice.wayOn();
      return message.isEmpty() && sequel.isBlank()
          ? Optional.empty()
          : Optional.of(message.orElseGet(() -> own(error)) + "\n" + sequel);
    } catch (Exception e) {
      return Optional.empty(); // A catalog that fails now must not hide the first error.
    }
  }

  private static String own(AnalysisException error) {
    String message = Objects.requireNonNullElse(error.message(), "");
    return StringUtils.abbreviate(message.replaceAll(" ?SQLSTATE: \\w+", "").strip(), LONGEST);
  }
}
