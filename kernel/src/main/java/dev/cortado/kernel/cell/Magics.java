package dev.cortado.kernel.cell;

import dev.cortado.common.Spelling;
import dev.cortado.kernel.UserError;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/** The magics that a notebook knows: ours, and then those that extensions have added. */
public final class Magics {
  private final List<Magic> declared;
  private final Supplier<List<Magic>> added;

  public Magics(List<Magic> declared, Supplier<List<Magic>> added) {
    this.declared = List.copyOf(declared);
    this.added = added;
  }

  public List<Magic> all() {
    List<Magic> all = new ArrayList<>(declared);
    all.addAll(added.get());
    return all;
  }

  public Optional<Magic> find(String name) {
    return all().stream()
        .filter(magic -> magic.name().equals(name) || magic.aliases().contains(name))
        .findFirst();
  }

  /** The magic of this name; for an unknown one, an error with the nearest. */
  public Magic get(String name) {
    return find(name).orElseThrow(() -> unknown(name));
  }

  private UserError unknown(String name) {
    String nearest =
        Spelling.near(name, all().stream().map(Magic::name), 2)
            .findFirst()
            .map(known -> " Did you mean " + known + "?")
            .orElse("");
    return new UserError("There is no magic " + name + "." + nearest + " %lsmagic lists them all.");
  }
}
