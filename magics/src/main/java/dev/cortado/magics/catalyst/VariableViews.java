package dev.cortado.magics.catalyst;

import dev.cortado.magics.Frames;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.catalog.SessionCatalog;
import org.apache.spark.sql.catalyst.catalog.TemporaryViewRelation;
import scala.jdk.javaapi.OptionConverters;

/**
 * Makes variables tables, as temporary views. A view that the user made keeps its name. Ours stay
 * after their statement, since a view defined in SQL looks its tables up again at each use, and
 * they follow their variables at each SQL cell. Used on the cell's thread.
 */
public final class VariableViews {
  private record View(String variable, Object rows, TemporaryViewRelation definition) {}

  private final Map<SparkSession, Map<String, View>> sessions = new HashMap<>();

  /** Brings our views up to date, and adds one for each of {@code names} that is a variable. */
  public void update(SparkSession spark, Map<String, Object> variables, List<String> names) {
    SessionCatalog catalog = spark.sessionState().catalog();
    sessions.keySet().retainAll(List.of(spark));
    Map<String, View> views = sessions.computeIfAbsent(spark, unused -> new HashMap<>());
    views.values().removeIf(view -> !isStillOurs(catalog, view));

    Map<String, String> wanted = new HashMap<>();
    views.forEach((key, view) -> wanted.put(key, view.variable()));
    names.forEach(name -> variable(name, variables).ifPresent(it -> wanted.put(key(it), it)));

    wanted.forEach(
        (key, variable) -> {
          Object rows = variables.get(variable);
          View ours = views.get(key);
          if (ours != null && ours.rows() != rows) {
            catalog.dropTempView(variable); // Unlike the public call, this leaves a cache alone.
            views.remove(key);
          }
          if (rows != null && definition(catalog, variable).isEmpty() && isLive(spark, rows)) {
            Frames.asDataset(rows).createOrReplaceTempView("`" + variable + "`");
            views.put(key, new View(variable, rows, definition(catalog, variable).orElseThrow()));
          }
        });
  }

  private static boolean isLive(SparkSession spark, Object rows) {
    return Frames.asDataset(rows).sparkSession().equals(spark);
  }

  @SuppressWarnings("ReferenceEquality") // An equal view that the user made is still the user's.
  private static boolean isStillOurs(SessionCatalog catalog, View view) {
    return definition(catalog, view.variable()).orElse(null) == view.definition();
  }

  private static Optional<TemporaryViewRelation> definition(SessionCatalog catalog, String name) {
    return OptionConverters.toJava(catalog.getRawTempView(name));
  }

  /** SQL ignores case, so any spelling finds a variable, but the exact one comes first. */
  private static Optional<String> variable(String name, Map<String, Object> variables) {
    if (variables.containsKey(name)) {
      return Optional.of(name);
    }
    return variables.keySet().stream().filter(name::equalsIgnoreCase).findFirst();
  }

  private static String key(String name) {
    return name.toLowerCase(Locale.ROOT);
  }
}
