package dev.servelens.internal.fit.model;

import java.util.function.ToDoubleFunction;

/** A formula with unknown parameters and a normal prior on each. */
interface Formula<X> {
  double[] priorMean();

  /** The prior variances; a heavy-tailed prior lets them depend on the present parameters. */
  double[] priorVariance(double[] parameters);

  /** The formula for these parameters; it gives the logarithm of the measure. */
  ToDoubleFunction<X> at(double[] parameters);
}
