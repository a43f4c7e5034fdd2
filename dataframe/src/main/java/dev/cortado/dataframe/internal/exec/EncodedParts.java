package dev.cortado.dataframe.internal.exec;

import static scala.jdk.javaapi.CollectionConverters.asJava;
import static scala.jdk.javaapi.CollectionConverters.asScala;

import dev.cortado.dataframe.internal.base.FastPath;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.util.Collections;
import java.util.Iterator;
import org.apache.spark.InterruptibleIterator;
import org.apache.spark.Partition;
import org.apache.spark.TaskContext;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.executor.DataReadMethod;
import org.apache.spark.rdd.RDD;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.classic.SparkSession;
import org.apache.spark.sql.execution.SQLExecution;
import org.apache.spark.storage.BlockId;
import org.apache.spark.storage.BlockManager;
import org.apache.spark.storage.BlockResult;
import org.apache.spark.storage.RDDBlockId;
import org.apache.spark.storage.StorageLevel;
import org.jspecify.annotations.Nullable;
import scala.Option;
import scala.reflect.ClassTag;

/**
 * Encodes a query's rows on every core, and hands the driver the bytes in order. Tasks leave their
 * parts on their executor's disk, and the driver fetches those as Spark's blocks, so it needs no
 * shared folder. The calling thread owns an instance.
 */
public final class EncodedParts implements AutoCloseable {
  /** Up to this many rows, encoding on the driver is quicker than a round trip through blocks. */
  private static final int MOST_ROWS_ON_DRIVER = 10_000;

  private static final ClassTag<byte[]> BYTES = ClassTag.apply(byte[].class);

  /** Runs in tasks. */
  public interface Encoder extends Serializable {
    /** Takes at least one row, and no more than make a few megabytes. The iterator reuses rows. */
    byte[] nextPart(Iterator<InternalRow> rows) throws IOException;
  }

  /** Runs on the calling thread. */
  public interface Sink {
    void accept(byte[] part) throws IOException;
  }

  private @Nullable RDD<byte[]> stored;

  private EncodedParts() {}

  /** Whether the table is too small to gain from tasks, or those are turned off. Runs nothing. */
  public static boolean suitsDriver(Dataset<?> table) {
    Query query = Query.of(table);
    return !FastPath.TASK_WRITERS.isOn(query.session())
        || query.isSmall()
        || query.hasAtMost(MOST_ROWS_ON_DRIVER);
  }

  /** Runs the query. At most one partition's parts are in the driver's memory at a time. */
  public static void forEach(Dataset<?> table, Encoder encoder, Sink sink) throws IOException {
    if (suitsDriver(table)) {
      drain(parts(QueryExecutor.iterateInternal(table), encoder), sink);
      return;
    }
    try (EncodedParts parts = new EncodedParts()) {
      Query query = Query.of(table);
      RDD<byte[]> all = QueryExecutor.withRdd(query, rows -> parts.store(rows, encoder));
      for (Partition partition : all.partitions()) {
        fetch(query.session(), all, partition.index(), sink);
      }
    }
  }

  @Override
  public void close() {
    // With an interrupt pending, Spark would not send the request.
    boolean interrupted = Thread.interrupted();
    try {
      if (stored != null) {
        stored.unpersist(false);
      }
    } finally {
      if (interrupted) {
        Thread.currentThread().interrupt();
      }
    }
  }

  private RDD<byte[]> store(RDD<InternalRow> rows, Encoder encoder) {
    RDD<byte[]> parts = new PartsRdd(rows, encoder).persist(StorageLevel.DISK_ONLY());
    stored = parts;
    parts.toJavaRDD().foreachPartition(unread -> {});
    return parts;
  }

  private static void fetch(SparkSession session, RDD<byte[]> parts, int partition, Sink sink)
      throws IOException {
    BlockManager blocks = parts.context().env().blockManager();
    BlockId id = new RDDBlockId(parts.id(), partition);
    Option<BlockResult> found = blocks.get(id, BYTES);
    if (found.isEmpty()) {
      // Its executor was lost. The new task must see the settings that the others saw.
      JavaRDD<Object> again =
          parts.toJavaRDD().mapPartitions(unread -> Collections.emptyIterator());
      SQLExecution.withSQLConfPropagated(
          session, () -> again.collectPartitions(new int[] {partition}));
      found = blocks.get(id, BYTES);
    }
    if (found.isEmpty()) {
      throw new IOException("the executors that held its rows were lost");
    }
    BlockResult block = found.get();
    try {
      drain(asJava(block.data().map(byte[].class::cast)), sink);
    } catch (Throwable e) {
      // A local block is locked until its end is reached, and could never be removed.
      if (!block.readMethod().equals(DataReadMethod.Network())) {
        blocks.releaseLock(id, Option.empty());
      }
      throw e;
    }
  }

  private static void drain(Iterator<byte[]> parts, Sink sink) throws IOException {
    while (parts.hasNext()) {
      if (Thread.currentThread().isInterrupted()) {
        throw new InterruptedIOException();
      }
      sink.accept(parts.next());
    }
  }

  private static Iterator<byte[]> parts(Iterator<InternalRow> rows, Encoder encoder) {
    return new Iterator<>() {
      @Override
      public boolean hasNext() {
        return rows.hasNext();
      }

      @Override
      public byte[] next() {
        try {
          return encoder.nextPart(rows);
        } catch (IOException e) {
          throw new UncheckedIOException(e);
        }
      }
    };
  }

  /** Its class tag has Spark choose a serializer that holds on to no earlier part. */
  @SuppressWarnings({"unchecked", "rawtypes"}) // As Scala's signatures look from Java.
  private static final class PartsRdd extends RDD<byte[]> {
    private final RDD<InternalRow> rows;
    private final Encoder encoder;

    PartsRdd(RDD<InternalRow> rows, Encoder encoder) {
      super(rows, BYTES);
      this.rows = rows;
      this.encoder = encoder;
    }

    @Override
    public Partition[] getPartitions() {
      return rows.partitions();
    }

    @Override
    public scala.collection.Iterator<byte[]> compute(Partition partition, TaskContext context) {
      return new InterruptibleIterator<>(
          context, asScala(parts(asJava(rows.iterator(partition, context)), encoder)));
    }
  }
}
