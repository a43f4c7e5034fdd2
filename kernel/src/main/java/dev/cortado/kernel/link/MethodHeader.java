package dev.cortado.kernel.link;

import java.util.List;
import java.util.Objects;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.MethodNode;

/** A notebook method without its body: all that the compiler and its callers see of it. */
public record MethodHeader(
    String name,
    String descriptor,
    String signature,
    int access,
    List<String> exceptions,
    List<String> parameterNames) {

  MethodHeader(MethodNode method) {
    this(
        method.name,
        method.desc,
        Objects.requireNonNullElse(method.signature, method.desc),
        method.access,
        List.copyOf(method.exceptions),
        method.parameters == null
            ? List.of()
            : method.parameters.stream().map(parameter -> parameter.name).toList());
  }

  /** What a new version must share with this one for compiled callers to use it. */
  public String key() {
    return name + descriptor + signature;
  }

  MethodNode declaration() {
    MethodNode method =
        new MethodNode(
            access | Opcodes.ACC_NATIVE,
            name,
            descriptor,
            signature,
            exceptions.toArray(String[]::new));
    parameterNames.forEach(parameter -> method.visitParameter(parameter, 0));
    return method;
  }
}
