package dev.servelens.internal.evidence;

import dev.servelens.internal.record.Percentiles;
import java.util.Optional;

/** An estimate and the bounds that hold the true value with a stated confidence. */
public record Interval(double centre, double low, double high) {
  private static final double ALPHA = 0.05;
  private static final int FEWEST = 3;

  /**
   * The median of a point's repeats, with Student's 95% interval for their geometric mean, widened
   * to hold the median. Empty below three repeats, or when a value is not positive.
   */
  public static Optional<Interval> ofRepeats(double[] values) {
    if (values.length < FEWEST || !LogSample.admits(values)) {
      return Optional.empty();
    }
    LogSample sample = LogSample.of(values);
    double half =
        Student.critical(ALPHA, sample.size() - 1) * sample.noise().sd() / Math.sqrt(sample.size());
    return Optional.of(
        holding(
            Percentiles.median(values),
            Math.exp(sample.mean() - half),
            Math.exp(sample.mean() + half)));
  }

  /** These bounds, widened where they would leave the centre out. */
  public static Interval holding(double centre, double low, double high) {
    return new Interval(centre, Math.min(low, centre), Math.max(high, centre));
  }
}
