package dev.servelens.internal.read.worklog.grammar;

import dev.servelens.internal.vocabulary.Metric;
import dev.servelens.internal.vocabulary.WrittenUnit;
import org.jspecify.annotations.Nullable;

/**
 * An amount that has found its metric.
 *
 * @param at its index among the pieces
 * @param unit as written, or as its label or neighbour supplies it
 * @param difference whether it is a delta
 */
record Bound(
    int at,
    Amount amount,
    Label label,
    Metric metric,
    @Nullable WrittenUnit unit,
    Link link,
    boolean difference) {
  /** The factor from the written number to the metric's unit. */
  double factor() {
    return unit == null ? 1 : unit.factorFor(metric);
  }

  Bound as(Metric other) {
    return new Bound(at, amount, label, other, unit, link, difference);
  }

  double value() {
    return amount.low().value() * factor();
  }

  /** Whether the two are the same quantity, counting both readings of generation speed as one. */
  boolean isLike(Bound other) {
    return Claim.family(metric).equals(Claim.family(other.metric))
        && difference == other.difference;
  }
}
