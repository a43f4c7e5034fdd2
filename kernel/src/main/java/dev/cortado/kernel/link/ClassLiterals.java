package dev.cortado.kernel.link;

import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;

/**
 * String literals that spell a renamed class. One that is looked up follows it; any other is data.
 */
final class ClassLiterals {
  static final List<String> LOOK_UPS =
      List.of("forName", "loadClass", "registerJava", "registerJavaUDAF", "format");

  private static final int STRING_TAG = 8;

  /** Room for the arguments that follow the name. */
  private static final int MOST_STEPS = 8;

  private ClassLiterals() {}

  /** Takes a class before and after all the texts of its constant pool were renamed. */
  static byte[] settle(byte[] before, byte[] after, UnaryOperator<String> change) {
    if (!hasAny(before, change)) {
      return after;
    }
    ClassNode original = read(before);
    ClassNode renamed = read(after);
    for (int m = 0; m < original.methods.size(); m++) {
      InsnList code = original.methods.get(m).instructions;
      for (int i = 0; i < code.size(); i++) {
        if (code.get(i) instanceof LdcInsnNode load && load.cst instanceof String text) {
          ((LdcInsnNode) renamed.methods.get(m).instructions.get(i)).cst =
              isLookedUp(load) ? Relocation.rename(text, true, change) : text;
        }
      }
    }
    ClassWriter writer = new ClassWriter(0);
    renamed.accept(writer);
    return writer.toByteArray();
  }

  private static boolean hasAny(byte[] classFile, UnaryOperator<String> change) {
    ClassReader reader = new ClassReader(classFile);
    char[] buffer = new char[reader.getMaxStringLength()];
    return IntStream.range(1, reader.getItemCount())
        .map(reader::getItem)
        .filter(at -> at > 0 && reader.readByte(at - 1) == STRING_TAG)
        .mapToObj(at -> reader.readUTF8(at, buffer))
        .anyMatch(text -> !Relocation.rename(text, true, change).equals(text));
  }

  /** Of the many methods named format, only Spark's takes a class, and as its one argument. */
  private static boolean isLookedUp(LdcInsnNode load) {
    int steps = 0;
    for (AbstractInsnNode next = load.getNext();
        next != null && steps < MOST_STEPS;
        next = next.getNext()) {
      if (next instanceof MethodInsnNode call && LOOK_UPS.contains(call.name)) {
        return !call.name.equals("format")
            || (steps == 0 && call.owner.startsWith("org/apache/spark/"));
      } else if (next instanceof LdcInsnNode other && other.cst instanceof String) {
        return false;
      }
      steps += next.getOpcode() < 0 ? 0 : 1;
    }
    return false;
  }

  private static ClassNode read(byte[] classFile) {
    ClassNode node = new ClassNode();
    new ClassReader(classFile).accept(node, 0);
    return node;
  }
}
