package dev.servelens.internal.record;

import dev.servelens.internal.vocabulary.Measure;
import dev.servelens.internal.vocabulary.Metric;
import dev.servelens.internal.vocabulary.Stat;
import java.math.BigDecimal;
import java.util.List;
import java.util.Optional;

/**
 * One number in its metric's canonical unit.
 *
 * @param rounding how far the true value may lie from the printed one, in the canonical unit: half
 *     the last printed digit, or 0 for a full-precision number
 * @param definition how the tool defines it, where tools differ: {@link #WHOLE_RUN}, {@link
 *     #PHASE_ONLY} or another short code; empty when there is nothing to say. Figures with
 *     different non-empty definitions are not comparable. A count of a log's lines has the first of
 *     them
 * @param derived whether it was worked out from other figures rather than read
 */
public record Figure(
    Metric metric,
    Stat stat,
    double value,
    Origin origin,
    double rounding,
    String definition,
    boolean derived) {
  /** Tokens divided by the whole run's time, prefill included. */
  public static final String WHOLE_RUN = "whole-run";

  /** Tokens divided by the time of the prefill or decode phase alone. */
  public static final String PHASE_ONLY = "phase-only";

  public static Figure of(Metric metric, Stat stat, double value, Origin origin) {
    return new Figure(metric, stat, value, origin, 0, "", false);
  }

  /** Half the last digit of a number as printed: 0.005 for {@code 21.38}, 0.5 for {@code 1,484}. */
  public static double roundingOf(String printed) {
    try {
      return new BigDecimal(printed.replace(",", "").strip()).ulp().doubleValue() / 2;
    } catch (NumberFormatException | ArithmeticException notPlainDecimal) {
      return 0;
    }
  }

  /** The first of these that is of the metric. */
  public static Optional<Figure> among(List<Figure> figures, Metric metric) {
    return figures.stream().filter(figure -> figure.metric.equals(metric)).findFirst();
  }

  public Figure roundedTo(double halfStep) {
    return new Figure(metric, stat, value, origin, halfStep, definition, derived);
  }

  /** The written number, as a plain figure of another metric. */
  public Figure refiledAs(Metric other) {
    return of(other, stat, value, origin).roundedTo(rounding);
  }

  public Figure definedAs(String how) {
    return new Figure(metric, stat, value, origin, rounding, how, derived);
  }

  public Figure asDerived() {
    return new Figure(metric, stat, value, origin, rounding, definition, true);
  }

  public Measure measure() {
    return new Measure(metric, stat);
  }

  public Quantity quantity() {
    return new Quantity(value, metric.unit(), List.of(origin));
  }

  /** Whether both could be the same number, printed to different precision. */
  public boolean agreesWith(Figure other) {
    // Printed to the same digit, 443 and 444 are two numbers.
    double slack =
        (rounding == other.rounding ? rounding : rounding + other.rounding)
            + 1e-9 * Math.max(Math.abs(value), Math.abs(other.value));
    return Math.abs(value - other.value) <= slack;
  }
}
