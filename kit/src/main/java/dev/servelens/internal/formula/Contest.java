package dev.servelens.internal.formula;

import dev.servelens.internal.fit.Fitted;
import dev.servelens.internal.fit.Models;
import dev.servelens.internal.fit.model.Model;
import dev.servelens.internal.record.Percentiles;
import dev.servelens.internal.study.Dataset;
import dev.servelens.internal.study.RunFields;
import dev.servelens.internal.vocabulary.Coded;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;

/**
 * The held-out errors of a formula and of the built-in model, on the points that both predicted.
 */
record Contest(List<Entrant> entrants) {
  /**
   * One model's predictions, point by point.
   *
   * @param model {@code formula} or {@code built_in}
   */
  @SuppressWarnings("ArrayRecordComponent") // Entrants are never compared.
  record Entrant(String model, Coded method, double[] predicted, double[] measured) {
    /** As shares of what was measured. */
    private double[] errors() {
      return IntStream.range(0, predicted.length)
          .mapToDouble(i -> Math.abs(predicted[i] / measured[i] - 1))
          .filter(Double::isFinite)
          .toArray();
    }

    double error(double rank) {
      double[] errors = errors();
      return errors.length == 0 ? Double.NaN : Percentiles.of(errors, rank);
    }

    /** In the target's unit. */
    double rootMeanSquare() {
      return Math.sqrt(
          IntStream.range(0, predicted.length)
              .mapToDouble(i -> Math.pow(predicted[i] - measured[i], 2))
              .average()
              .orElse(Double.NaN));
    }
  }

  static Contest of(Regression fit, Optional<Dataset> study) {
    ModelFormula formula = fit.sample.formula;
    List<Fitted> rivals =
        study
            .flatMap(
                data ->
                    RunFields.of(data)
                        .measure(fit.sample.target().name())
                        .map(Models.of(data)::fits))
            .orElse(List.of())
            .stream()
            .filter(Fitted::hasModel)
            .toList();
    Map<Object, Double> builtIn = new HashMap<>();
    rivals.forEach(each -> builtIn.putAll(each.heldOut()));
    Function<int[], Object> point = rows -> fit.sample.cases.get(rows[0]).point();
    List<int[]> tested =
        fit.points.stream().filter(rows -> !Double.isNaN(fit.heldOut[rows[0]])).toList();
    List<int[]> shared =
        tested.stream().filter(rows -> builtIn.containsKey(point.apply(rows))).toList();
    boolean met = shared.size() >= Model.FEWEST_SETTINGS;
    List<int[]> points = met ? shared : tested;
    double[] measured = medians(points, row -> formula.back(fit.sample.cases.get(row).y()));
    Entrant own =
        new Entrant(
            "formula",
            fit.learner,
            medians(points, row -> formula.back(fit.heldOut[row])),
            measured);
    return new Contest(
        met
            ? List.of(
                own,
                new Entrant(
                    "built_in",
                    rivals.get(0).model().chosen().method(),
                    points.stream()
                        .mapToDouble(rows -> builtIn.getOrDefault(point.apply(rows), Double.NaN))
                        .toArray(),
                    measured))
            : List.of(own));
  }

  private static double[] medians(List<int[]> points, IntToDoubleFunction value) {
    return points.stream()
        .mapToDouble(rows -> Percentiles.median(IntStream.of(rows).mapToDouble(value).toArray()))
        .toArray();
  }

  Entrant own() {
    return entrants.get(0);
  }
}
