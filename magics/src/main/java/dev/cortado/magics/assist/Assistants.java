package dev.cortado.magics.assist;

import dev.cortado.kernel.cell.Assistant;
import java.util.List;

/** This package's assistants, in the order in which they are asked. */
public final class Assistants {
  private Assistants() {}

  public static List<Assistant> all() {
    return List.of(new SqlAssistant(), new MagicAssistant(), new FrameAssistant());
  }
}
