package dev.servelens.internal.energy;

import dev.servelens.internal.study.gpu.LoadWindow;
import dev.servelens.internal.study.gpu.Series;
import java.util.Arrays;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * How one device's samples cover a window: those inside it, the last at or before its start and the
 * first at or after its end. A gap across an edge counts at its full length.
 *
 * @param largestGap in milliseconds, like the other lengths
 * @param overlong the gaps above {@link CoverageRule#GAP_MILLIS}, added up whole
 * @param lostShare of the intervals that the sampling rate promises, those that are missing
 */
public record Coverage(int samples, long largestGap, long overlong, double lostShare) {
  /**
   * Empty when the samples do not bracket the window.
   *
   * @param intervalSeconds the stated sampling interval; with NaN the median gap stands in
   */
  static Optional<Coverage> of(Series series, LoadWindow window, double intervalSeconds) {
    int first = series.atOrBefore(window.start());
    int last = series.atOrAfter(window.end());
    if (first < 0 || last >= series.size()) {
      return Optional.empty();
    }
    long[] gaps =
        IntStream.range(first, last)
            .mapToLong(i -> series.time(i + 1) - series.time(i))
            .filter(gap -> gap > 0)
            .sorted()
            .toArray();
    double interval = intervalSeconds > 0 ? intervalSeconds * 1000 : gaps[(gaps.length - 1) / 2];
    double expected = Math.floor((series.time(last) - series.time(first)) / interval);
    return Optional.of(
        new Coverage(
            series.inside(window).size(),
            gaps[gaps.length - 1],
            Arrays.stream(gaps).filter(gap -> gap > CoverageRule.GAP_MILLIS).sum(),
            Math.max(0, expected - gaps.length) / Math.max(1, expected)));
  }

  /** The seconds for which the power is least known: the overlong gaps, or else the largest. */
  double blindSeconds() {
    return Math.max(largestGap, overlong) / 1000.0;
  }
}
