package dev.cortado.magics.widgets;

import dev.cortado.kernel.cell.CellWatcher;
import dev.cortado.kernel.cell.Notebook;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

/** The interacts that are following their widgets. Each ends when its cell runs again. */
final class Interactions implements CellWatcher {
  private final List<Interaction> following = new CopyOnWriteArrayList<>();

  void start(Interaction interaction) {
    following.add(interaction);
    interaction.start();
  }

  @Override
  public void started() {
    String cell = Notebook.current().cell().identity();
    List<Interaction> replaced =
        following.stream().filter(old -> !cell.isEmpty() && old.cell().equals(cell)).toList();
    following.removeAll(replaced);
    replaced.forEach(Interaction::stop);
  }

  @Override
  public void ended() {}
}
