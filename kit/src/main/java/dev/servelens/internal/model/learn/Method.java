package dev.servelens.internal.model.learn;

import dev.servelens.internal.core.Coded;

/** The candidate models, in the order of preference when their errors are alike. */
public enum Method implements Coded {
  GREY_BOX,
  LOG_LINEAR,
  USL,
  RANDOM_FOREST,
  GRADIENT_BOOSTING;

  @Override
  public String labelPrefix() {
    return "model.method";
  }

  /** Trees repeat the last level that they saw. */
  boolean isTrees() {
    return this == RANDOM_FOREST || this == GRADIENT_BOOSTING;
  }
}
