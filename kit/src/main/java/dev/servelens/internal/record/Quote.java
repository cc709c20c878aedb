package dev.servelens.internal.record;

import dev.servelens.internal.vocabulary.Coded;

/**
 * Words of a worklog that a reviewer should see as they were written. They are shown as the
 * author's, and no verdict of ours rests on them.
 */
public record Quote(Origin origin, Kind kind, String text) implements Fact {
  /** What the author does with the words. */
  public enum Kind implements Coded {
    /** Announces a decision as such. */
VERDICT,
/** Sums up, or concludes. */
RESULT,
    /** Says what is unproven, noisy or got worse. */
    CAVEAT,
    NEXT,
    /** Calls the run on this line a baseline. */
    BASELINE,
/** Names a candidate that was not run. */
PLANNED;

    @Override
    public String labelPrefix() {
      return "decision.quote";
    }
  }
}
