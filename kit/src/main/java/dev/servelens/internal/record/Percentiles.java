package dev.servelens.internal.record;

import java.util.Arrays;

/** Percentiles by linear interpolation at rank (n - 1) p, as NumPy and vLLM compute them. */
public final class Percentiles {
  private Percentiles() {}

  /** The percentile of rank 0..100 of values in any order; there must be at least one. */
  public static double of(double[] values, double rank) {
    double[] sorted = values.clone();
    Arrays.sort(sorted);
    return ofSorted(sorted, rank);
  }

  /** As {@link #of}, for values already in ascending order. */
  public static double ofSorted(double[] sorted, double rank) {
    if (sorted.length == 0) {
      throw new IllegalArgumentException("a percentile needs at least one value");
    }
    double position = (sorted.length - 1) * rank / 100;
    int below = (int) position;
    return position == below
        ? sorted[below]
        : sorted[below] + (position - below) * (sorted[below + 1] - sorted[below]);
  }

  public static double median(double[] values) {
    return of(values, 50);
  }
}
