package dev.cortado.dataframe.internal.closure;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectStreamClass;
import java.io.Serializable;
import java.lang.invoke.MethodHandle;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.jspecify.annotations.Nullable;

/** A serialized function. Each task deserializes a copy of its own when it first calls it. */
final class Snapshot implements ScalaFunctions.Varargs {

  /** Stands in the bytes for one of the shared objects. */
  record Shared(int index) implements Serializable {}

  /** In a notebook, {@code scope} runs code with this copy's variables and methods. */
  private record Copy(MethodHandle function, Function<Supplier<?>, Object> scope) {}

  private final byte[] bytes;
  private final Serializable[] shared;
  private final int arity;
  final boolean isPure;
  private transient @Nullable Copy copy;

  Snapshot(byte[] bytes, Serializable[] shared, int arity, boolean isPure) {
    this.bytes = bytes;
    this.shared = shared;
    this.arity = arity;
    this.isPure = isPure;
  }

  @Override
  public @Nullable Object call(@Nullable Object... arguments) {
    Copy own = copy == null ? deserialize() : copy;
    return own.scope.apply(
        () -> {
          try {
            return (Object) own.function.invokeExact(arguments);
          } catch (Throwable e) {
            throw ExceptionUtils.asRuntimeException(e);
          }
        });
  }

  @SuppressWarnings("unchecked")
  private Copy deserialize() {
    try (Input in = new Input()) {
      MethodHandle function = ScalaFunctions.spread(in.readObject(), arity);
      Object scope = in.apply((Function<Supplier<?>, ?>) Supplier::get);
      copy = new Copy(function, (Function<Supplier<?>, Object>) scope);
      return copy;
    } catch (IOException | ReflectiveOperationException e) {
      throw new IllegalStateException("Cannot deserialize the lambda: " + e, e);
    }
  }

  /** The kernel's {@code CapturedVariables} offers it a scope, and fills the one it gets back. */
  private final class Input extends ObjectInputStream implements UnaryOperator<Object> {
    private @Nullable Object scope;

    Input() throws IOException {
      super(new ByteArrayInputStream(bytes));
      enableResolveObject(true);
    }

    @Override
    public Object apply(Object offered) {
      scope = scope == null ? offered : scope;
      return scope;
    }

    @Override
    protected Class<?> resolveClass(ObjectStreamClass unused) throws IOException {
      return (Class<?>) shared[readInt()];
    }

    @Override
    protected Class<?> resolveProxyClass(String[] unused) throws IOException {
      return (Class<?>) shared[readInt()];
    }

    @Override
    protected Object resolveObject(Object object) {
      return object instanceof Shared reference ? shared[reference.index()] : object;
    }
  }
}
