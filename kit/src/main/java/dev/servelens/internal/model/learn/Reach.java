package dev.servelens.internal.model.learn;

import dev.servelens.internal.core.Setting;
import dev.servelens.internal.model.sweep.Factor;
import dev.servelens.internal.model.sweep.Inputs;
import dev.servelens.internal.model.sweep.Sweep;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/** Tells interpolation from extrapolation. */
final class Reach {
  private Reach() {}

  /**
   * The settings that take a point outside a sweep: beyond a factor's range, changed although they
   * never varied, parted from a twin, or giving a larger effective batch than any run had.
   */
  static List<String> outside(Sweep sweep, Inputs inputs) {
    Set<String> outside = new TreeSet<>(Setting.ORDER);
    Set<String> varied = new HashSet<>();
    for (Factor factor : sweep.factors()) {
      Object level = inputs.get(factor.name());
      if (!factor.covers(level)) {
        outside.add(factor.name());
      }
      for (String twin : factor.twins()) {
        if (!factor.exampleNear(level).get(twin).equals(inputs.get(twin))) {
          outside.add(twin);
        }
      }
      varied.addAll(factor.names());
      varied.addAll(factor.companions());
    }
    Inputs any = sweep.observations().get(0).inputs();
    inputs
        .values()
        .forEach(
            (name, value) -> {
              if (!varied.contains(name)
                  && !value.equals(any.get(name))
                  && Setting.isValid(name)
                  && Setting.partOf(name) != Setting.Part.TRIVIA) {
                outside.add(name);
              }
            });
    if (outside.isEmpty()
        && sweep.observations().stream()
            .allMatch(each -> each.inputs().effectiveBatch() < inputs.effectiveBatch())) {
      outside.addAll(List.of(Setting.CONCURRENCY, Setting.MAX_NUM_SEQS));
    }
    return List.copyOf(outside);
  }
}
