package dev.cortado.kernel.eval;

import org.jspecify.annotations.Nullable;

/**
 * Memory that is given up when a cell fills the heap, so that there is room to report that, and to
 * compile the cell that frees it. Thread-safe.
 */
final class HeapReserve {
  private static final int BYTES = 16 << 20;

  private volatile byte @Nullable [] reserve;

  void release() {
    reserve = null;
  }

  /** Takes the memory again, once there is plenty. */
  void refill() {
    Runtime runtime = Runtime.getRuntime();
    long free = runtime.maxMemory() - runtime.totalMemory() + runtime.freeMemory();
    if (reserve == null && free > runtime.maxMemory() / 2) {
      reserve = new byte[BYTES];
    }
  }
}
