package dev.servelens.internal.evidence;

import java.util.Arrays;

/** Keeps many tests from finding what is not there. */
public final class Multiplicity {
  private Multiplicity() {}

  /**
   * The level for each of several tests under the procedure of Benjamini and Hochberg. When nothing
   * has changed, any test at all passes it with probability {@code alpha} at most.
   */
  public static double level(double[] probabilities, double alpha) {
    double[] sorted = probabilities.clone();
    Arrays.sort(sorted);
    int passing = sorted.length;
    while (passing > 1 && sorted[passing - 1] > alpha * passing / sorted.length) {
      passing--;
    }
    return sorted.length == 0 ? alpha : alpha * passing / sorted.length;
  }
}
