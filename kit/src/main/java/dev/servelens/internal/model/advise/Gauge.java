package dev.servelens.internal.model.advise;

import dev.servelens.internal.core.Measure;
import dev.servelens.internal.core.Quantity;
import dev.servelens.internal.core.Setting;
import dev.servelens.internal.core.Unit;
import dev.servelens.internal.judge.Derived;
import dev.servelens.internal.judge.Score;
import dev.servelens.internal.model.fit.Fitted;
import dev.servelens.internal.model.learn.Prediction;
import dev.servelens.internal.model.sweep.Inputs;
import dev.servelens.internal.model.sweep.Observation;
import dev.servelens.internal.model.sweep.Sweeps;
import java.util.List;
import java.util.Optional;

/** Reads a goal or a limited quantity at the points of one sweep, as measured or as predicted. */
final class Gauge {
  private final Sweeps sweeps;
  private final Fitted primary;
  private final Goal goal;

  Gauge(Sweeps sweeps, Fitted primary, Goal goal) {
    this.sweeps = sweeps;
    this.primary = primary;
    this.goal = goal;
  }

  /** From the medians of the repeats that no finding spoils; NaN when a term has none. */
  double measured(Observation observation) {
    double sum = 0;
    for (Score.Term term : goal.terms()) {
      sum += term.weight() * median(observation, term.measure());
    }
    return sum / divisor(observation.inputs());
  }

  Estimate predicted(Inputs point) {
    Estimate sum = Estimate.exactly(0);
    for (Score.Term term : goal.terms()) {
      sum = sum.plus(predicted(point, term.measure()).times(term.weight()));
    }
    return sum.times(1 / divisor(point));
  }

  /**
   * A share, or a measure with too few figures for a model, is taken from the nearest measured
   * point.
   */
  private Estimate predicted(Inputs point, Measure measure) {
    Optional<Fitted> fitted =
        primary
            .of(measure)
            .filter(each -> each.hasModel() && measure.metric().unit() != Unit.SHARE);
    if (fitted.isEmpty()) {
      return Estimate.exactly(median(primary.sweep().nearest(point), measure));
    }
    Prediction prediction = fitted.get().smoothModel().predict(point);
    return new Estimate(prediction.value(), prediction.low(), prediction.high());
  }

  private double median(Observation observation, Measure measure) {
    List<Quantity> figures =
        observation.runs().stream()
            .filter(run -> sweeps.spoiler(run, measure).isEmpty())
            .flatMap(run -> Derived.of(run, measure).stream())
            .toList();
    return Derived.median(figures).map(Quantity::value).orElse(Double.NaN);
  }

  private double divisor(Inputs point) {
    return goal.perGpu()
        ? Derived.gpus(point.settings(List.of(Setting.GPUS, Setting.TP, Setting.PP, Setting.DP)))
        : 1;
  }
}
