package dev.servelens.internal.evidence;

import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.hipparchus.distribution.continuous.TDistribution;

/** Student's t distribution, two-sided. */
public final class Student {
  /** With this many degrees of freedom, t is as good as normal. */
  static final double NEARLY_NORMAL = 1000;

  private static final int MOST_KEPT = 4096;

  /** Inverting the distribution is slow, and a study asks for the same few values many times. */
  private static final Map<List<Double>, Double> CRITICAL = new ConcurrentHashMap<>();

  private Student() {}

  /** The value that |t| exceeds with probability {@code alpha}. */
  public static double critical(double alpha, double freedom) {
    if (CRITICAL.size() > MOST_KEPT) {
      CRITICAL.clear();
    }
    return CRITICAL.computeIfAbsent(
        List.of(alpha, freedom),
        key -> -new TDistribution(freedom).inverseCumulativeProbability(alpha / 2));
  }

  /** The probability of a t at least this far from zero. */
  public static double probability(double t, double freedom) {
    return 2 * new TDistribution(freedom).cumulativeProbability(-Math.abs(t));
  }
}
