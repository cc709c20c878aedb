package dev.servelens.internal.render.chart;

import java.util.List;

/**
 * An axis's range and ticks. A <em>place</em> is a value as the axis spaces it: its logarithm on a
 * logarithmic axis.
 *
 * @param unlimited the place of an infinite value, such as an unlimited request rate
 */
record Ruler(boolean logarithmic, double low, double high, double unlimited, List<Tick> ticks) {
  /** A labelled place. */
  record Tick(double place, String label) {}

  /** A linear ruler with these ticks. */
  static Ruler between(double low, double high, List<Tick> ticks) {
    return new Ruler(false, low, high, high, ticks);
  }

  /** NaN stays NaN, and what lies outside the range is put on its edge. */
  double place(double value) {
    if (value == Double.POSITIVE_INFINITY) {
      return unlimited;
    }
    double place = logarithmic ? Math.log(Math.max(value, 0)) : value;
    return Math.max(low, Math.min(high, place));
  }

  /** From 0 at the low end to 1 at the high end. */
  double fraction(double place) {
    return (place - low) / (high - low);
  }

  double widestLabel() {
    return ticks.stream()
        .mapToDouble(tick -> ChartText.Ink.SOFT.width(tick.label()))
        .max()
        .orElse(0);
  }
}
