package dev.cortado.dataframe.internal.engine.duckdb;

import static scala.jdk.javaapi.CollectionConverters.asScala;

import dev.cortado.dataframe.internal.catalyst.Catalyst;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.ref.Cleaner;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.LongStream;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.ipc.ArrowFileReader;
import org.apache.arrow.vector.ipc.ArrowFileWriter;
import org.apache.arrow.vector.ipc.ArrowReader;
import org.apache.arrow.vector.ipc.message.ArrowBlock;
import org.apache.commons.io.IOUtils;
import org.apache.spark.Dependency;
import org.apache.spark.InterruptibleIterator;
import org.apache.spark.Partition;
import org.apache.spark.SparkContext;
import org.apache.spark.TaskContext;
import org.apache.spark.rdd.RDD;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.util.ArrowUtils;
import org.apache.spark.util.TaskCompletionListener;
import scala.reflect.ClassTag;

/**
 * A query's whole result, as Arrow's batches in a scratch file, which goes when this does. So a
 * failure comes before any row is used, and a partition has the same rows each time it is read.
 */
public final class ResultRdd extends RDD<InternalRow> {
  private static final ClassTag<InternalRow> ROW = ClassTag.apply(InternalRow.class);

  /** A million rows. By bytes, the cuts would depend on which columns a query reads. */
  private static final int MOST_PARTITION_BATCHES = 64;

  private static final Cleaner CLEANER = Cleaner.create();

  /** Only the collector can tell which results are still wanted, and it does not see their size. */
  private static final long BYTES_BETWEEN_COLLECTIONS = 1L << 30;

  private static final AtomicLong WRITTEN = new AtomicLong();

  /** The batches from one up to another. */
  private record Part(int index, int from, int to) implements Partition {}

  private final File file;
  private final StructType schema;
  private final int batches;

  private ResultRdd(SparkContext context, File file, StructType schema, int batches) {
    super(context, Catalyst.<Dependency<?>>seq(List.of()), ROW);
    this.file = file;
    this.schema = schema;
    this.batches = batches;
  }

  public static ResultRdd of(SparkContext context, StructType schema, ArrowReader result)
      throws IOException {
    Path file = Files.createFile(Execution.scratchPath(context));
    ResultRdd rows = null;
    try {
      rows = new ResultRdd(context, file.toFile(), schema, write(result, file));
    } finally {
      if (rows == null) {
        Files.deleteIfExists(file);
      }
    }
    CLEANER.register(rows, file.toFile()::delete);
    if (WRITTEN.addAndGet(Files.size(file)) > BYTES_BETWEEN_COLLECTIONS) {
      WRITTEN.set(0);
      System.gc();
    }
    return rows;
  }

  private static int write(ArrowReader result, Path file) throws IOException {
    int batches = 0;
    try (FileChannel channel = FileChannel.open(file, StandardOpenOption.WRITE)) {
      ArrowFileWriter writer = new ArrowFileWriter(result.getVectorSchemaRoot(), null, channel);
      for (writer.start(); result.loadNextBatch(); batches++) {
        writer.writeBatch();
      }
      writer.end();
    }
    return batches;
  }

  @Override
  public Partition[] getPartitions() {
    // A whole number of rounds for the cores, so that none idles through the last.
    long cores = context().defaultParallelism();
    long count =
        Math.max(1, Math.min(batches, cores * (1 + batches / (cores * MOST_PARTITION_BATCHES))));
    return LongStream.range(0, count)
        .mapToObj(
            i -> new Part((int) i, (int) (batches * i / count), (int) (batches * (i + 1) / count)))
        .toArray(Partition[]::new);
  }

  @Override
  public scala.collection.Iterator<InternalRow> compute(Partition partition, TaskContext task) {
    Part part = (Part) partition;
    try {
      ArrowFileReader reader =
          new ArrowFileReader(FileChannel.open(file.toPath()), ArrowUtils.rootAllocator());
      task.addTaskCompletionListener(
          (TaskCompletionListener) done -> IOUtils.closeQuietly((java.io.Closeable) reader::close));
      Rows rows = new Rows(schema);
      List<ArrowBlock> blocks = reader.getRecordBlocks().subList(part.from, part.to);
      return new InterruptibleIterator<>(
          task, asScala(blocks.iterator()).flatMap(block -> rows.of(load(reader, block))));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static VectorSchemaRoot load(ArrowFileReader reader, ArrowBlock block) {
    try {
      reader.loadRecordBatch(block);
      return reader.getVectorSchemaRoot();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
