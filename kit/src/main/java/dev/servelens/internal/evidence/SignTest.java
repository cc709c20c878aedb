package dev.servelens.internal.evidence;

import org.hipparchus.distribution.discrete.BinomialDistribution;

/** The exact test for paired outcomes, known for pass and fail as McNemar's. */
final class SignTest {
  private SignTest() {}

  /** The two-sided probability of a split this uneven, if up and down are equally likely. */
  static double probability(int up, int down) {
    return up == down
        ? 1
        : Math.min(
            1,
            2 * new BinomialDistribution(up + down, 0.5).cumulativeProbability(Math.min(up, down)));
  }
}
