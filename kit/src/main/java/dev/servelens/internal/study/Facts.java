package dev.servelens.internal.study;

import dev.servelens.internal.record.Fact;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.UnaryOperator;

/** Picks from and rewrites a list of records of mixed kinds. */
public final class Facts {
  private Facts() {}

  public static <T extends Fact> List<T> of(Class<T> type, List<? extends Fact> facts) {
    List<T> found = new ArrayList<>();
    for (Fact fact : facts) {
      if (type.isInstance(fact)) {
        found.add(type.cast(fact));
      }
    }
    return Collections.unmodifiableList(found);
  }

  /** A new, modifiable list in which each record of one kind is changed. */
  public static <T extends Fact> List<Fact> changing(
      Class<T> type, List<? extends Fact> facts, UnaryOperator<T> change) {
    List<Fact> changed = new ArrayList<>(facts.size());
    for (Fact fact : facts) {
      changed.add(type.isInstance(fact) ? change.apply(type.cast(fact)) : fact);
    }
    return changed;
  }
}
