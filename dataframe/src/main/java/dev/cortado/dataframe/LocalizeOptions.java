package dev.cortado.dataframe;

import dev.cortado.dataframe.internal.ops.Choice;
import dev.cortado.dataframe.internal.ops.Zones;

/** The keyword arguments of {@link TimeCalls#tzLocalize}. By default, both cases are errors. */
public final class LocalizeOptions {
  Zones.Ambiguous ambiguous = Zones.Ambiguous.RAISE;
  Zones.Nonexistent nonexistent = Zones.Nonexistent.RAISE;

  LocalizeOptions() {}

  /** For a time that the clocks show twice: "earliest", "latest", or "NaT" for missing. */
  public LocalizeOptions ambiguous(String which) {
    ambiguous = Choice.of(Zones.Ambiguous.class, which, "choice for a repeated time");
    return this;
  }

  /** For a time that the clocks show twice: true for summer time, which is the earlier. */
  public LocalizeOptions ambiguous(boolean summer) {
    ambiguous = summer ? Zones.Ambiguous.EARLIEST : Zones.Ambiguous.LATEST;
    return this;
  }

  /** For a time that the clocks skip: "shift_forward", "shift_backward", or "NaT" for missing. */
  public LocalizeOptions nonexistent(String which) {
    nonexistent = Choice.of(Zones.Nonexistent.class, which, "choice for a skipped time");
    return this;
  }
}
