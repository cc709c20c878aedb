package dev.servelens.internal.advise;

import dev.servelens.internal.fit.Inputs;
import dev.servelens.internal.fit.Observation;
import java.util.Collections;
import java.util.List;
import java.util.Optional;

/**
 * A point that advice names.
 *
 * @param limits the limited quantities, in the order of the targets
 * @param chance of meeting every limit; for a measured point 1 or 0, as it did or did not
 * @param gain what a run here is expected to add to the best measured goal, as a share of it; NaN
 *     if there is no such figure
 * @param measured the runs behind its figures; empty for a prediction
 */
public record Pick(
    Inputs point,
    Expectation goal,
    List<Expectation> limits,
    double chance,
    double gain,
    boolean extrapolated,
    Optional<Observation> measured) {
  /** A point about which no model says anything. */
  static Pick unknown(Inputs point, int limits) {
    List<Expectation> values = Collections.nCopies(limits, Expectation.UNKNOWN);
    return new Pick(
        point, Expectation.UNKNOWN, values, Double.NaN, Double.NaN, true, Optional.empty());
  }
}
