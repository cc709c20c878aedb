package dev.servelens.internal.fit.model;

import dev.servelens.internal.fit.Inputs;
import dev.servelens.internal.fit.Observation;
import dev.servelens.internal.fit.Sweep;
import dev.servelens.internal.fit.model.Server.Constant;
import dev.servelens.internal.record.Percentiles;
import dev.servelens.internal.vocabulary.Setting;
import java.util.ArrayList;
import java.util.List;
import java.util.function.ToDoubleFunction;

/**
 * The physical model as a curve. Its parameters are the logarithms of the server's constants, then
 * a coefficient for each setting that it has no term for, and for their pairs; these scale every
 * time.
 */
final class ServerCurve implements Formula<ServerCurve.Case> {
  private static final Constant[] CONSTANTS = Constant.values();
  private static final int MOST_PAIRED = 4;
  private static final double USUAL_EFFECT = 0.03;
  private static final double USUAL_INTERACTION = 0.015;

  /** A point, prepared for many evaluations. */
  static final class Case {
    private final Work work;
    private final double[] others;

    private Case(Work work, double[] others) {
      this.work = work;
      this.others = others;
    }
  }

  private final Response response;
  private final boolean decodeOnly;
  private final List<Feature> others;
  private final int pairs;
  private final double largestDemand;
  private final boolean guessesCapacity;
  private final double[] mean;

  ServerCurve(Sweep sweep, Features features) {
    response = Response.of(sweep.measure());
    decodeOnly = sweep.scope().phaseOnly() && response == Response.OUTPUT_RATE;
    others =
        features.all().stream()
            .filter(
                feature -> feature.role() == Feature.Role.OTHER || response == Response.CONSTANT)
            .toList();
    pairs = others.size() <= MOST_PAIRED ? others.size() * (others.size() - 1) / 2 : 0;
    List<Case> cases = sweep.observations().stream().map(each -> prepare(each.inputs())).toList();
    largestDemand =
        cases.stream()
            .mapToDouble(each -> each.work.batch() * each.work.context())
            .max()
            .orElseThrow();
    guessesCapacity = cases.stream().anyMatch(each -> Double.isNaN(each.work.kvCapacity()));
    mean = new double[CONSTANTS.length + others.size() + pairs];
    for (Constant constant : CONSTANTS) {
      mean[constant.slot()] = Math.log(constant.centre);
    }
    centreTimes(sweep.observations());
  }

  Case prepare(Inputs inputs) {
    double[] values = new double[others.size() + pairs];
    int pair = others.size();
    for (int i = 0; i < others.size(); i++) {
      Feature feature = others.get(i);
      values[i] = feature.isSwitch() ? 2 * feature.centred(inputs) : feature.standardised(inputs);
      for (int j = 0; j < i && pairs > 0; j++) {
        values[pair++] = values[i] * values[j];
      }
    }
    return new Case(Work.of(inputs, decodeOnly), values);
  }

  @Override
  public double[] priorMean() {
    return mean;
  }

  /** Most settings do little and a few do much, so the coefficients' prior is Cauchy's. */
  @Override
  public double[] priorVariance(double[] parameters) {
    double[] variance = new double[mean.length];
    for (int p = 0; p < variance.length; p++) {
      if (p < CONSTANTS.length) {
        variance[p] = CONSTANTS[p].deviation * CONSTANTS[p].deviation;
      } else {
        double usual = p < CONSTANTS.length + others.size() ? USUAL_EFFECT : USUAL_INTERACTION;
        variance[p] = usual * usual + parameters[p] * parameters[p] / 2;
      }
    }
    return variance;
  }

  @Override
  public ToDoubleFunction<Case> at(double[] parameters) {
    double[] constants = new double[CONSTANTS.length];
    for (int p = 0; p < constants.length; p++) {
      constants[p] = Math.exp(parameters[p]);
    }
    return point -> {
      double[] scaled =
          point.others.length == 0 ? constants : slowed(constants, slowdown(parameters, point));
      Server server = new Server(scaled, point.work, largestDemand);
      return Math.log(response.of(server, point.work, scaled[Constant.STEP.slot()]));
    };
  }

  /**
   * Where to begin the search: the loss has several valleys, above all for an unknown KV capacity.
   */
  List<double[]> starts() {
    List<double[]> starts = new ArrayList<>(List.of(mean));
    double[] computeBound = mean.clone();
    computeBound[Constant.SEQUENCE.slot()] += 1.5;
    computeBound[Constant.PREFILL.slot()] += 1.5;
    computeBound[Constant.STEP.slot()] -= 0.5;
    starts.add(computeBound);
    if (guessesCapacity) {
      for (double share : new double[] {0.7, 0.25, 0.08}) {
        double[] cramped = mean.clone();
        cramped[Constant.KV_GUESS.slot()] = Math.log(share);
        starts.add(cramped);
      }
    }
    return starts;
  }

  /**
   * From a row of the Jacobian: how much of a change in the server's speed shows in the measure.
   */
  static double exposure(double[] derivatives) {
    double sum = 0;
    for (Constant constant : CONSTANTS) {
      sum += constant.isTime ? derivatives[constant.slot()] : 0;
    }
    return Math.min(1, Math.abs(sum));
  }

  private static double slowdown(double[] parameters, Case point) {
    double sum = 0;
    for (int i = 0; i < point.others.length; i++) {
      sum += parameters[CONSTANTS.length + i] * point.others[i];
    }
    return Math.exp(sum);
  }

  private static double[] slowed(double[] constants, double slowdown) {
    double[] slowed = constants.clone();
    for (Constant constant : CONSTANTS) {
      slowed[constant.slot()] *= constant.isTime ? slowdown : 1;
    }
    return slowed;
  }

  /** Sets the time scale so that the prior, without pacing, matches the faster observations. */
  private void centreTimes(List<Observation> observations) {
    ToDoubleFunction<Case> prior = at(mean);
    double[] needed = new double[observations.size()];
    for (int i = 0; i < needed.length; i++) {
      Inputs unpaced = observations.get(i).inputs().with(Setting.REQUEST_RATE, Inputs.UNSET);
      needed[i] =
          response.timeExponent
              * (observations.get(i).log() - prior.applyAsDouble(prepare(unpaced)));
    }
    double shift = Percentiles.of(needed, response.timeExponent < 0 ? 30 : 70);
    for (Constant constant : CONSTANTS) {
      mean[constant.slot()] += constant.isTime ? shift : 0;
    }
  }
}
