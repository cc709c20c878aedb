package dev.servelens.internal.compare;

import dev.servelens.internal.evidence.Interval;
import dev.servelens.internal.record.Quantity;
import dev.servelens.internal.vocabulary.Measure;
import dev.servelens.internal.vocabulary.Message;

/**
 * One metric at one load, B against A. What is not known is NaN.
 *
 * @param a the median of A's repeats
 * @param change b/a - 1 and its interval
 * @param noise the standard deviation of one run, as a share
 * @param repeatsNeeded how many a side would probably settle an undecided verdict
 */
public record Change(
    Measure measure,
    Quantity a,
    Quantity b,
    Interval change,
    Verdict verdict,
    Message reason,
    double noise,
    double repeatsNeeded) {

  /** A verdict that rests on no interval. */
  static Change plain(Measure measure, Quantity a, Quantity b, Verdict verdict, Message reason) {
    Interval change = new Interval(between(a, b), Double.NaN, Double.NaN);
    return new Change(measure, a, b, change, verdict, reason, Double.NaN, Double.NaN);
  }

  static double between(Quantity a, Quantity b) {
    return a.value() > 0 ? b.value() / a.value() - 1 : Double.NaN;
  }

  /** Undecided for a reason that more repeats would not remove. */
  Change withheld(Message why) {
    return plain(measure, a, b, Verdict.UNDECIDED, why);
  }

  Change because(Message why) {
    return new Change(measure, a, b, change, verdict, why, noise, repeatsNeeded);
  }

  Change needing(double repeats) {
    return new Change(measure, a, b, change, verdict, reason, noise, repeats);
  }
}
