package dev.servelens.internal.evidence;

import java.util.Arrays;

/**
 * Repeats on the log scale, where a benchmark's noise is about the same whatever the figure's size.
 *
 * @param mean of the logarithms
 */
record LogSample(int size, double mean, Noise noise) {
  /** Whether there are values, and all have a logarithm. */
  static boolean admits(double[] values) {
    return values.length > 0 && Arrays.stream(values).allMatch(value -> value > 0);
  }

  /** The values must be such as {@link #admits} accepts. */
  static LogSample of(double[] values) {
    double[] logs = Arrays.stream(values).map(Math::log).toArray();
    return new LogSample(logs.length, Arrays.stream(logs).average().orElseThrow(), Noise.of(logs));
  }
}
