package dev.servelens.internal.fit.model;

/** A point as the Gaussian process sees it. */
final class Site {
  /** The standardised features. */
  final double[] place;

  /** The physical model's derivatives, each times its parameter's prior standard deviation. */
  final double[] basis;

  /**
   * The share, 0..1, of the server's own irregularities that shows here; little does when the
   * client sets the pace.
   */
  final double exposure;

  Site(double[] place, double[] basis, double exposure) {
    this.place = place;
    this.basis = basis;
    this.exposure = exposure;
  }
}
