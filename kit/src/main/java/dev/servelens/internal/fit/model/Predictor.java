package dev.servelens.internal.fit.model;

import dev.servelens.internal.fit.Inputs;

/** A fitted model. */
interface Predictor {
  /** The logarithm of the measure at a point. */
  double log(Inputs inputs);
}
