package dev.cortado.dataframe.internal.catalyst.prefix;

import dev.cortado.dataframe.internal.model.PrefixScan;
import org.apache.spark.sql.types.Decimal;
import org.jspecify.annotations.Nullable;

/** A running total, extreme or latest value. A summary is the one value that it has reached. */
public record Running(Operation operation, Extent extent) implements PrefixScan {
  /** How a value is added to those before it. */
  public enum Operation {
    SUM,
    PRODUCT,
    MAX,
    MIN,
    FIRST,
    LAST
  }

  /** The rows that a result covers. */
  public enum Extent {
    /** Up to its own; a missing value has no result. */
    SO_FAR,
    /** Up to its own, whether its value is missing or not. */
    SO_FAR_FILLING,
    /** From its own on. */
    REMAINING,
    ALL
  }

  @Override
  public @Nullable Object[] summarize(@Nullable Object[] block) {
    Object total = null;
    for (Object value : block) {
      total = add(total, value);
    }
    return new Object[] {total};
  }

  @Override
  public @Nullable Object[] combine(@Nullable Object[] earlier, @Nullable Object[] later) {
    return new Object[] {add(earlier[0], later[0])};
  }

  @Override
  public @Nullable Object[] apply(
      @Nullable Object[] before, @Nullable Object[] block, @Nullable Object[] after) {
    @Nullable Object[] results = new Object[block.length];
    Object earlier = before.length == 0 ? null : before[0];
    Object later = after.length == 0 ? null : after[0];
    if (extent == Extent.ALL) {
      java.util.Arrays.fill(results, add(add(earlier, summarize(block)[0]), later));
    } else if (extent == Extent.REMAINING) {
      for (int i = block.length - 1; i >= 0; i--) {
        later = add(block[i], later);
        results[i] = later;
      }
    } else {
      for (int i = 0; i < block.length; i++) {
        earlier = add(earlier, block[i]);
        results[i] = block[i] == null && extent == Extent.SO_FAR ? null : earlier;
      }
    }
    return results;
  }

  @Override
  public int lookahead() {
    return extent == Extent.ALL || extent == Extent.REMAINING ? 1 : 0;
  }

  private @Nullable Object add(@Nullable Object a, @Nullable Object b) {
    if (a == null || b == null) {
      return a == null ? b : a;
    }
    return switch (operation) {
      case SUM -> sum(a, b);
      case PRODUCT -> product(a, b);
      case MAX -> compare(a, b) >= 0 ? a : b;
      case MIN -> compare(a, b) <= 0 ? a : b;
      case FIRST -> a;
      case LAST -> b;
    };
  }

  private static Object sum(Object a, Object b) {
    if (a instanceof Double x) {
      return x + (Double) b;
    }
    if (a instanceof Long x) {
      return Math.addExact(x, (Long) b);
    }
    return ((Decimal) a).$plus((Decimal) b);
  }

  private static Object product(Object a, Object b) {
    if (a instanceof Long x) {
      return Math.multiplyExact(x, (Long) b);
    }
    return (Double) a * (Double) b;
  }

  @SuppressWarnings("unchecked") // The internal form of every atomic type but binary compares.
  private static int compare(Object a, Object b) {
    if (a instanceof org.apache.spark.unsafe.types.UTF8String text) {
      return text.binaryCompare((org.apache.spark.unsafe.types.UTF8String) b);
    }
    return ((Comparable<Object>) a).compareTo(b);
  }
}
