package dev.cortado.dataframe.internal.udf;

import dev.cortado.dataframe.internal.closure.Members;
import java.io.IOException;
import java.lang.invoke.SerializedLambda;
import java.lang.reflect.Executable;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Type;
import java.lang.reflect.TypeVariable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.analysis.AnalyzerException;

/**
 * Recovers the type arguments that erasure took from a lambda, so that one which returns a List
 * gives an array of the right elements. Fields and methods keep their generic types, so these
 * follow from what the lambda's code calls. The lambda itself is never run.
 */
final class Inference {
  private final Members members;

  private Inference(ClassLoader loader) {
    members = new Members(loader);
  }

  /** The signature with as much filled in as the code tells. */
  static Signature refine(Signature erased, SerializedLambda lambda, ClassLoader loader) {
    List<TypeTerm> parameters =
        erased.parameters().stream().map(type -> TypeTerm.of(type.raw())).toList();
    List<TypeTerm> arguments = new ArrayList<>();
    for (int i = 0; i < lambda.getCapturedArgCount(); i++) {
      arguments.add(TypeTerm.unknown());
    }
    arguments.addAll(parameters);
    Handle target =
        new Handle(
            lambda.getImplMethodKind(),
            lambda.getImplClass(),
            lambda.getImplMethodName(),
            lambda.getImplMethodSignature(),
            /* isInterface= */ false);
    Class<?> declared = erased.result().raw();
    TypeTerm result = JavaType.isGeneral(declared) ? TypeTerm.unknown() : TypeTerm.of(declared);
    result.accept(new Inference(loader).call(target, arguments));
    List<JavaType> refined = new ArrayList<>();
    for (int i = 0; i < parameters.size(); i++) {
      refined.add(better(erased.parameters().get(i), parameters.get(i)));
    }
    boolean vague = erased.result().isVague();
    return new Signature(refined, vague ? result.toJavaType() : erased.result());
  }

  Members members() {
    return members;
  }

  /** The result of a call through a method reference. */
  TypeTerm call(Handle target, List<TypeTerm> arguments) {
    if (target.getTag() != Opcodes.H_NEWINVOKESPECIAL) {
      return call(target.getOwner(), target.getName(), target.getDesc(), arguments);
    }
    List<TypeTerm> withReceiver = new ArrayList<>(arguments);
    withReceiver.add(0, TypeTerm.of(members.type(target.getOwner())));
    call(target.getOwner(), target.getName(), target.getDesc(), withReceiver);
    return withReceiver.get(0);
  }

  /** The result of a call. The arguments, a receiver first, learn from it too. */
  TypeTerm call(String owner, String name, String descriptor, List<TypeTerm> arguments) {
    Executable callee = members.executable(owner, name, descriptor).orElse(null);
    if (callee == null) {
      return TypeTerm.unknown();
    }
    Map<Type, TypeTerm> scope = new HashMap<>();
    int first = Modifier.isStatic(callee.getModifiers()) ? 0 : 1;
    if (first == 1) {
      TypeTerm.of(members.type(owner)).accept(arguments.get(0));
      scope = arguments.get(0).scopeOf(callee.getDeclaringClass());
    }
    Type[] parameters = callee.getGenericParameterTypes();
    for (int i = 0; i < parameters.length && first + i < arguments.size(); i++) {
      TypeTerm.of(parameters[i], scope).accept(arguments.get(first + i));
    }
    // Collectors tie a container to its elements by a bound, as in C extends Collection<T>.
    for (TypeVariable<?> variable : callee.getTypeParameters()) {
      JavaType bound = JavaType.of(variable.getBounds()[0]);
      if (bound.isSequence() || bound.isMap()) {
        TypeTerm.of(variable.getBounds()[0], scope).accept(TypeTerm.of(variable, scope));
      }
    }
    if (!(callee instanceof Method method)) {
      return TypeTerm.unknown();
    }
    // The body of a lambda is a synthetic method, which has no generic signature.
    TypeTerm declared = TypeTerm.of(method.getGenericReturnType(), scope);
    return method.isSynthetic() ? follow(method, arguments).orElse(declared) : declared;
  }

  private Optional<TypeTerm> follow(Method method, List<TypeTerm> arguments) {
    try {
      Optional<MethodNode> code = members.code(method);
      return code.isEmpty()
          ? Optional.empty()
          : Optional.of(new MethodTypes(this, code.get(), arguments).result());
    } catch (IOException | AnalyzerException e) {
      return Optional.empty(); // What stays unknown is reported if it matters.
    }
  }

  /** A parameter declared as Object takes any value, whatever the code does with it. */
  private static JavaType better(JavaType declared, TypeTerm inferred) {
    return declared.isVague() && !JavaType.isGeneral(declared.raw()) && !declared.raw().isArray()
        ? inferred.toJavaType()
        : declared;
  }
}
