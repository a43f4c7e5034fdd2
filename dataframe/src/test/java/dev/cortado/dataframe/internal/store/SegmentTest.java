package dev.cortado.dataframe.internal.store;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.vectorized.ColumnVector;
import org.apache.spark.sql.vectorized.ColumnarBatch;
import org.apache.spark.unsafe.types.UTF8String;
import org.junit.jupiter.api.Test;

/** However values are packed, they come back bit for bit. */
class SegmentTest {
  private static final double[] ODD_DOUBLES = {
    -0.0, Double.NaN, Double.NEGATIVE_INFINITY, Double.MIN_VALUE, 0x1p63, 0.1 + 0.2, 1e15 - 1
  };

  @Test
  void wholeNumbersOfEveryWidth() {
    for (int bits = 0; bits < Long.SIZE; bits++) {
      int shift = bits;
      comeBack(DataTypes.LongType, bits, random -> random.nextLong() >> shift);
    }
  }

  @Test
  void doublesWithAnyNumberOfPlaces() {
    for (int seed = 0; seed < 1000; seed++) {
      int shift = 8 + seed % 53;
      int places = 1 + seed % 11;
      comeBack(
          DataTypes.DoubleType,
          seed,
          random ->
              random.nextInt(200) == 0
                  ? ODD_DOUBLES[random.nextInt(ODD_DOUBLES.length)]
                  : Double.parseDouble(
                      (random.nextLong() >> shift) + "e-" + random.nextInt(places)));
    }
  }

  @Test
  void textsThatDifferAtEitherEndOrInTheMiddle() {
    for (int seed = 0; seed < 400; seed++) {
      String before = "é".repeat(seed % 7);
      String after = "\0".repeat(seed % 11);
      int kinds = 1 + seed % 40;
      comeBack(
          DataTypes.StringType,
          seed,
          random -> {
            int kind = random.nextInt(kinds);
            return UTF8String.fromString(
                kind == 0 ? "" : before + kind / 2 + after.repeat(kind % 2));
          });
    }
  }

  @Test
  void repeatedTextIsStoredOnceAndWeighsInFull() {
    Object text = UTF8String.fromString("x".repeat(100));
    Segment.Stored stored = store(Collections.nCopies(1000, text), DataTypes.StringType);
    assertThat(stored.blob().read()).hasSizeLessThan(2000);
    assertThat(stored.weight()).isGreaterThan(100_000);
  }

  private static void comeBack(DataType type, int seed, Function<Random, Object> value) {
    Random random = new Random(seed * 7919L);
    List<Object> values = new ArrayList<>();
    for (int left = 1 + random.nextInt(200); left > 0; left--) {
      values.add(random.nextInt(20) == 0 ? null : value.apply(random));
    }
    ColumnVector[] read = {
      SegmentVector.of(store(values, type).blob().read(), values.size(), type)
    };
    ColumnarBatch batch = new ColumnarBatch(read, values.size());
    assertThat(
            IntStream.range(0, values.size())
                .mapToObj(row -> read[0].isNullAt(row) ? null : batch.getRow(row).get(0, type))
                .toList())
        .as("seed %d", seed)
        .isEqualTo(values);
  }

  private static Segment.Stored store(List<Object> values, DataType type) {
    return Segment.ofValues(values, type).keepIn(new ByteStore());
  }
}
