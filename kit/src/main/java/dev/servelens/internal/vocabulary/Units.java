package dev.servelens.internal.vocabulary;

import java.util.Locale;

/** Units of time as tools spell them. */
public final class Units {
  private Units() {}

  /** The milliseconds in one of the unit; NaN when it is not a unit of time. */
  public static double millis(String unit) {
    return switch (unit.strip().toLowerCase(Locale.ROOT)) {
      case "ns", "nsec", "nanosecond", "nanoseconds" -> 1e-6;
      case "us", "µs", "μs", "usec", "microsecond", "microseconds" -> 1e-3;
      case "ms", "msec", "millis", "millisecond", "milliseconds", "毫秒" -> 1;
      case "s", "sec", "secs", "second", "seconds", "秒" -> 1000;
      case "min", "mins", "minute", "minutes", "分钟" -> 60_000;
      default -> Double.NaN;
    };
  }

  /** The factor from a tool's unit to the metric's; 1 for what is not a time. */
  public static double factor(Metric metric, String unit) {
    return switch (metric.unit()) {
      case MS -> millis(unit);
      case SECONDS -> millis(unit) / 1000;
      default -> 1;
    };
  }
}
