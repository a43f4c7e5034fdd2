package dev.cortado.dataframe.internal.catalyst.prefix;

import dev.cortado.dataframe.internal.model.PrefixScan;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.stream.IntStream;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.catalyst.expressions.JoinedRow;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DateType;
import org.apache.spark.sql.types.DoubleType;
import org.apache.spark.sql.types.LongType;
import org.apache.spark.sql.types.StringType;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/**
 * Runs several scans over one partition, a block of rows at a time.
 *
 * <p>A <i>digest</i> holds one summary for each scan.
 */
public final class Blocks implements Serializable {
  private static final int LEAST_ROWS = 4096;

  /** Keeps the summaries that reach the driver a small part of the column. */
  private static final int ROWS_PER_LOOKAHEAD = 64;

  /** Each block goes through all that it looks back on, so a long look needs long blocks. */
  private static final int LOOKBACK_PER_ROW = 16;

  /** A scan along column number {@code input}. */
  public record Request(PrefixScan scan, int input) {}

  private final PrefixScan[] scans;
  private final int[] inputs;
  private final DataType[] types;
  private final int lookahead;
  private final int size;

  public Blocks(StructType schema, List<Request> requests) {
    scans = requests.stream().map(Request::scan).toArray(PrefixScan[]::new);
    inputs = requests.stream().mapToInt(Request::input).toArray();
    types =
        Arrays.stream(inputs).mapToObj(i -> schema.apply(i).dataType()).toArray(DataType[]::new);
    lookahead = Arrays.stream(scans).mapToInt(PrefixScan::lookahead).max().orElse(0);
    int lookback = Arrays.stream(scans).mapToInt(PrefixScan::lookback).max().orElse(0);
    size =
        IntStream.of(LEAST_ROWS, ROWS_PER_LOOKAHEAD * lookahead, lookback / LOOKBACK_PER_ROW)
            .max()
            .orElseThrow();
  }

  /** The rows with their results, where these are all the rows that there are. */
  public List<InternalRow> apply(List<InternalRow> all) {
    List<Object[][]> digests = lookahead > 0 ? summarize(all.iterator()) : List.of();
    Object[][][] after = new Object[digests.size()][][];
    fillAfter(after, digests, nothing());
    List<InternalRow> results = new ArrayList<>();
    apply(all.iterator(), nothing(), after).forEachRemaining(row -> results.add(row.copy()));
    return results;
  }

  /** Sets, for each digest, that of all that follows it. Gives that of them all and the rest. */
  Object[][] fillAfter(Object[][][] after, List<Object[][]> digests, Object[][] rest) {
    Object[][] following = rest;
    for (int b = after.length - 1; b >= 0; b--) {
      after[b] = following;
      following = combine(digests.get(b), following);
    }
    return following;
  }

  /** The digest of no rows. */
  Object[][] nothing() {
    return new Object[scans.length][0];
  }

  Object[][] combine(Object[][] earlier, Object[][] later) {
    Object[][] both = nothing();
    for (int s = 0; s < scans.length; s++) {
      if (earlier[s].length == 0 || later[s].length == 0) {
        both[s] = earlier[s].length == 0 ? later[s] : earlier[s];
      } else {
        both[s] = scans[s].combine(earlier[s], later[s]);
      }
    }
    return both;
  }

  /** A digest of each block if a scan looks ahead, and otherwise one of them all. */
  public List<Object[][]> summarize(Iterator<InternalRow> rows) {
    List<Object[][]> digests = new ArrayList<>();
    while (rows.hasNext()) {
      Object[][] digest = digest(read(rows, null));
      if (lookahead > 0 || digests.isEmpty()) {
        digests.add(digest);
      } else {
        digests.set(0, combine(digests.get(0), digest));
      }
    }
    return digests;
  }

  /**
   * The rows with their results.
   *
   * @param before the digest of the earlier partitions
   * @param after for each digest from {@link #summarize}, that of all that follows it
   */
  Iterator<InternalRow> apply(Iterator<InternalRow> rows, Object[][] before, Object[][][] after) {
    return new Iterator<>() {
      private final List<InternalRow> block = new ArrayList<>();
      private final Object[][] results = nothing();
      private final GenericInternalRow added = new GenericInternalRow(scans.length);
      private final JoinedRow joined = new JoinedRow();
      private Object[][] seen = before;
      private int blocksRead;
      private int next;

      @Override
      public boolean hasNext() {
        return next < block.size() || rows.hasNext();
      }

      @Override
      public InternalRow next() {
        if (!hasNext()) {
          throw new NoSuchElementException();
        }
        if (next == block.size()) {
          readBlock();
        }
        for (int s = 0; s < scans.length; s++) {
          added.update(s, results[s][next]);
        }
        return joined.apply(block.get(next++), added);
      }

      private void readBlock() {
        block.clear();
        next = 0;
        Object[][] values = read(rows, block);
        Object[][] following = lookahead > 0 ? after[blocksRead++] : nothing();
        for (int s = 0; s < scans.length; s++) {
          results[s] = scans[s].apply(seen[s], values[s], following[s]);
        }
        seen = combine(seen, digest(values));
      }
    };
  }

  private Object[][] digest(Object[][] values) {
    Object[][] digest = nothing();
    Arrays.setAll(digest, s -> scans[s].summarize(values[s]));
    return digest;
  }

  /** Each scan's input for the next block. Spark reuses its row objects, hence the copies. */
  private Object[][] read(Iterator<InternalRow> rows, @Nullable List<InternalRow> kept) {
    Object[][] values = new Object[scans.length][size];
    int count = 0;
    for (; count < size && rows.hasNext(); count++) {
      InternalRow row = rows.next();
      for (int s = 0; s < scans.length; s++) {
        if (!row.isNullAt(inputs[s])) {
          values[s][count] = value(row, inputs[s], types[s]);
        }
      }
      if (kept != null) {
        kept.add(row.copy());
      }
    }
    for (int s = 0; s < scans.length && count < size; s++) {
      values[s] = Arrays.copyOf(values[s], count);
    }
    return values;
  }

  /** Spark's own {@code get} works out the physical type anew for each value. */
  private static Object value(InternalRow row, int column, DataType type) {
    if (type instanceof LongType) {
      return row.getLong(column);
    }
    if (type instanceof DateType) {
      return row.getInt(column);
    }
    if (type instanceof DoubleType) {
      return row.getDouble(column);
    }
    return type instanceof StringType
        ? row.getUTF8String(column).clone()
        : InternalRow.copyValue(row.get(column, type));
  }
}
