package dev.servelens.internal.progress;

import dev.servelens.internal.vocabulary.Coded;
import dev.servelens.internal.vocabulary.Tone;

/** An update's verdict. */
public enum Trend implements Coded {
  /** There is nothing earlier to compare with. */
  BASELINE,
  PROGRESS,
  REGRESSION,
  /** Something was gained, and something else lost. */
  TRADE_OFF,
  NO_CHANGE;

  @Override
  public String labelPrefix() {
    return "progress.trend";
  }

  @Override
  public Tone tone() {
    return switch (this) {
      case PROGRESS -> Tone.GOOD;
      case REGRESSION -> Tone.BAD;
      case TRADE_OFF -> Tone.WARN;
      case BASELINE, NO_CHANGE -> Tone.NEUTRAL;
    };
  }
}
