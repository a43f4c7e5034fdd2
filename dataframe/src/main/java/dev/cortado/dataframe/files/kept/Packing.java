package dev.cortado.dataframe.files.kept;

import java.nio.ByteBuffer;
import java.util.Arrays;

/**
 * Stores numbers as distances from the least of them, in as few bytes as the greatest needs.
 *
 * @param width bytes per number
 */
record Packing(long least, int width) {
  static Packing of(long[] numbers) {
    long least = Long.MAX_VALUE;
    long greatest = Long.MIN_VALUE;
    for (long number : numbers) {
      least = Math.min(least, number);
      greatest = Math.max(greatest, number);
    }
    int bits = Long.SIZE - Long.numberOfLeadingZeros(greatest - least);
    return new Packing(least, bits <= 8 ? 1 : bits <= 16 ? 2 : bits <= 32 ? 4 : 8);
  }

  int size(int count) {
    return Long.BYTES + 1 + count * width;
  }

  void write(long[] numbers, ByteBuffer out) {
    out.putLong(least).put((byte) width);
    int start = out.position();
    if (width == Long.BYTES) {
      out.asLongBuffer().put(numbers);
    } else {
      // One plane per byte makes a loop so plain that even cold code runs it fast.
      for (int plane = 0; plane < width; plane++) {
        writePlane(
            numbers, plane * 8, out.array(), out.arrayOffset() + start + plane * numbers.length);
      }
    }
    out.position(start + numbers.length * width);
  }

  static long[] read(ByteBuffer in, int count) {
    long least = in.getLong();
    int width = in.get();
    int start = in.position();
    long[] numbers = new long[count];
    if (width == Long.BYTES) {
      in.asLongBuffer().get(numbers);
    } else {
      Arrays.fill(numbers, least);
      for (int plane = 0; plane < width; plane++) {
        readPlane(in.array(), in.arrayOffset() + start + plane * count, plane * 8, numbers);
      }
    }
    in.position(start + count * width);
    return numbers;
  }

  private void writePlane(long[] numbers, int shift, byte[] bytes, int start) {
    for (int i = 0; i < numbers.length; i++) {
      bytes[start + i] = (byte) ((numbers[i] - least) >>> shift);
    }
  }

  private static void readPlane(byte[] bytes, int start, int shift, long[] numbers) {
    for (int i = 0; i < numbers.length; i++) {
      numbers[i] += (bytes[start + i] & 0xFFL) << shift;
    }
  }
}
