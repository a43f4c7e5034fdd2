package dev.cortado.kernel.eval;

import com.sun.source.tree.ClassTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.VariableTree;
import com.sun.source.util.TreePath;
import dev.cortado.common.Spelling;
import dev.cortado.kernel.errors.PandasNames;
import java.lang.reflect.Member;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** For a simple name that javac cannot find: the import that it lacks, or the nearest spelling. */
final class NameHints {
  private final Scope scope;
  private final ImportedNames imported;
  private final List<String> variables = new ArrayList<>();
  private final List<String> methods = new ArrayList<>();
  private final List<String> types = new ArrayList<>();

  NameHints(Scope scope, ImportedNames imported) {
    this.scope = scope;
    this.imported = imported;
  }

  /** The near names, whatever their case and underscores: {@code value_counts} is valueCounts. */
  static Stream<String> near(String name, Stream<String> choices) {
    return Spelling.near(name, choices, (name.length() + 1) / 4, PandasNames::plain)
        .filter(choice -> !choice.equals(name) && !choice.contains("$"));
  }

  static Optional<String> question(Stream<String> near) {
    return near.findFirst().map(choice -> "Did you mean " + choice + "?");
  }

  /** Notes what the code itself declares, which is not in the scope yet. */
  void read(AnalyzedCode analysis) {
    for (TreePath path : analysis.paths()) {
      Tree tree = path.getLeaf();
      if (tree instanceof VariableTree variable) {
        variables.add(variable.getName().toString());
      } else if (tree instanceof MethodTree method) {
        methods.add(method.getName().toString());
      } else if (tree instanceof ClassTree type) {
        types.add(type.getSimpleName().toString());
      }
    }
  }

  /**
   * The hint for a name.
   *
   * @param kind what javac took it for: a method, a class, or else a variable or a package
   */
  Optional<String> of(String kind, String name) {
    if (kind.equals("method")) {
      return question(
          near(name, names(methods, Binding.Method.class, imported.statics(Class::getMethods))));
    }
    boolean capital = Character.isUpperCase(name.charAt(0));
    if (kind.equals("class")) {
      return (capital ? missingImport(name) : Optional.<String>empty()).or(() -> nearType(name));
    }
    Optional<String> variable =
        question(
            near(name, names(variables, Binding.Held.class, imported.statics(Class::getFields))));
    // Before a dot, javac cannot tell a class from a variable.
    return capital
        ? missingImport(name).or(() -> variable).or(() -> nearType(name))
        : variable.or(() -> nearType(name).filter(hint -> kind.equals("package")));
  }

  private Stream<String> names(
      List<String> own, Class<? extends Binding> kind, Stream<Member> statics) {
    return Stream.of(own.stream(), scope.all(kind).map(Binding::name), statics.map(Member::getName))
        .flatMap(names -> names);
  }

  private Optional<String> nearType(String name) {
    List<String> declared = new ArrayList<>(types);
    scope
        .all(Binding.class)
        .filter(binding -> binding.key().equals(Binding.typeKey(binding.name())))
        .forEach(binding -> declared.add(binding.name()));
    return question(
        near(name, Stream.concat(declared.stream(), imported.typeNames()))
            .filter(choice -> declared.contains(choice) || imported.type(choice).isPresent()));
  }

  private Optional<String> missingImport(String name) {
    return Optional.of(imported.importable(name))
        .filter(found -> !found.isEmpty())
        .map(found -> "It may need " + imports(found.stream()));
  }

  static String imports(Stream<String> classes) {
    return classes.map(one -> "import " + one + ";").collect(Collectors.joining(" or "));
  }
}
