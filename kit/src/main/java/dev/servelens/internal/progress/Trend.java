package dev.servelens.internal.progress;

import dev.servelens.internal.vocabulary.Coded;
import dev.servelens.internal.vocabulary.Tone;

/** An update's verdict. */
public enum Trend implements Coded {
  /** There is nothing earlier to compare with. */
  BASELINE,
  PROGRESS,
  REGRESSION,
  NO_CHANGE;

  @Override
  public String labelPrefix() {
    return "progress.trend";
  }

  @Override
  public Tone tone() {
    return this == PROGRESS ? Tone.GOOD : this == REGRESSION ? Tone.BAD : Tone.NEUTRAL;
  }
}
