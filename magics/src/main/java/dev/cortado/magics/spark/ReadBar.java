package dev.cortado.magics.spark;

import dev.cortado.dataframe.files.ReadProgress;
import dev.cortado.kernel.display.Displays;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Consumer;
import org.dflib.jjava.jupyter.kernel.display.DisplayData;

/** A progress bar for each file that takes long to read. The threads that read call it. */
final class ReadBar implements Consumer<ReadProgress> {
  private final Displays displays;
  private final Map<String, String> idByFile = new HashMap<>();

  ReadBar(Displays displays) {
    this.displays = displays;
  }

  @Override
  public synchronized void accept(ReadProgress read) {
    String id = idByFile.get(read.name());
    if (id == null) {
      idByFile.put(read.name(), displays.show(view(read)));
    } else {
      displays.update(id, view(read));
    }
    if (read.finished()) {
      idByFile.remove(read.name());
    }
  }

  private static DisplayData view(ReadProgress read) {
    String amount =
        Parts.bytes(read.done())
            + (read.total() > read.done() ? " of " + Parts.bytes(read.total()) : "");
    return read.finished()
        ? Parts.quiet("Read " + read.name() + " · " + amount)
        : Parts.progress(read.done(), read.total(), "Reading " + read.name() + " · " + amount);
  }
}
