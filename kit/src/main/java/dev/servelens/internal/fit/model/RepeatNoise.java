package dev.servelens.internal.fit.model;

import dev.servelens.internal.fit.Observation;
import dev.servelens.internal.record.Percentiles;
import java.util.List;

/** How much repeats of one setting disagree, as a variance of logarithms. */
final class RepeatNoise {
  /** How many degrees of freedom the sweep's usual scatter counts for, beside a setting's own. */
  private static final double POOLED_WEIGHT = 4;

  private final double usual;
  private final double usualShare;

  RepeatNoise(List<Observation> observations) {
    double[] variances =
        observations.stream()
            .filter(each -> each.repeats() > 1)
            .mapToDouble(RepeatNoise::medianUnbiased)
            .toArray();
    usual = variances.length == 0 ? 0 : Percentiles.median(variances);
    usualShare =
        Percentiles.median(
            observations.stream().mapToDouble(Observation::medianVarianceShare).toArray());
  }

  /** The variance of this observation's median. */
  double of(Observation observation) {
    double perRun =
        (POOLED_WEIGHT * usual + observation.scatter())
            / (POOLED_WEIGHT + observation.repeats() - 1);
    return perRun * observation.medianVarianceShare();
  }

  /** The variance of a new setting's median, repeated as often as the sweep's usually are. */
  double ofNew() {
    return usual * usualShare;
  }

  /** Divides by the median of chi-squared, in Wilson and Hilferty's approximation. */
  private static double medianUnbiased(Observation observation) {
    int freedom = observation.repeats() - 1;
    return observation.scatter() / (freedom * Math.pow(1 - 2.0 / (9 * freedom), 3));
  }
}
