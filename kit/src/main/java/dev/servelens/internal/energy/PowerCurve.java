package dev.servelens.internal.energy;

import dev.servelens.internal.study.gpu.LoadWindow;
import dev.servelens.internal.study.gpu.Series;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** Power as straight lines between samples. Every window must lie within the samples. */
final class PowerCurve {
  private static final int HALVINGS = 40;

  private PowerCurve() {}

  /** The trapezoid rule, with the power interpolated at the window's two edges. */
  static double joules(Series series, LoadWindow window) {
    long[] times = corners(List.of(series), window);
    double joules = 0;
    for (int i = 1; i < times.length; i++) {
      joules +=
          (wattsAt(series, times[i - 1]) + wattsAt(series, times[i]))
              / 2
              * (times[i] - times[i - 1])
              / 1000;
    }
    return joules;
  }

  /** The power of all devices together that is not exceeded for this share of the window's time. */
  static double quantile(List<Series> devices, LoadWindow window, double share) {
    long[] times = corners(devices, window);
    double[] watts =
        Arrays.stream(times)
            .mapToDouble(
                time -> devices.stream().mapToDouble(series -> wattsAt(series, time)).sum())
            .toArray();
    double low = Arrays.stream(watts).min().orElseThrow();
    double high = Arrays.stream(watts).max().orElseThrow();
    for (int i = 0; i < HALVINGS; i++) {
      double middle = (low + high) / 2;
      if (millisAtOrBelow(middle, times, watts) >= share * (window.end() - window.start())) {
        high = middle;
      } else {
        low = middle;
      }
    }
    return high;
  }

  private static double millisAtOrBelow(double level, long[] times, double[] watts) {
    double millis = 0;
    for (int i = 1; i < times.length; i++) {
      double least = Math.min(watts[i - 1], watts[i]);
      double most = Math.max(watts[i - 1], watts[i]);
      double part = level >= most ? 1 : level <= least ? 0 : (level - least) / (most - least);
      millis += part * (times[i] - times[i - 1]);
    }
    return millis;
  }

  /** The window's edges and every sample's time between them, once each and in order. */
  private static long[] corners(List<Series> devices, LoadWindow window) {
    LongStream inside =
        devices.stream()
            .flatMapToLong(
                series ->
                    IntStream.rangeClosed(
                            series.atOrAfter(window.start()), series.atOrBefore(window.end()))
                        .mapToLong(series::time));
    return LongStream.concat(LongStream.of(window.start(), window.end()), inside)
        .sorted()
        .distinct()
        .toArray();
  }

  private static double wattsAt(Series series, long time) {
    int before = series.atOrBefore(time);
    double watts = series.reading(before).powerW();
    if (series.time(before) == time) {
      return watts;
    }
    double along =
        (double) (time - series.time(before)) / (series.time(before + 1) - series.time(before));
    return watts + along * (series.reading(before + 1).powerW() - watts);
  }
}
