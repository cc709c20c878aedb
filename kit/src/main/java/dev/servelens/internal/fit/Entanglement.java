package dev.servelens.internal.fit;

import java.util.List;
import org.hipparchus.stat.correlation.PearsonsCorrelation;

/** Finds the settings that hide the effect of one that never changed alone. */
final class Entanglement {
  /** Two amounts whose logarithms correlate more than this rose and fell together. */
  private static final double IN_STEP = 0.9;

  /** A model needs this many settings for each factor to part their effects unaided. */
  private static final int SETTINGS_PER_FACTOR = 2;

  private Entanglement() {}

  /** Empty when the runs are scattered enough for a model to single the factor out. */
  static List<String> of(Sweep sweep, Axis factor) {
    boolean sparse =
        sweep.observations().size() < SETTINGS_PER_FACTOR * (sweep.factors().size() + 1);
    List<Axis> others = sweep.factors().stream().filter(other -> !other.equals(factor)).toList();
    List<String> tied =
        others.stream()
            .filter(
                other ->
                    decides(sweep, other, factor)
                        || decides(sweep, factor, other)
                        || inStep(sweep, factor, other))
            .map(Axis::name)
            .toList();
    return tied.isEmpty() && sparse ? others.stream().map(Axis::name).toList() : tied;
  }

  /**
   * Whether the leader's levels recur, and each always comes with the same level of the follower.
   */
  private static boolean decides(Sweep sweep, Axis leader, Axis follower) {
    List<String> both = List.of(leader.name(), follower.name());
    long pairs =
        sweep.observations().stream().map(each -> each.inputs().select(both)).distinct().count();
    return pairs == leader.levels().size() && 2 * pairs <= sweep.observations().size();
  }

  private static boolean inStep(Sweep sweep, Axis a, Axis b) {
    if (!a.isNumeric() || !b.isNumeric() || a.hasUnset() || b.hasUnset()) {
      return false;
    }
    return Math.abs(new PearsonsCorrelation().correlation(positions(sweep, a), positions(sweep, b)))
        > IN_STEP;
  }

  private static double[] positions(Sweep sweep, Axis factor) {
    return sweep.observations().stream()
        .mapToDouble(each -> factor.positionOf(each.inputs()))
        .toArray();
  }
}
