package dev.cortado.dataframe.internal.udf;

import dev.cortado.dataframe.internal.closure.Members;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.InsnNode;
import org.objectweb.asm.tree.IntInsnNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.TypeInsnNode;
import org.objectweb.asm.tree.analysis.Analyzer;
import org.objectweb.asm.tree.analysis.AnalyzerException;
import org.objectweb.asm.tree.analysis.Frame;
import org.objectweb.asm.tree.analysis.SourceInterpreter;
import org.objectweb.asm.tree.analysis.SourceValue;

/** Works out the generic type of every object in one method's code, for {@link Inference}. */
final class MethodTypes {
  private final Inference inference;
  private final Members members;
  private final MethodNode code;
  private final List<TypeTerm> arguments;

  /** The type of what each instruction makes. A loop may use it before it is worked out. */
  private final Map<AbstractInsnNode, TypeTerm> made = new HashMap<>();

  MethodTypes(Inference inference, MethodNode code, List<TypeTerm> arguments) {
    this.inference = inference;
    this.members = inference.members();
    this.code = code;
    this.arguments = arguments;
  }

  TypeTerm result() throws AnalyzerException {
    Frame<SourceValue>[] frames = new Analyzer<>(new Origins()).analyze("Lambda", code);
    TypeTerm result = TypeTerm.unknown();
    for (int i = 0; i < frames.length; i++) {
      AbstractInsnNode instruction = code.instructions.get(i);
      if (frames[i] != null && instruction.getOpcode() == Opcodes.ARETURN) {
        result.accept(operands(frames[i], 1).get(0));
      } else if (frames[i] != null) {
        madeBy(instruction).accept(typeOf(instruction, frames[i]));
      }
    }
    return result;
  }

  private TypeTerm typeOf(AbstractInsnNode instruction, Frame<SourceValue> frame) {
    if (instruction instanceof MethodInsnNode call) {
      int count =
          Type.getArgumentCount(call.desc) + (call.getOpcode() == Opcodes.INVOKESTATIC ? 0 : 1);
      return inference.call(call.owner, call.name, call.desc, operands(frame, count));
    }
    if (instruction instanceof InvokeDynamicInsnNode site) {
      return dynamic(site, operands(frame, Type.getArgumentCount(site.desc)));
    }
    if (instruction instanceof FieldInsnNode access) {
      return field(access, frame);
    }
    if (instruction instanceof LdcInsnNode constant && constant.cst instanceof String) {
      return TypeTerm.of(String.class);
    }
    if (instruction instanceof TypeInsnNode typed && typed.getOpcode() != Opcodes.INSTANCEOF) {
      TypeTerm type = TypeTerm.of(members.type(typed.desc));
      if (typed.getOpcode() == Opcodes.CHECKCAST) {
        type.accept(operands(frame, 1).get(0));
      }
      return typed.getOpcode() == Opcodes.ANEWARRAY ? type.array() : type;
    }
    if (instruction instanceof IntInsnNode array && array.getOpcode() == Opcodes.NEWARRAY) {
      return TypeTerm.of(members.type("[" + "ZCFDBSIJ".charAt(array.operand - Opcodes.T_BOOLEAN)));
    }
    TypeTerm element = TypeTerm.unknown();
    if (instruction.getOpcode() == Opcodes.AALOAD) {
      element.array().accept(operands(frame, 2).get(0));
    } else if (instruction.getOpcode() == Opcodes.AASTORE) {
      List<TypeTerm> operands = operands(frame, 3);
      operands.get(0).accept(operands.get(2).array());
    }
    return element;
  }

  private TypeTerm field(FieldInsnNode access, Frame<SourceValue> frame) {
    return members
        .field(access.owner, access.name)
        .map(
            field -> {
              boolean ofObject = access.getOpcode() == Opcodes.GETFIELD;
              TypeTerm holder = ofObject ? operands(frame, 1).get(0) : TypeTerm.unknown();
              return TypeTerm.of(field.getGenericType(), holder.scopeOf(field.getDeclaringClass()));
            })
        .orElseGet(TypeTerm::unknown);
  }

  /** A concatenation, a call of a notebook's method, or a lambda within the lambda. */
  private TypeTerm dynamic(InvokeDynamicInsnNode site, List<TypeTerm> captured) {
    Class<?> type = members.type(Type.getReturnType(site.desc));
    TypeTerm term = TypeTerm.of(type);
    if (!site.bsm.getOwner().endsWith("/LambdaMetafactory")) {
      return members.linked(site).map(target -> inference.call(target, captured)).orElse(term);
    }
    Method method = Members.functionalMethod(type, site.name).orElseThrow();
    var scope = term.scopeOf(method.getDeclaringClass());
    Type erased = (Type) site.bsmArgs[2];
    List<TypeTerm> passed = new ArrayList<>(captured);
    for (int i = 0; i < method.getParameterCount(); i++) {
      TypeTerm parameter = TypeTerm.of(members.type(erased.getArgumentTypes()[i]));
      TypeTerm.of(method.getGenericParameterTypes()[i], scope).accept(parameter);
      passed.add(parameter);
    }
    TypeTerm result = TypeTerm.of(members.type(erased.getReturnType()));
    result.accept(inference.call((Handle) site.bsmArgs[1], passed));
    TypeTerm.of(method.getGenericReturnType(), scope).accept(result);
    return term;
  }

  /** The types of the top values of the stack, the deepest first. */
  private List<TypeTerm> operands(Frame<SourceValue> frame, int count) {
    TypeTerm[] operands = new TypeTerm[count];
    Arrays.setAll(
        operands,
        i -> {
          TypeTerm joined = TypeTerm.unknown();
          SourceValue value = frame.getStack(frame.getStackSize() - count + i);
          value.insns.forEach(origin -> joined.accept(madeBy(origin)));
          return joined;
        });
    return List.of(operands);
  }

  private TypeTerm madeBy(AbstractInsnNode instruction) {
    return made.computeIfAbsent(instruction, unseen -> TypeTerm.unknown());
  }

  /** Traces each value, through variables, to the instructions that can have made it. */
  private final class Origins extends SourceInterpreter {
    private int parameters;

    Origins() {
      super(Opcodes.ASM9);
    }

    @Override
    public SourceValue newParameterValue(boolean ofInstance, int local, Type type) {
      AbstractInsnNode marker = new InsnNode(Opcodes.NOP);
      made.put(marker, arguments.get(parameters++));
      return new SourceValue(type.getSize(), marker);
    }

    @Override
    public SourceValue copyOperation(AbstractInsnNode instruction, SourceValue value) {
      return value;
    }
  }
}
