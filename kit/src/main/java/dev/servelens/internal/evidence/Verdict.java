package dev.servelens.internal.evidence;

import dev.servelens.internal.vocabulary.Coded;
import dev.servelens.internal.vocabulary.Tone;

/** What can be said of B against A. */
public enum Verdict implements Coded {
  BETTER,
  WORSE,
  /** Shown to lie within the margin, which is more than not being shown to differ. */
  SAME,
  UNDECIDED;

  @Override
  public String labelPrefix() {
    return "compare.verdict";
  }

  @Override
  public Tone tone() {
    return this == BETTER ? Tone.GOOD : this == WORSE ? Tone.BAD : Tone.NEUTRAL;
  }

  public boolean isDifferent() {
    return this == BETTER || this == WORSE;
  }

  /** A difference must be both clear of zero and larger than the margin. */
  static Verdict of(Interval change, double margin, Gauge gauge) {
    if (change.low() >= -margin && change.high() <= margin) {
      return SAME;
    }
    boolean clear = change.low() > 0 || change.high() < 0;
    if (!clear || Math.abs(change.centre()) <= margin) {
      return UNDECIDED;
    }
    return of(change.centre(), gauge);
  }

  /** The verdict on a change that is taken to be real. */
  static Verdict of(double change, Gauge gauge) {
    return change * gauge.sign() > 0 ? BETTER : WORSE;
  }
}
