package dev.cortado.dataframe.internal.store;

import java.nio.ByteBuffer;

/**
 * Stores numbers as distances from the least of them, in as few bytes as the greatest needs.
 *
 * @param width bytes per number, from 0 to 8
 */
record Packing(long least, int width) {
  static Packing of(long[] numbers) {
    long least = Long.MAX_VALUE;
    long greatest = Long.MIN_VALUE;
    for (long number : numbers) {
      least = Math.min(least, number);
      greatest = Math.max(greatest, number);
    }
    return new Packing(least, Long.BYTES - Long.numberOfLeadingZeros(greatest - least) / Byte.SIZE);
  }

  /** Reads what {@link #write} puts before the numbers. */
  static Packing read(ByteBuffer in) {
    return new Packing(in.getLong(), in.get());
  }

  /** The bytes of so many numbers, with room to take the last one as a whole word. */
  int numberBytes(int count) {
    return count * width + Long.BYTES;
  }

  int size(int count) {
    return Long.BYTES + 1 + numberBytes(count);
  }

  void write(long[] numbers, ByteBuffer out) {
    out.putLong(least).put((byte) width);
    byte[] bytes = out.array();
    int start = out.arrayOffset() + out.position();
    for (int i = 0; i < numbers.length; i++) {
      LittleEndian.put(bytes, start + i * width, numbers[i] - least);
    }
    out.position(out.position() + numberBytes(numbers.length));
  }

  /** One of the numbers that lie from {@code start} on. */
  long number(byte[] bytes, int start, int index) {
    return least + (LittleEndian.get(bytes, start + index * width) & LittleEndian.mask(width));
  }
}
