package dev.servelens.internal.evidence;

import java.util.Arrays;

/** Keeps many tests from finding what is not there. */
final class Multiplicity {
  private Multiplicity() {}

  /**
   * The level for each of several tests under the procedure of Benjamini and Hochberg. When nothing
   * has changed, any test at all passes it with probability {@code alpha} at most.
   */
  static double level(double[] probabilities, double alpha) {
    return alpha * Math.max(1, passing(probabilities, alpha)) / Math.max(1, probabilities.length);
  }

  /** How many of the tests pass. */
  static int passing(double[] probabilities, double alpha) {
    double[] sorted = probabilities.clone();
    Arrays.sort(sorted);
    int passing = sorted.length;
    while (passing > 0 && sorted[passing - 1] > alpha * passing / sorted.length) {
      passing--;
    }
    return passing;
  }
}
