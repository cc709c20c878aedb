package dev.servelens.internal.evidence;

import java.util.Arrays;
import java.util.stream.Stream;
import org.hipparchus.distribution.continuous.FDistribution;

/**
 * An estimate of run-to-run variation.
 *
 * @param squares the sum of squared deviations
 * @param freedom its degrees of freedom; 0 when there is no estimate
 */
public record Noise(double squares, double freedom) {
  public static final Noise NONE = new Noise(0, 0);

  /** The scatter of values about their mean. */
  public static Noise of(double[] values) {
    double mean = Arrays.stream(values).average().orElse(0);
    return new Noise(
        Arrays.stream(values).map(value -> (value - mean) * (value - mean)).sum(),
        Math.max(0, values.length - 1));
  }

  /** The scatter within groups of repeats, on the log scale. */
  public static Noise pooled(Stream<double[]> groups) {
    return groups
        .filter(LogSample::admits)
        .map(values -> LogSample.of(values).noise())
        .reduce(NONE, Noise::plus);
  }

  public boolean isKnown() {
    return freedom > 0;
  }

  /** 0 when there is no estimate. */
  public double variance() {
    return isKnown() ? squares / freedom : 0;
  }

  public double sd() {
    return Math.sqrt(variance());
  }

  /** The F test: the chance of a variance this far above the other's, if both have one source. */
  public double chanceOfExceeding(Noise other) {
    return variance() <= other.variance()
        ? 1
        : 1
            - new FDistribution(freedom, other.freedom)
                .cumulativeProbability(variance() / other.variance());
  }

  /** Both estimates pooled. */
  public Noise plus(Noise other) {
    return new Noise(squares + other.squares, freedom + other.freedom);
  }

  /** This pool without one of its parts. */
  public Noise minus(Noise part) {
    return freedom > part.freedom
        ? new Noise(Math.max(0, squares - part.squares), freedom - part.freedom)
        : NONE;
  }

  /** The same variance, trusted for no more than so many degrees of freedom. */
  public Noise worthAtMost(double most) {
    return freedom <= most ? this : new Noise(variance() * most, most);
  }

  /** The same degrees of freedom, with a standard deviation of at least this. */
  public Noise atLeast(double floor) {
    return new Noise(Math.max(squares, floor * floor * freedom), freedom);
  }

  /** The same degrees of freedom, with so many times the standard deviation. */
  Noise times(double factor) {
    return new Noise(squares * factor * factor, freedom);
  }
}
