package dev.servelens.internal.vocabulary;

import java.util.Locale;

/** A unit as written, with the factor that takes it to ms, GiB, a fraction and so on. */
public record WrittenUnit(Dimension dimension, double factor) {
  /** Reads the lexicon's {@code time 1000}. */
  public static WrittenUnit parse(String value) {
    int gap = value.indexOf(' ');
    String name = gap < 0 ? value : value.substring(0, gap);
    return new WrittenUnit(
        Dimension.valueOf(name.toUpperCase(Locale.ROOT)),
        gap < 0 ? 1 : Double.parseDouble(value.substring(gap + 1)));
  }

  public double factorFor(Metric metric) {
    return dimension == Dimension.TIME && metric.unit() == Unit.SECONDS ? factor / 1000 : factor;
  }

  /**
   * The factor from a unit, which may be empty, to the metric's own; NaN if it is not one of its.
   */
  public static double factor(Metric metric, String unit) {
    return Scales.factor(metric, unit);
  }
}
