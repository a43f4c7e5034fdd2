package dev.cortado.kernel.link;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.IntUnaryOperator;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.LineNumberNode;
import org.objectweb.asm.tree.MethodNode;

/** Lifts the wrapper out of the class that JShell puts around it, under the name of a unit. */
public final class Unwrapping {
  private Unwrapping() {}

  /**
   * Gives the unit's classes, the unit's own first.
   *
   * @param compiled JShell's classes by internal name; some may be left from earlier snippets
   * @param lines gives the line to report for a line of the wrapper, whose first is 1
   */
  public static List<ClassNode> lift(
      Map<String, byte[]> compiled, String unit, String sourceName, IntUnaryOperator lines) {
    String wrapperName =
        compiled.keySet().stream()
            .filter(name -> name.endsWith("$" + ClassNames.WRAPPER))
            .findFirst()
            .orElseThrow();
    String host = wrapperName.substring(0, wrapperName.length() - ClassNames.WRAPPER.length() - 1);
    ClassNode wrapper = adopt(compiled.get(wrapperName), unit);
    List<ClassNode> classes = new ArrayList<>(List.of(wrapper));
    wrapper.superName = Bytecode.OBJECT;
    wrapper.nestHostClass = null;
    for (String member : Bytecode.read(Objects.requireNonNull(compiled.get(host))).nestMembers) {
      if (!member.equals(wrapperName)) {
        ClassNode nested = adopt(compiled.get(member), unit);
        classes.add(nested);
        wrapper.visitNestMember(nested.name);
      }
    }
    // The constructor stands on the wrapper's first line, below however many JShell has added.
    MethodNode constructor = wrapper.methods.remove(0);
    int added = lineNumbers(constructor).get(0).line - 1;
    for (ClassNode node : classes) {
      node.innerClasses.removeIf(inner -> inner.name.equals(unit));
      node.sourceFile = sourceName;
      for (MethodNode method : node.methods) {
        lineNumbers(method).forEach(number -> number.line = lines.applyAsInt(number.line - added));
      }
    }
    return classes;
  }

  /** The methods that the cell declared, in its order. */
  static List<MethodNode> declaredMethods(ClassNode wrapper) {
    return wrapper.methods.stream()
        .filter(method -> (method.access & Opcodes.ACC_PUBLIC) != 0)
        .filter(method -> !method.name.equals(ClassNames.ENTRY))
        .toList();
  }

  private static ClassNode adopt(byte @Nullable [] classFile, String unit) {
    byte[] adopted =
        ConstantPool.replace(
            Objects.requireNonNull(classFile), text -> ClassNames.adopt(text, unit));
    // ASM would drop the only sign that the code holds another class's constant, which may change.
    ClassNode node =
        new ClassNode(Opcodes.ASM9) {
          @Override
          public void accept(ClassVisitor visitor) {
            super.accept(visitor);
            if (visitor instanceof ClassWriter writer) {
              ConstantPool.classes(adopted).stream()
                  .filter(used -> !used.startsWith(ClassNames.PACKAGE + "/"))
                  .forEach(writer::newClass);
            }
          }
        };
    new ClassReader(adopted).accept(node, 0);
    return node;
  }

  private static List<LineNumberNode> lineNumbers(MethodNode method) {
    List<LineNumberNode> numbers = new ArrayList<>();
    for (AbstractInsnNode instruction : method.instructions) {
      if (instruction instanceof LineNumberNode number) {
        numbers.add(number);
      }
    }
    return numbers;
  }
}
