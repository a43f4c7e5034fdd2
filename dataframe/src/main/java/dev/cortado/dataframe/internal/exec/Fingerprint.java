package dev.cortado.dataframe.internal.exec;

import java.io.Serializable;
import java.math.BigInteger;
import java.util.Iterator;
import java.util.List;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.UnsafeProjection;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;
import org.apache.spark.sql.catalyst.expressions.XXH64;
import org.apache.spark.sql.types.StructType;

/**
 * Rabin's fingerprint of rows in order: a polynomial of their hashes, at a point that is drawn for
 * each comparison. It does not depend on where partitions end.
 */
record Fingerprint(long rows, long value) implements Serializable {
  static final long PRIME = (1L << 61) - 1;

  /** Runs the query. Only a fingerprint for each partition reaches the driver. */
  static Fingerprint of(Query query, long point) {
    StructType schema = query.plan().schema();
    List<Fingerprint> parts =
        QueryExecutor.withRdd(
            query,
            rdd ->
                rdd.toJavaRDD()
                    .mapPartitions(all -> List.of(of(all, schema, point)).iterator())
                    .collect());
    return parts.stream().reduce(new Fingerprint(0, 0), (a, b) -> a.then(b, point));
  }

  private static Fingerprint of(Iterator<InternalRow> all, StructType schema, long point) {
    UnsafeProjection asBytes = UnsafeProjection.create(schema);
    long rows = 0;
    long value = 0;
    for (; all.hasNext(); rows++) {
      UnsafeRow row = asBytes.apply(all.next());
      long hash =
          XXH64.hashUnsafeWords(
              row.getBaseObject(), row.getBaseOffset(), row.getSizeInBytes(), point);
      value = (times(value, point) + (hash >>> 3)) % PRIME;
    }
    return new Fingerprint(rows, value);
  }

  private Fingerprint then(Fingerprint next, long point) {
    long shift =
        BigInteger.valueOf(point)
            .modPow(BigInteger.valueOf(next.rows), BigInteger.valueOf(PRIME))
            .longValue();
    return new Fingerprint(rows + next.rows, (times(value, shift) + next.value) % PRIME);
  }

  /** 2 to the 61st is 1, so the product's bits above the 61st are added to those below. */
  private static long times(long a, long b) {
    long low = a * b;
    return ((Math.multiplyHigh(a, b) << 3 | low >>> 61) + (low & PRIME)) % PRIME;
  }
}
