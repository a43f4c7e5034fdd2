package dev.cortado.dataframe.internal.closure;

import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.analysis.Analyzer;
import org.objectweb.asm.tree.analysis.AnalyzerException;
import org.objectweb.asm.tree.analysis.BasicInterpreter;
import org.objectweb.asm.tree.analysis.BasicValue;
import org.objectweb.asm.tree.analysis.Frame;

/** An instruction that changes an object, which is the {@code depth}-th value on the stack. */
record Write(MethodNode method, AbstractInsnNode instruction, int depth) {
  /** Whether the method itself made that object, or is its constructor. */
  boolean isToNewObject() throws AnalyzerException {
    Frame<BasicValue> frame =
        new Analyzer<>(new NewObjects(method.name.equals("<init>")))
            .analyze("java/lang/Object", method)[method.instructions.indexOf(instruction)];
    return frame == null
        || NewObjects.NEW_OBJECT.equals(frame.getStack(frame.getStackSize() - depth));
  }

  private static final class NewObjects extends BasicInterpreter {
    static final BasicValue NEW_OBJECT = new BasicValue(Type.getObjectType("new"));

    private final boolean isConstructor;

    NewObjects(boolean isConstructor) {
      super(ASM9);
      this.isConstructor = isConstructor;
    }

    @Override
    public BasicValue newParameterValue(boolean hasThis, int local, Type type) {
      return isConstructor && local == 0 ? NEW_OBJECT : newValue(type);
    }

    @Override
    public BasicValue newOperation(AbstractInsnNode step) throws AnalyzerException {
      return step.getOpcode() == NEW ? NEW_OBJECT : super.newOperation(step);
    }

    @Override
    public BasicValue unaryOperation(AbstractInsnNode step, BasicValue value)
        throws AnalyzerException {
      boolean makesArray = step.getOpcode() == NEWARRAY || step.getOpcode() == ANEWARRAY;
      return makesArray ? NEW_OBJECT : super.unaryOperation(step, value);
    }
  }
}
