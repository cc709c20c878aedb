package dev.servelens.internal.model.learn;

import dev.servelens.internal.model.sweep.Inputs;

/** A fitted model. */
interface Predictor {
  /** The logarithm of the measure at a point. */
  double log(Inputs inputs);
}
