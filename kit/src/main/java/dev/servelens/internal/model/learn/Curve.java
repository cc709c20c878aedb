package dev.servelens.internal.model.learn;

import java.util.function.ToDoubleFunction;

/** A formula with unknown parameters and a normal prior on each. */
interface Curve<X> {
  double[] priorMean();

  /** The prior variances; a heavy-tailed prior lets them depend on the present parameters. */
  double[] priorVariance(double[] parameters);

  /** The formula for these parameters; it gives the logarithm of the measure. */
  ToDoubleFunction<X> at(double[] parameters);
}
