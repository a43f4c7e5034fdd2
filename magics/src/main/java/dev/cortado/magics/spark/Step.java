package dev.cortado.magics.spark;

import java.util.List;

/**
 * One operator of a plan, in words.
 *
 * @param pushed the filters that the source applies as it reads; empty if there are none
 * @param inputs the steps whose rows it takes
 */
record Step(Kind kind, String title, String detail, String pushed, List<Step> inputs) {
  enum Kind {
    SHUFFLE,
    BROADCAST,
    OTHER
  }

  /** How many steps of a kind there are, from this one down. */
  int count(Kind wanted) {
    return (kind == wanted ? 1 : 0) + inputs.stream().mapToInt(input -> input.count(wanted)).sum();
  }
}
