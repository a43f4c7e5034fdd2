package dev.cortado.dataframe.internal.udf;

import java.io.IOException;
import java.io.InputStream;
import java.lang.invoke.CallSite;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.commons.lang3.ClassUtils;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.MethodNode;

/** Finds the classes, fields and methods that bytecode names. */
record Members(ClassLoader loader) {
  Class<?> type(Type type) {
    return MethodType.fromMethodDescriptorString("()" + type.getDescriptor(), loader).returnType();
  }

  Class<?> type(String internalName) {
    return type(Type.getObjectType(internalName));
  }

  Optional<Field> field(String owner, String name) {
    return lineage(type(owner))
        .flatMap(type -> Arrays.stream(type.getDeclaredFields()))
        .filter(field -> field.getName().equals(name))
        .findFirst();
  }

  /** The method or constructor as it was declared, which a bridge method is not. */
  Optional<? extends Executable> executable(String owner, String name, String descriptor) {
    if (name.equals("<init>")) {
      return Arrays.stream(type(owner).getDeclaredConstructors())
          .filter(constructor -> Type.getConstructorDescriptor(constructor).equals(descriptor))
          .findFirst();
    }
    return lineage(type(owner))
        .flatMap(type -> Arrays.stream(type.getDeclaredMethods()))
        .filter(method -> method.getName().equals(name) && !method.isBridge())
        .filter(method -> Type.getMethodDescriptor(method).equals(descriptor))
        .findFirst();
  }

  /** The method that a lambda of this interface implements. */
  static Optional<Method> functionalMethod(Class<?> type, String name) {
    return Arrays.stream(type.getMethods())
        .filter(method -> method.getName().equals(name))
        .filter(method -> Modifier.isAbstract(method.getModifiers()))
        .findFirst();
  }

  /**
   * The static method that a call site leads to. A notebook calls its methods through such sites,
   * so that they can be edited; those of the JDK lead to no declared method.
   */
  Optional<Handle> linked(Class<?> caller, InvokeDynamicInsnNode site) {
    Handle bootstrap = site.bsm;
    if (bootstrap.getOwner().startsWith("java/")) {
      return Optional.empty();
    }
    try {
      List<Object> arguments = new ArrayList<>();
      arguments.add(MethodHandles.privateLookupIn(caller, MethodHandles.lookup()));
      arguments.add(site.name);
      arguments.add(MethodType.fromMethodDescriptorString(site.desc, loader));
      arguments.addAll(List.of(site.bsmArgs));
      Method link =
          (Method)
              executable(bootstrap.getOwner(), bootstrap.getName(), bootstrap.getDesc())
                  .orElseThrow();
      CallSite linked = (CallSite) link.invoke(null, arguments.toArray());
      Method target = MethodHandles.reflectAs(Method.class, linked.getTarget());
      String owner = Type.getInternalName(target.getDeclaringClass());
      return Optional.of(
          new Handle(
              Opcodes.H_INVOKESTATIC,
              owner,
              target.getName(),
              site.desc,
              /* isInterface= */ false));
    } catch (ReflectiveOperationException | IllegalArgumentException e) {
      return Optional.empty(); // Not a site of that kind.
    }
  }

  Optional<MethodNode> code(Method method) throws IOException {
    String file = Type.getInternalName(method.getDeclaringClass()) + ".class";
    try (InputStream bytes = loader.getResourceAsStream(file)) {
      if (bytes == null) {
        return Optional.empty();
      }
      ClassNode type = new ClassNode();
      new ClassReader(bytes).accept(type, ClassReader.SKIP_DEBUG);
      String descriptor = Type.getMethodDescriptor(method);
      return type.methods.stream()
          .filter(code -> code.name.equals(method.getName()) && code.desc.equals(descriptor))
          .findFirst();
    }
  }

  private static Stream<Class<?>> lineage(Class<?> type) {
    List<Class<?>> all = new ArrayList<>(List.of(type));
    all.addAll(ClassUtils.getAllSuperclasses(type));
    all.addAll(ClassUtils.getAllInterfaces(type));
    return all.stream();
  }
}
