package dev.cortado.dataframe.internal.store;

/**
 * Most doubles in a file have few decimal places. As whole numbers of hundredths, say, they pack
 * into a quarter of the room, and a division gives back the very same bits.
 */
final class DecimalPlaces {
  static final int TOO_MANY = -1;

  private static final double[] POWERS = {1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9};

  /** Below this, a product is near enough to round to the whole number that is meant. */
  private static final double MOST_UNITS = 1e15;

  private DecimalPlaces() {}

  /** The fewest places that hold all these doubles exactly, or {@link #TOO_MANY}. */
  static int of(long[] bits) {
    int places = 0;
    double greatest = 0;
    for (long each : bits) {
      double value = Double.longBitsToDouble(each);
      while (Double.doubleToRawLongBits(units(value, places) / POWERS[places]) != each) {
        if (++places == POWERS.length) {
          return TOO_MANY;
        }
      }
      greatest = Math.max(greatest, Math.abs(value));
    }
    return greatest * POWERS[places] < MOST_UNITS ? places : TOO_MANY;
  }

  /** Replaces each double with its number of units of the last place. */
  static void toUnits(long[] bits, int places) {
    for (int i = 0; i < bits.length; i++) {
      bits[i] = units(Double.longBitsToDouble(bits[i]), places);
    }
  }

  static double unitsInOne(int places) {
    return POWERS[places];
  }

  private static long units(double value, int places) {
    // Math.rint is slow until the optimising compiler reaches it, and ties do not arise.
    return (long) (value * POWERS[places] + (value < 0 ? -0.5 : 0.5));
  }
}
