package dev.servelens.internal.fit.model;

import java.util.List;

/**
 * What a model expects a measurement to give.
 *
 * @param deviation the standard deviation of the logarithm, such that the 90% interval is 1.645 of
 *     them either way
 * @param outside the settings whose values the runs do not cover
 */
public record Prediction(double value, double deviation, Method method, List<String> outside) {
  /** The normal quantile that leaves 5% on either side. */
  public static final double Z90 = 1.6449;

  public double low() {
    return value * Math.exp(-Z90 * deviation);
  }

  public double high() {
    return value * Math.exp(Z90 * deviation);
  }

  public boolean extrapolated() {
    return !outside.isEmpty();
  }
}
