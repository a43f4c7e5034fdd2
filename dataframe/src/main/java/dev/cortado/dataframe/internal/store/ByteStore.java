package dev.cortado.dataframe.internal.store;

import dev.cortado.dataframe.internal.base.FrameException;
import dev.cortado.dataframe.internal.base.IoFailures;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/**
 * Keeps runs of bytes: the first few megabytes in the heap, the rest in a {@link SpillFile}. It all
 * goes when no {@link Blob} of it is reachable, or on {@link #discard}. Any thread may use it.
 */
public final class ByteStore {
  private static final int HEAP_BYTES = 8 << 20;

  /** Bytes that were stored. */
  public interface Blob {
    /** The bytes, which the caller must not change. */
    byte[] read();
  }

  private long inHeap;
  private @Nullable SpillFile file;

  /** Stores bytes, which the caller must not change afterwards. */
  public synchronized Blob add(byte[] bytes) {
    int length = bytes.length;
    if (inHeap + length <= HEAP_BYTES) {
      inHeap += length;
      return () -> bytes;
    }
    try {
      if (file == null) {
        file = new SpillFile();
      }
      SpillFile holder = file;
      long position = holder.append(bytes);
      return () -> holder.read(position, length);
    } catch (IOException e) {
      throw new FrameException(
          "Cannot keep the rows in a temporary file: "
              + IoFailures.reason(e)
              + ". Free some disk space, or read less with useCols or nrows.",
          e);
    }
  }

  /** Frees the disk at once. No blob may be read afterwards. */
  public synchronized void discard() {
    if (file != null) {
      file.delete();
    }
  }
}
