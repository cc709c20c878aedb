package dev.servelens.internal.record;

import dev.servelens.internal.vocabulary.Coded;

/** What a written figure claims to be. */
public enum Role implements Coded {
  /** Measured. */
  RESULT,
  /** One end of a measured range. */
  RANGE,
  /** A goal, threshold or estimate: nobody measured it. */
  TARGET,
  /** A difference or ratio. */
  DELTA;

  @Override
  public String labelPrefix() {
    return "vocab.role";
  }
}
