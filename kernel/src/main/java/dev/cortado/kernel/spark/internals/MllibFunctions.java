package dev.cortado.kernel.spark.internals;

import dev.cortado.kernel.spark.config.SparkVersion;
import java.io.IOException;
import java.net.URL;
import java.util.Collections;
import java.util.Enumeration;
import java.util.List;
import java.util.function.Supplier;
import org.apache.spark.sql.SparkSessionExtensionsProvider;
import org.apache.spark.sql.catalyst.FunctionIdentifier;
import org.apache.spark.sql.catalyst.analysis.FunctionRegistry$;
import org.apache.spark.sql.catalyst.expressions.Expression;
import scala.collection.immutable.Seq;

/**
 * Puts off MLlib's extension until one of its two functions is used. It starts Scala's reflection,
 * which would add a third to every launch.
 */
final class MllibFunctions {
  private static final String EXTENSION = "org.apache.spark.sql.ml.InternalFunctionRegistration$";

  static {
    for (String name : List.of("vector_to_array", "array_to_vector")) {
      FunctionIdentifier function = new FunctionIdentifier(name);
      FunctionRegistry$.MODULE$
          .internal()
          .registerFunction(function, arguments -> call(function, arguments), "internal");
    }
  }

  private MllibFunctions() {}

  /** Makes a session, which finds every extension but that one. */
  static <T> T without(Supplier<T> session) {
    Thread thread = Thread.currentThread();
    ClassLoader usual = thread.getContextClassLoader();
    // In an untested Spark the extension may do more.
    if (SparkVersion.running().warning().isEmpty()) {
      thread.setContextClassLoader(new Hiding(usual));
    }
    try {
      return session.get();
    } finally {
      thread.setContextClassLoader(usual);
    }
  }

  private static Expression call(FunctionIdentifier function, Seq<Expression> arguments) {
    try {
      Class.forName(EXTENSION); // Registers the real functions, in place of these.
    } catch (ClassNotFoundException e) {
      throw new LinkageError(e.getMessage(), e);
    }
    return (Expression) FunctionRegistry$.MODULE$.internal().lookupFunction(function, arguments);
  }

  private static final class Hiding extends ClassLoader {
    Hiding(ClassLoader parent) {
      super(parent);
    }

    @Override
    public Enumeration<URL> getResources(String name) throws IOException {
      List<URL> found = Collections.list(super.getResources(name));
      if (name.endsWith(SparkSessionExtensionsProvider.class.getName())) {
        found.removeIf(url -> url.getPath().matches(".*spark-mllib_[^/]*\\.jar!.*"));
      }
      return Collections.enumeration(found);
    }
  }
}
