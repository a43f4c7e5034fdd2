package dev.cortado.kernel.link;

import java.lang.invoke.CallSite;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.util.Arrays;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Handle;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.ClassNode;

/** The small steps that the rewrites share. */
final class Bytecode {
  static final String OBJECT = "java/lang/Object";

  private Bytecode() {}

  static ClassNode read(byte[] classFile) {
    ClassNode node = new ClassNode();
    new ClassReader(classFile).accept(node, 0);
    return node;
  }

  /** Stack map frames are kept as they are: computing them would load classes. */
  static byte[] write(ClassNode node) {
    ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_MAXS);
    node.accept(writer);
    return writer.toByteArray();
  }

  static ClassNode newClass(String name) {
    ClassNode node = new ClassNode();
    node.visit(Opcodes.V17, Opcodes.ACC_PUBLIC | Opcodes.ACC_SUPER, name, null, OBJECT, null);
    return node;
  }

  /** The method {@code link} of a class, which takes the constants after the usual three. */
  static Handle bootstrap(Class<?> owner, Class<?>... constants) {
    String descriptor =
        MethodType.methodType(
                CallSite.class, MethodHandles.Lookup.class, String.class, MethodType.class)
            .appendParameterTypes(Arrays.asList(constants))
            .toMethodDescriptorString();
    return new Handle(
        Opcodes.H_INVOKESTATIC, Type.getInternalName(owner), "link", descriptor, false);
  }

  static void box(MethodVisitor code, Type type) {
    if (type.getSort() < Type.ARRAY) {
      Type box = boxOf(type);
      String descriptor = Type.getMethodDescriptor(box, type);
      code.visitMethodInsn(
          Opcodes.INVOKESTATIC, box.getInternalName(), "valueOf", descriptor, false);
    }
  }

  /** Turns the Object on the stack into a value of the type. */
  static void unbox(MethodVisitor code, Type type) {
    if (type.getSort() < Type.ARRAY) {
      String box = boxOf(type).getInternalName();
      code.visitTypeInsn(Opcodes.CHECKCAST, box);
      code.visitMethodInsn(
          Opcodes.INVOKEVIRTUAL, box, type.getClassName() + "Value", "()" + type, false);
    } else {
      code.visitTypeInsn(Opcodes.CHECKCAST, type.getInternalName());
    }
  }

  private static Type boxOf(Type primitive) {
    return Type.getType(
        MethodType.fromMethodDescriptorString("()" + primitive, null).wrap().returnType());
  }
}
