package dev.cortado.dataframe.internal.catalyst.prefix;

import static scala.jdk.javaapi.CollectionConverters.asJava;
import static scala.jdk.javaapi.CollectionConverters.asScala;

import java.util.List;
import org.apache.spark.Partition;
import org.apache.spark.TaskContext;
import org.apache.spark.rdd.RDD;
import org.apache.spark.sql.catalyst.InternalRow;
import scala.collection.Iterator;
import scala.reflect.ClassTag;

/** The second pass of some prefix scans, in which each partition knows what lies around it. */
public final class PrefixScanRdd extends RDD<InternalRow> {
  private static final ClassTag<InternalRow> ROW = ClassTag.apply(InternalRow.class);

  private final Blocks blocks;
  private final transient Part[] parts;

  /** A partition of the input, with digests of what lies around it. */
  private static final class Part implements Partition {

    private final Partition source;
    private final Object[][] before;
    private final Object[][][] after;

    Part(Partition source, Object[][] before, int digests) {
      this.source = source;
      this.before = before;
      this.after = new Object[digests][][];
    }

    @Override
    public int index() {
      return source.index();
    }
  }

  /** Takes, for each partition, what {@link Blocks#summarize} gave in the first pass. */
  public PrefixScanRdd(RDD<InternalRow> parent, Blocks blocks, List<List<Object[][]>> digests) {
    super(parent, ROW);
    this.blocks = blocks;
    parts = new Part[digests.size()];
    Object[][] before = blocks.nothing();
    for (int p = 0; p < parts.length; p++) {
      parts[p] = new Part(parent.partitions()[p], before, digests.get(p).size());
      for (Object[][] digest : digests.get(p)) {
        before = blocks.combine(before, digest);
      }
    }
    Object[][] after = blocks.nothing();
    for (int p = parts.length - 1; p >= 0; p--) {
      after = blocks.fillAfter(parts[p].after, digests.get(p), after);
    }
  }

  @Override
  public Partition[] getPartitions() {
    return parts;
  }

  @Override
  public Iterator<InternalRow> compute(Partition partition, TaskContext context) {
    Part part = (Part) partition;
    Iterator<InternalRow> rows = firstParent(ROW).iterator(part.source, context);
    return asScala(blocks.apply(asJava(rows), part.before, part.after));
  }
}
