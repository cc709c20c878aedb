package dev.servelens.internal.fit.model;

import dev.servelens.internal.fit.Inputs;
import dev.servelens.internal.fit.Observation;
import dev.servelens.internal.fit.Sweep;
import dev.servelens.internal.record.Percentiles;
import java.util.List;
import java.util.function.ToDoubleFunction;

/**
 * Gunther's Universal Scalability Law on the effective batch: X = x B / (1 + s (B - 1) + k B (B -
 * 1)).
 */
final class Usl implements Predictor, Formula<Double> {
  private static final double[] PRIOR_VARIANCE = {4, 9, 9};

  private final double[] mean;
  private final double[] parameters;

  Usl(List<Observation> observations) {
    List<Double> batches = observations.stream().map(each -> batch(each.inputs())).toList();
    double[] perRequest =
        observations.stream()
            .mapToDouble(each -> each.log() - Math.log(batch(each.inputs())))
            .toArray();
    mean = new double[] {Percentiles.of(perRequest, 90), Math.log(0.02), Math.log(1e-5)};
    parameters =
        new RobustFit<>(
                this, batches, observations.stream().mapToDouble(Observation::log).toArray(), 0.1)
            .descend(mean, 25);
  }

  /** The law is about throughput under a load that varies. */
  static boolean suits(Sweep sweep, Features features) {
    Response response = Response.of(sweep.measure());
    return response.timeExponent < 0
        && response != Response.USER_SPEED
        && features.all().stream().anyMatch(feature -> feature.role() == Feature.Role.BATCH);
  }

  @Override
  public double log(Inputs inputs) {
    return at(parameters).applyAsDouble(batch(inputs));
  }

  @Override
  public double[] priorMean() {
    return mean;
  }

  @Override
  public double[] priorVariance(double[] logs) {
    return PRIOR_VARIANCE.clone();
  }

  @Override
  public ToDoubleFunction<Double> at(double[] logs) {
    double contention = Math.exp(logs[1]);
    double crosstalk = Math.exp(logs[2]);
    return batch ->
        logs[0] + Math.log(batch / (1 + (batch - 1) * (contention + crosstalk * batch)));
  }

  private static double batch(Inputs inputs) {
    return Math.max(1, Math.min(inputs.effectiveBatch(), Work.MOST_IN_FLIGHT));
  }
}
