package dev.cortado.kernel.spark.internals;

import dev.cortado.kernel.Jars;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.reflect.Field;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.ServiceLoader;
import java.util.Set;
import org.apache.commons.lang3.reflect.FieldUtils;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.SparkSessionExtensions;
import org.apache.spark.sql.SparkSessionExtensionsProvider;

/** The extensions that libraries announce as services, which Spark looks for only as it starts. */
public record LibraryExtensions(List<SparkSessionExtensionsProvider> providers) {
  private static final Set<String> FUNCTIONS =
      Set.of("injectedFunctions", "injectedTableFunctions");

  /** Those of some jars or folders that are on the class path. */
  public static LibraryExtensions in(List<Path> libraries) {
    List<Path> real =
        libraries.stream().filter(Files::exists).map(LibraryExtensions::real).toList();
    return new LibraryExtensions(
        ServiceLoader.load(SparkSessionExtensionsProvider.class).stream()
            .filter(provider -> real.stream().anyMatch(library -> has(library, provider.type())))
            .map(ServiceLoader.Provider::get)
            .toList());
  }

  /**
   * Adds their functions. Gives false if they have rules or a parser too, which takes a restart.
   */
  public boolean addTo(SparkSession session) {
    SparkSessionExtensions added = new SparkSessionExtensions();
    providers.forEach(provider -> provider.apply(added));
    added.registerFunctions(session.sessionState().functionRegistry());
    added.registerTableFunctions(session.sessionState().tableFunctionRegistry());
    try {
      for (Field field : FieldUtils.getAllFields(SparkSessionExtensions.class)) {
        if (!FUNCTIONS.contains(field.getName())
            && FieldUtils.readField(field, added, true) instanceof scala.collection.Seq<?> builders
            && builders.nonEmpty()) {
          return false;
        }
      }
      return true;
    } catch (IllegalAccessException e) {
      throw new LinkageError(e.getMessage(), e);
    }
  }

  /** The classes of a folder run from copies. */
  private static boolean has(Path library, Class<?> type) {
    return library.equals(real(Jars.of(type)))
        || Files.exists(library.resolve(type.getName().replace('.', '/') + ".class"));
  }

  private static Path real(Path path) {
    try {
      return path.toRealPath();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
