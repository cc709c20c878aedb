package dev.servelens.internal.fit.model;

import dev.servelens.internal.vocabulary.Coded;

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
