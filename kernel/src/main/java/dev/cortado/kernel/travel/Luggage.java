package dev.cortado.kernel.travel;

import java.io.IOException;
import java.io.InvalidObjectException;
import java.io.NotSerializableException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.OutputStream;
import java.io.Serializable;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.SerializedLambda;
import java.lang.reflect.Field;
import java.util.List;
import java.util.Map;
import org.apache.spark.SparkContext;
import org.apache.spark.TaskContext;
import org.apache.spark.api.java.JavaRDDLike;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.rdd.RDD;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.SparkSession;
import org.jspecify.annotations.Nullable;

/**
 * Travels inside every lambda and function object of a cell. When Spark serializes it for a job, it
 * packs the variables and method versions that its code needs, as they are at that moment; in a
 * task it unpacks them. Immutable.
 */
public final class Luggage implements Serializable {
  /** In place of a method's name: whatever can be called on an object of the class. */
  public static final String INSTANCES = "$instances";

  private static final long serialVersionUID = 1L;
  private static final Home.Needs NOTHING =
      new Home.Needs(List.of(), List.of(), Map.of(), List.of());

  private final Class<?> owner;
  private final String method;

  private Luggage(Class<?> owner, String method) {
    this.owner = owner;
    this.method = method;
  }

  /** The bootstrap method of the constant that cell code loads its luggage from. */
  public static Luggage of(MethodHandles.Lookup caller, String method, Class<?> type) {
    return new Luggage(caller.lookupClass(), method);
  }

  private void writeObject(ObjectOutputStream out) throws IOException {
    out.defaultWriteObject();
    Home.Needs needs =
        owner.getClassLoader() instanceof Home home && TaskContext.get() == null && sparkIsWriting()
            ? home.needs(owner, method)
            : NOTHING;
    if (!needs.driverOnly().isEmpty()) {
      throw onlyOnDriver(needs.driverOnly().get(0));
    }
    out.writeInt(needs.methods().size());
    for (Map.Entry<String, String> entry : needs.methods().entrySet()) {
      out.writeUTF(entry.getKey());
      out.writeUTF(entry.getValue());
    }
    write(out, needs.variables());
    write(out, needs.statics().stream().filter(Luggage::canTravel).toList());
  }

  private void readObject(ObjectInputStream in) throws IOException, ClassNotFoundException {
    in.defaultReadObject();
    for (int left = in.readInt(); left > 0; left--) {
      MethodTable.define(owner.getClassLoader(), in.readUTF(), in.readUTF());
    }
    TaskContext task = TaskContext.get();
    read(in, task == null ? null : TaskValues.open(task));
    read(in, null);
  }

  private static void write(ObjectOutputStream out, List<Field> fields) throws IOException {
    out.writeInt(fields.size());
    for (Field field : fields) {
      Object value = valueOf(field);
      if (startsJobs(value)) {
        throw onlyOnDriver(field.getName());
      }
      out.writeObject(field.getDeclaringClass());
      out.writeUTF(field.getName());
      try {
        out.writeObject(value);
      } catch (NotSerializableException e) {
        throw new TravelError(
            "A Spark task uses the notebook variable `"
                + field.getName()
                + "`, which cannot be sent to executors: "
                + e.getMessage()
                + " is not Serializable. Make the object inside the task, or give the task only"
                + " the values it needs. A class of your own can implement Serializable.");
      }
    }
  }

  private void read(ObjectInputStream in, @Nullable TaskValues task)
      throws IOException, ClassNotFoundException {
    for (int left = in.readInt(); left > 0; left--) {
      Class<?> holder = (Class<?>) in.readObject();
      String name = in.readUTF();
      Object value = in.readObject();
      if (task != null) {
        task.arrived(holder, value);
      }
      // On an executor the field serves the threads that a task starts.
      if (!(owner.getClassLoader() instanceof Home) && !(value instanceof SerializedLambda)) {
        try {
          Field field = holder.getDeclaredField(name);
          field.setAccessible(true);
          field.set(null, value);
        } catch (ReflectiveOperationException e) {
          throw new InvalidObjectException(e.toString());
        }
      }
    }
  }

  /** A notebook that saves its own objects to a file should get only those. */
  private static boolean sparkIsWriting() {
    return StackWalker.getInstance()
        .walk(frames -> frames.anyMatch(at -> at.getClassName().startsWith("org.apache.spark.")));
  }

  /** A static field that cannot travel is the usual way to keep one object for each executor. */
  private static boolean canTravel(Field field) {
    Object value = valueOf(field);
    try (ObjectOutputStream trial = new Trial()) {
      trial.writeObject(value);
      return !startsJobs(value);
    } catch (IOException e) {
      return false;
    }
  }

  private static boolean startsJobs(@Nullable Object value) {
    return value instanceof Dataset
        || value instanceof SparkSession
        || value instanceof SparkContext
        || value instanceof JavaSparkContext
        || value instanceof RDD
        || value instanceof JavaRDDLike;
  }

  private static @Nullable Object valueOf(Field field) {
    try {
      return field.get(null);
    } catch (IllegalAccessException e) {
      throw new LinkageError(e.getMessage(), e);
    }
  }

  private static TravelError onlyOnDriver(String name) {
    return new TravelError(
        "A Spark task uses `"
            + name
            + "`, which works only in the notebook itself: a task cannot start jobs or show"
            + " output. Join the data, or collect what the task needs into a variable first.");
  }

  /** Serializes to nowhere. It leaves luggage out, which could lead back to the same field. */
  private static final class Trial extends ObjectOutputStream {
    Trial() throws IOException {
      super(OutputStream.nullOutputStream());
      enableReplaceObject(true);
    }

    @Override
    protected @Nullable Object replaceObject(Object object) {
      return object instanceof Luggage ? null : object;
    }
  }
}
