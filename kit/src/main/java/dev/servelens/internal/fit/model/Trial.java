package dev.servelens.internal.fit.model;

import dev.servelens.internal.evidence.Student;
import dev.servelens.internal.record.Percentiles;
import java.util.Arrays;

/** How one method predicted each setting while that setting was held out. */
public final class Trial {
  private final Method method;
  private final double[] misses;

  /** The misses are logarithms of predicted over measured, in the order of the observations. */
  Trial(Method method, double[] misses) {
    this.method = method;
    this.misses = misses;
  }

  public Method method() {
    return method;
  }

  /** The held-out prediction for an observation over what was measured. */
  public double ratio(int observation) {
    return Math.exp(misses[observation]);
  }

  /** A percentile, of rank 0..100, of the errors as shares of what was measured. */
  public double error(double rank) {
    return Percentiles.of(
        Arrays.stream(misses).map(miss -> Math.abs(Math.expm1(miss))).toArray(), rank);
  }

  /** The mean absolute logarithm of predicted over measured, by which methods are ranked. */
  public double meanError() {
    return Arrays.stream(misses).map(Math::abs).average().orElseThrow();
  }

  double miss(int observation) {
    return misses[observation];
  }

  /** Whether this errs less than the other by more than luck explains, in a paired t-test. */
  boolean clearlyBeats(Trial other) {
    int n = misses.length;
    double gain = other.meanError() - meanError();
    double squares = 0;
    for (int i = 0; i < n; i++) {
      squares += Math.pow(Math.abs(other.misses[i]) - Math.abs(misses[i]) - gain, 2);
    }
    return gain > Student.critical(0.05, n - 1) * Math.sqrt(squares / (n - 1) / n);
  }
}
