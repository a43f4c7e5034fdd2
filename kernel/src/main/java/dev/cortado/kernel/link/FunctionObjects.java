package dev.cortado.kernel.link;

import dev.cortado.kernel.closure.CapturedVariables;
import dev.cortado.kernel.closure.SerializedRecord;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.util.List;
import java.util.Set;
import org.objectweb.asm.ConstantDynamic;
import org.objectweb.asm.Handle;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldNode;
import org.objectweb.asm.tree.MethodNode;

/** Makes the objects of a cell's class take the variables they read along when serialized. */
final class FunctionObjects {
  private static final String CAPTURES = Type.getDescriptor(CapturedVariables.class);
  private static final String FIELD = "$captures";
  private static final String SERIALIZABLE = "java/io/Serializable";
  private static final String RECORD = "java/lang/Record";
  private static final Set<String> PLAIN = Set.of(Bytecode.OBJECT, RECORD, SERIALIZABLE);
  private static final Handle CAPTURES_OF =
      new Handle(
          Opcodes.H_INVOKESTATIC,
          Type.getInternalName(CapturedVariables.class),
          "of",
          MethodType.methodType(
                  CapturedVariables.class, MethodHandles.Lookup.class, String.class, Class.class)
              .toMethodDescriptorString(),
          false);

  private FunctionObjects() {}

  static ConstantDynamic captures(String method) {
    return new ConstantDynamic(method, CAPTURES, CAPTURES_OF);
  }

  static void rewrite(ClassNode node) {
    if ((node.access & (Opcodes.ACC_INTERFACE | Opcodes.ACC_ENUM)) != 0) {
      return;
    }
    node.fields.stream()
        .filter(FunctionObjects::isStaticState)
        .forEach(field -> field.access &= ~Opcodes.ACC_FINAL);
    boolean isRecord = node.superName.equals(RECORD);
    if (isRecord && !node.interfaces.contains(SERIALIZABLE)) {
      node.interfaces.add(SERIALIZABLE);
      node.signature = node.signature == null ? null : node.signature + "L" + SERIALIZABLE + ";";
    }
    // Spark can call only what it has a supertype for. Plain data is reached from a lambda.
    if (PLAIN.contains(node.superName) && PLAIN.containsAll(node.interfaces)) {
      return;
    }
    if (!isRecord) {
      addField(node);
    } else if (node.methods.stream().noneMatch(method -> method.name.equals("writeReplace"))) {
      addWriteReplace(node);
    }
  }

  /** Whether a static field may hold another value on the driver than a fresh class would. */
  private static boolean isStaticState(FieldNode field) {
    String type = field.desc;
    return (field.access & (Opcodes.ACC_STATIC | Opcodes.ACC_SYNTHETIC)) == Opcodes.ACC_STATIC
        && field.value == null
        && (!type.startsWith("L")
            || type.equals("Ljava/lang/String;")
            || type.matches("Ljava/util/.*(List|Set|Map|Collection|Queue|Deque);"));
  }

  private static void addField(ClassNode node) {
    node.visitField(Opcodes.ACC_PRIVATE | Opcodes.ACC_SYNTHETIC, FIELD, CAPTURES, null, null);
    for (MethodNode method : List.copyOf(node.methods)) {
      if (method.name.equals("<init>")) {
        MethodNode code = new MethodNode();
        code.visitVarInsn(Opcodes.ALOAD, 0);
        code.visitLdcInsn(captures(CapturedVariables.INSTANCES));
        code.visitFieldInsn(Opcodes.PUTFIELD, node.name, FIELD, CAPTURES);
        method.instructions.insert(code.instructions);
      }
    }
  }

  private static void addWriteReplace(ClassNode node) {
    int access = Opcodes.ACC_PRIVATE | Opcodes.ACC_SYNTHETIC;
    MethodVisitor code =
        node.visitMethod(access, "writeReplace", "()Ljava/lang/Object;", null, null);
    code.visitVarInsn(Opcodes.ALOAD, 0);
    code.visitLdcInsn(captures(CapturedVariables.INSTANCES));
    String pack = "(Ljava/lang/Object;" + CAPTURES + ")Ljava/lang/Object;";
    code.visitMethodInsn(
        Opcodes.INVOKESTATIC, Type.getInternalName(SerializedRecord.class), "of", pack, false);
    code.visitInsn(Opcodes.ARETURN);
  }
}
