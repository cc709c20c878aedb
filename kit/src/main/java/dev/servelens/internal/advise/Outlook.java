package dev.servelens.internal.advise;

import dev.servelens.internal.evidence.Derived;
import dev.servelens.internal.evidence.Score;
import dev.servelens.internal.fit.Fitted;
import dev.servelens.internal.fit.Inputs;
import dev.servelens.internal.fit.Observation;
import dev.servelens.internal.fit.Sweeps;
import dev.servelens.internal.fit.model.Prediction;
import dev.servelens.internal.record.Quantity;
import dev.servelens.internal.vocabulary.Measure;
import dev.servelens.internal.vocabulary.Setting;
import dev.servelens.internal.vocabulary.Unit;
import java.util.List;
import java.util.Optional;

/** Reads a goal or a limited quantity at the points of one sweep, as measured or as predicted. */
final class Outlook {
  private final Sweeps sweeps;
  private final Fitted primary;
  private final Goal goal;

  Outlook(Sweeps sweeps, Fitted primary, Goal goal) {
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

  Expectation predicted(Inputs point) {
    Expectation sum = Expectation.exactly(0);
    for (Score.Term term : goal.terms()) {
      sum = sum.plus(predicted(point, term.measure()).times(term.weight()));
    }
    return sum.times(1 / divisor(point));
  }

  /**
   * A share, or a measure with too few figures for a model, is taken from the nearest measured
   * point.
   */
  private Expectation predicted(Inputs point, Measure measure) {
    Optional<Fitted> fitted =
        primary
            .of(measure)
            .filter(each -> each.hasModel() && measure.metric().unit() != Unit.SHARE);
    if (fitted.isEmpty()) {
      return Expectation.exactly(median(primary.sweep().nearest(point), measure));
    }
    Prediction prediction = fitted.get().smoothModel().predict(point);
    return new Expectation(prediction.value(), prediction.low(), prediction.high());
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
