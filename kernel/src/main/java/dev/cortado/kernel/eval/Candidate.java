package dev.cortado.kernel.eval;

import dev.cortado.kernel.link.ClassNames;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.StringJoiner;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.ArrayType;
import javax.lang.model.type.ExecutableType;
import javax.lang.model.type.TypeMirror;

/**
 * Something that a name could stand for.
 *
 * @param kind as in {@link Completion}
 * @param parameters for a method or a constructor, as in {@code (String name, int count)}
 * @param type a variable's type, a method's result, or a class's full name
 * @param owner the binary name of the class whose source declares it, or empty
 */
record Candidate(String name, String kind, String parameters, String type, String owner) {
  static final String FUNCTION = "function";
  static final String INSTANCE = "instance";
  static final String CLASS = "class";

  static Candidate word(String name, String kind) {
    return new Candidate(name, kind, "", "", "");
  }

  /** An element, with the type that it has where it is used. */
  static Candidate of(AnalyzedCode analysis, Element element, TypeMirror type) {
    String name = element.getSimpleName().toString();
    Element outermost = element;
    while (outermost.getEnclosingElement() instanceof TypeElement outer) {
      outermost = outer;
    }
    String owner =
        outermost instanceof TypeElement top
            ? analysis.elements().getBinaryName(top).toString()
            : "";
    if (element instanceof TypeElement declared) {
      String what = declared.getKind().name().toLowerCase(Locale.ROOT).replace("_type", "");
      return new Candidate(name, CLASS, "", what + " " + ClassNames.hide(type.toString()), owner);
    }
    if (element instanceof ExecutableElement method && type instanceof ExecutableType called) {
      boolean creates = method.getKind() == ElementKind.CONSTRUCTOR;
      return new Candidate(
          creates
              ? Objects.requireNonNull(method.getEnclosingElement()).getSimpleName().toString()
              : name,
          FUNCTION,
          parameters(method, called.getParameterTypes()),
          creates ? "" : AnalyzedCode.simplify(called.getReturnType()).replace(",", ", "),
          owner);
    }
    return new Candidate(name, INSTANCE, "", AnalyzedCode.simplify(type).replace(",", ", "), owner);
  }

  /** As it would be declared. */
  String declaration() {
    return kind.equals(CLASS) ? type : (type + " " + name + parameters).strip();
  }

  private static String parameters(ExecutableElement method, List<? extends TypeMirror> types) {
    StringJoiner list = new StringJoiner(", ", "(", ")");
    for (int i = 0; i < types.size(); i++) {
      String type =
          method.isVarArgs() && i == types.size() - 1 && types.get(i) instanceof ArrayType array
              ? array.getComponentType() + "..."
              : types.get(i).toString();
      String name = method.getParameters().get(i).getSimpleName().toString();
      // javac makes up names where a class file has none.
      list.add(
          AnalyzedCode.simplify(type).replace(",", ", ")
              + (name.matches("arg\\d+|.*\\$.*") ? "" : " " + name));
    }
    return list.toString();
  }
}
