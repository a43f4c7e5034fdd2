package dev.cortado.dataframe.internal.io.values;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.io.NumberOutput;
import java.util.Arrays;
import org.apache.spark.unsafe.Platform;
import org.apache.spark.unsafe.types.UTF8String;
import org.jspecify.annotations.Nullable;

/** A {@link StringBuilder} that holds UTF-8. One thread may use it. */
public final class TextBuffer {
  private static final int LONGEST_LONG = 20;

  private byte[] bytes = new byte[40];
  private int length;

  /** In bytes, as all positions are. */
  public int length() {
    return length;
  }

  public byte byteAt(int position) {
    return bytes[position];
  }

  /** The text from a position on. It shares this buffer's bytes. */
  public UTF8String from(int start) {
    return UTF8String.fromBytes(bytes, start, length - start);
  }

  public TextBuffer truncate(int newLength) {
    length = newLength;
    return this;
  }

  /** Takes only ASCII. */
  public TextBuffer append(char character) {
    reserve(1);
    bytes[length++] = (byte) character;
    return this;
  }

  public TextBuffer append(long number) {
    reserve(LONGEST_LONG);
    length = NumberOutput.outputLong(number, bytes, length);
    return this;
  }

  public TextBuffer append(String text) {
    return append(text.getBytes(UTF_8));
  }

  public TextBuffer append(byte[] text) {
    reserve(text.length);
    System.arraycopy(text, 0, bytes, length, text.length);
    length += text.length;
    return this;
  }

  public TextBuffer append(UTF8String text) {
    reserve(text.numBytes());
    text.writeToMemory(bytes, (long) Platform.BYTE_ARRAY_OFFSET + length);
    length += text.numBytes();
    return this;
  }

  /** Returns whether there was a text. */
  public boolean appendIfAny(@Nullable String text) {
    if (text != null) {
      append(text);
    }
    return text != null;
  }

  /** A number from 0 to 99, as two digits. */
  TextBuffer appendPair(int number) {
    reserve(2);
    bytes[length] = (byte) ('0' + number / 10);
    bytes[length + 1] = (byte) ('0' + number % 10);
    length += 2;
    return this;
  }

  /** A copy of the bytes, with some zeros after them. */
  public byte[] toBytes(int padding) {
    byte[] copy = new byte[length + padding];
    System.arraycopy(bytes, 0, copy, 0, length);
    return copy;
  }

  @Override
  public String toString() {
    return new String(bytes, 0, length, UTF_8);
  }

  private void reserve(int more) {
    if (more > bytes.length - length) {
      bytes = Arrays.copyOf(bytes, Math.max(Math.addExact(length, more), 2 * bytes.length));
    }
  }
}
