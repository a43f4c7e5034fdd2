package dev.cortado.kernel.link;

import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.IincInsnNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.InsnNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.TypeInsnNode;
import org.objectweb.asm.tree.VarInsnNode;

/**
 * Finishes the method that holds a cell's statements, {@code $run(declared, show)}. In its source,
 * each new variable is a local followed by {@code declared.run()}, and the last statement is {@code
 * show.accept(value)}. That way one compilation infers every type and needs none beforehand.
 */
public final class Statements {
  private static final int DECLARED_PARAMETER = 0;
  private static final int SHOW_PARAMETER = 1;

  /** A new variable, with the descriptor that the compiler knows its local by. */
  public record Declared(Slot slot, String inferred) {}

  private Statements() {}

  /** Makes the locals that are followed by {@code declared.run()} live in their slots. */
  static void moveLocals(MethodNode entry, List<Declared> variables) {
    InsnList code = entry.instructions;
    Iterator<Declared> next = variables.iterator();
    Map<Integer, Declared> locals = new HashMap<>();
    for (AbstractInsnNode instruction : code.toArray()) {
      if (instruction instanceof VarInsnNode local) {
        Declared variable = locals.get(local.var);
        if (local.var == DECLARED_PARAMETER) {
          // The local keeps its first value, since the stack map frames say that it has one.
          VarInsnNode store = (VarInsnNode) previous(local);
          variable = next.next();
          locals.put(store.var, variable);
          boolean wide = Type.getType(variable.slot().descriptor()).getSize() == 2;
          code.insertBefore(store, new InsnNode(wide ? Opcodes.DUP2 : Opcodes.DUP));
          code.insert(store, variable.slot().field(Opcodes.PUTSTATIC));
        } else if (variable != null && local.getOpcode() >= Opcodes.ISTORE) {
          code.set(local, variable.slot().field(Opcodes.PUTSTATIC));
        } else if (variable != null) {
          if (!variable.inferred().equals(variable.slot().descriptor())) {
            String type = Type.getType(variable.inferred()).getInternalName();
            code.insert(local, new TypeInsnNode(Opcodes.CHECKCAST, type));
          }
          code.set(local, variable.slot().field(Opcodes.GETSTATIC));
        }
      } else if (instruction instanceof IincInsnNode step) {
        Declared variable = locals.get(step.var);
        if (variable != null) {
          code.insertBefore(step, variable.slot().field(Opcodes.GETSTATIC));
          code.insertBefore(step, new LdcInsnNode(step.incr));
          code.insertBefore(step, new InsnNode(Opcodes.IADD));
          code.set(step, variable.slot().field(Opcodes.PUTSTATIC));
        }
      }
    }
  }

  /**
   * Turns {@code call(); show.accept(null)} into {@code show.accept(call())}, unless the call is
   * void. Asking the compiler first would take another run of it.
   */
  static void showLastCall(MethodNode entry) {
    AbstractInsnNode show = entry.instructions.getLast();
    while (!(show instanceof VarInsnNode local && local.var == SHOW_PARAMETER)) {
      show = show.getPrevious();
    }
    AbstractInsnNode pop = previous(show);
    if (pop.getOpcode() == Opcodes.POP || pop.getOpcode() == Opcodes.POP2) {
      MethodNode boxing = new MethodNode();
      if (previous(pop) instanceof MethodInsnNode call) {
        Bytecode.box(boxing, Type.getReturnType(call.desc));
      }
      entry.instructions.insertBefore(pop, boxing.instructions);
      entry.instructions.remove(pop);
      entry.instructions.set(show.getNext(), new InsnNode(Opcodes.SWAP));
    }
  }

  private static AbstractInsnNode previous(AbstractInsnNode instruction) {
    AbstractInsnNode previous = instruction.getPrevious();
    while (previous.getOpcode() < 0) {
      previous = previous.getPrevious();
    }
    return previous;
  }
}
