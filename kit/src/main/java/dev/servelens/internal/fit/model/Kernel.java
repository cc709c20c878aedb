package dev.servelens.internal.fit.model;

import java.util.List;

/**
 * The covariance of two points: what is uncertain in the physical model's parameters, plus a Matérn
 * 3/2 term for whatever that model misses.
 */
final class Kernel {
  private static final int AMPLITUDE = 0;
  private static final int NOISE = 1;
  private static final int FIRST_LENGTH = 2;
  private static final double LEAST_NOISE = 0.002;

  private final double[] logs;
  private final double[] priorMean;
  private final double[] inverseSquares;
  private final double variance;

  private Kernel(double[] logs, double[] priorMean) {
    this.logs = logs;
    this.priorMean = priorMean;
    variance = Math.exp(2 * logs[AMPLITUDE]);
    inverseSquares = new double[logs.length - FIRST_LENGTH];
    for (int d = 0; d < inverseSquares.length; d++) {
      inverseSquares[d] = 3 * Math.exp(-2 * logs[FIRST_LENGTH + d]);
    }
  }

  /**
   * The kernel before any data are seen. Slack beyond the effective batch is expected to matter
   * little.
   */
  static Kernel prior(List<Feature> features) {
    double[] mean = new double[FIRST_LENGTH + features.size()];
    mean[AMPLITUDE] = Math.log(0.05);
    mean[NOISE] = Math.log(0.01);
    for (int d = 0; d < features.size(); d++) {
      mean[FIRST_LENGTH + d] = Math.log(features.get(d).role() == Feature.Role.EXCESS ? 12 : 2);
    }
    return new Kernel(mean, mean);
  }

  int size() {
    return logs.length;
  }

  /** The variance of a setting's own quirks, which its repeats share. */
  double noise() {
    return Math.exp(2 * logs[NOISE]) + LEAST_NOISE * LEAST_NOISE;
  }

  double of(Site a, Site b) {
    double distance = distance(a, b);
    return Cholesky.dot(a.basis, b.basis)
        + a.exposure * b.exposure * variance * (1 + distance) * Math.exp(-distance);
  }

  /** The kernel with each hyperparameter's logarithm moved. */
  Kernel moved(double[] steps) {
    double[] moved = logs.clone();
    for (int h = 0; h < moved.length; h++) {
      moved[h] += steps[h];
    }
    return new Kernel(moved, priorMean);
  }

  /** The gradient of the hyperparameters' log-normal prior. */
  double[] priorGradient() {
    double[] gradient = new double[logs.length];
    for (int h = 0; h < gradient.length; h++) {
      double deviation = h == NOISE ? 1.5 : 1;
      gradient[h] = (priorMean[h] - logs[h]) / (deviation * deviation);
    }
    return gradient;
  }

  /** Adds the weight times the derivatives of {@link #of}. */
  void addGradient(Site a, Site b, double weight, double[] gradient) {
    double distance = distance(a, b);
    double decay = weight * a.exposure * b.exposure * variance * Math.exp(-distance);
    gradient[AMPLITUDE] += 2 * decay * (1 + distance);
    for (int d = 0; d < inverseSquares.length; d++) {
      double gap = a.place[d] - b.place[d];
      gradient[FIRST_LENGTH + d] += decay * gap * gap * inverseSquares[d];
    }
  }

  /** Adds the weight times the derivative of {@link #noise}. */
  void addNoiseGradient(double weight, double[] gradient) {
    gradient[NOISE] += weight * 2 * Math.exp(2 * logs[NOISE]);
  }

  private double distance(Site a, Site b) {
    double sum = 0;
    for (int d = 0; d < inverseSquares.length; d++) {
      double gap = a.place[d] - b.place[d];
      sum += gap * gap * inverseSquares[d];
    }
    return Math.sqrt(sum);
  }
}
