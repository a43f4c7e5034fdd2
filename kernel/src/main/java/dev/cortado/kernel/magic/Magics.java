package dev.cortado.kernel.magic;

import dev.cortado.kernel.UserError;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.apache.commons.text.similarity.LevenshteinDistance;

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
    LevenshteinDistance distance = LevenshteinDistance.getDefaultInstance();
    String nearest =
        all().stream()
            .map(Magic::name)
            .filter(known -> distance.apply(name, known) <= 2)
            .min(Comparator.comparing(known -> distance.apply(name, known)))
            .map(known -> " Did you mean " + known + "?")
            .orElse("");
    return new UserError("There is no magic " + name + "." + nearest + " %lsmagic lists them all.");
  }
}
