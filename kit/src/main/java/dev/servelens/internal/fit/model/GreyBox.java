package dev.servelens.internal.fit.model;

import dev.servelens.internal.fit.Inputs;
import dev.servelens.internal.fit.Observation;
import dev.servelens.internal.fit.Sweep;
import dev.servelens.internal.record.Percentiles;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The physical model with a Gaussian process on what it misses, and on its own uncertain
 * parameters.
 */
final class GreyBox implements Predictor {
  private static final double USUAL_ERROR = 0.03;
  private static final double LEAST_EXPOSURE = 0.25;
  private static final int SCOUTING_STEPS = 8;
  private static final int STEPS = 25;

  /**
   * Where the formula fits badly all round, a miss of this many median misses is still no outlier.
   */
  private static final double TOLERATED_MISSES = 3;

  private static final int MOST_FOR_SEARCH = 80;

  private final Features features;
  private final ServerCurve curve;
  private final double[] parameters;
  private final double errorScale;
  private final RepeatNoise repeats;
  private final GaussianProcess process;

  private GreyBox(
      Features features,
      ServerCurve curve,
      double[] parameters,
      double errorScale,
      List<Observation> observations,
      @Nullable Kernel kernel) {
    this.features = features;
    this.curve = curve;
    this.parameters = parameters;
    this.errorScale = errorScale;
    this.repeats = new RepeatNoise(observations);
    this.process =
        kernel == null
            ? condition(observations, Kernel.prior(features.all())).tuned()
            : condition(observations, kernel).reweighted().reweighted();
  }

  /**
   * The costly searches, for the best valley and for the kernel, see only a sample of a large
   * sweep.
   */
  static GreyBox fit(Sweep sweep, Features features) {
    ServerCurve curve = new ServerCurve(sweep, features);
    List<Observation> sample = sweep.thinned(MOST_FOR_SEARCH).observations();
    RobustFit<ServerCurve.Case> search = search(curve, sample, USUAL_ERROR);
    double[] best = curve.priorMean();
    for (double[] start : curve.starts()) {
      double[] found = search.descend(start, SCOUTING_STEPS);
      best = search.loss(found) < search.loss(best) ? found : best;
    }
    best = search.descend(best, STEPS);
    double[] misses = Arrays.stream(search.residuals(best)).map(Math::abs).toArray();
    double scale = Math.max(USUAL_ERROR, TOLERATED_MISSES * Percentiles.median(misses));
    double[] fitted = search(curve, sample, scale).descend(best, STEPS);
    GreyBox tuned = new GreyBox(features, curve, fitted, scale, sample, null);
    return sample.size() == sweep.observations().size() ? tuned : tuned.refit(sweep.observations());
  }

  /**
   * The model on other observations: the search starts from these parameters, and the kernel stays.
   */
  private GreyBox refit(List<Observation> observations) {
    double[] moved = search(curve, observations, errorScale).descend(parameters, SCOUTING_STEPS);
    return new GreyBox(features, curve, moved, errorScale, observations, process.kernel());
  }

  @Override
  public double log(Inputs inputs) {
    return belief(inputs).log();
  }

  /** The posterior at a point. */
  Belief belief(Inputs inputs) {
    List<ServerCurve.Case> point = List.of(curve.prepare(inputs));
    double[] derivatives = RobustFit.jacobian(curve, parameters, point)[0];
    Site site = site(inputs, derivatives);
    double log =
        RobustFit.values(curve, parameters, point)[0] - travelled(derivatives) + process.mean(site);
    return new Belief(log, process.variance(site));
  }

  /** The variance of the difference between the function at two points. */
  double varianceOfDifference(Inputs a, Inputs b) {
    double[][] derivatives =
        RobustFit.jacobian(curve, parameters, List.of(curve.prepare(a), curve.prepare(b)));
    Site first = site(a, derivatives[0]);
    Site second = site(b, derivatives[1]);
    return Math.max(
        0,
        process.variance(first) + process.variance(second) - 2 * process.covariance(first, second));
  }

  /** The variance that a new measurement adds to the function's. */
  double noise() {
    return process.kernel().noise() + repeats.ofNew();
  }

  /** The mean and variance of a logarithm. */
  record Belief(double log, double variance) {}

  private static RobustFit<ServerCurve.Case> search(
      ServerCurve curve, List<Observation> observations, double scale) {
    return new RobustFit<>(
        curve,
        observations.stream().map(each -> curve.prepare(each.inputs())).toList(),
        observations.stream().mapToDouble(Observation::log).toArray(),
        scale);
  }

  /**
   * The targets are what is left by the curve, made linear at its fit and taken back to its prior
   * mean.
   */
  private GaussianProcess condition(List<Observation> observations, Kernel kernel) {
    List<ServerCurve.Case> cases =
        observations.stream().map(each -> curve.prepare(each.inputs())).toList();
    double[] fitted = RobustFit.values(curve, parameters, cases);
    double[][] jacobian = RobustFit.jacobian(curve, parameters, cases);
    List<Site> sites = new ArrayList<>();
    double[] targets = new double[fitted.length];
    double[] noise = new double[fitted.length];

    for (int i = 0; i < fitted.length; i++) {
      Observation observation = observations.get(i);
      sites.add(site(observation.inputs(), jacobian[i]));
      targets[i] = observation.log() - fitted[i] + travelled(jacobian[i]);
      noise[i] = repeats.of(observation);
    }
    return new GaussianProcess(kernel, sites, targets, noise);
  }

  private double travelled(double[] derivatives) {
    double[] mean = curve.priorMean();
    double sum = 0;
    for (int p = 0; p < mean.length; p++) {
      sum += derivatives[p] * (parameters[p] - mean[p]);
    }
    return sum;
  }

  private Site site(Inputs inputs, double[] derivatives) {
    double[] basis = curve.priorVariance(parameters);
    for (int p = 0; p < basis.length; p++) {
      basis[p] = Math.sqrt(basis[p]) * derivatives[p];
    }
    return new Site(
        features.standardised(inputs),
        basis,
        Math.max(LEAST_EXPOSURE, ServerCurve.exposure(derivatives)));
  }
}
