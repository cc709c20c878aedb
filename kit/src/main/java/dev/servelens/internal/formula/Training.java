package dev.servelens.internal.formula;

import dev.servelens.internal.evidence.Statistic;
import dev.servelens.internal.fit.model.Model;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.Random;
import java.util.TreeSet;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Fits one learner to parts of a sample: to choose its penalty, to test it, and to see it vary. */
@SuppressWarnings("ArrayRecordComponent") // Smile takes arrays, and trainings are never compared.
record Training(
    Learner learner,
    OptionalDouble penalty,
    boolean withIntercept,
    double[][] x,
    double[] y,
    List<int[]> points) {
  private static final int PENALTIES = 9;
  private static final int RESAMPLES = 200;

  /** The same on some of the points, each of which is the rows of its repeats. */
  private Training only(List<int[]> some) {
    return new Training(learner, penalty, withIntercept, x, y, some);
  }

  Training under(double fixed) {
    return new Training(learner, OptionalDouble.of(fixed), withIntercept, x, y, points);
  }

  private IntStream rows() {
    return points.stream().flatMapToInt(IntStream::of);
  }

  Learnt fit() {
    return Learnt.of(
        learner,
        chosenPenalty(),
        withIntercept,
        rows().mapToObj(row -> x[row]).toArray(double[][]::new),
        rows().mapToDouble(row -> y[row]).toArray());
  }

  /** The user's, else the one of a range that predicts held-out points best. */
  double chosenPenalty() {
    if (penalty.isPresent() || !learner.isPenalised()) {
      return penalty.orElse(Double.NaN);
    }
    // At the largest, ridge has shrunk each coefficient by half, and the lasso has none left.
    double largest =
        rows().count()
            * (learner == Learner.RIDGE
                ? 1
                : 2 * Statistic.STD.of(rows().mapToDouble(row -> y[row]).toArray()));
    return IntStream.range(0, PENALTIES)
        .mapToObj(step -> Math.max(Double.MIN_NORMAL, largest) * Math.pow(10, -step / 2.0))
        .map(each -> Map.entry(each, under(each).squaredError()))
        .min(Map.Entry.comparingByValue())
        .orElseThrow()
        .getKey();
  }

  private double squaredError() {
    double[] predicted = heldOut();
    return rows().mapToDouble(row -> Math.pow(predicted[row] - y[row], 2)).sum();
  }

  /** By row, the prediction made without its point, in the built-in model's folds; else NaN. */
  double[] heldOut() {
    double[] predicted = new double[y.length];
    Arrays.fill(predicted, Double.NaN);
    List<Integer> folds = Model.folds(points.size());
    for (int fold : new TreeSet<>(folds)) {
      Training rest =
          only(
              IntStream.range(0, points.size())
                  .filter(i -> folds.get(i) != fold)
                  .mapToObj(points::get)
                  .toList());
      if (rest.rows().count() > (learner == Learner.OLS ? x[0].length + 1 : 2)) {
        Learnt learnt = rest.fit();
        IntStream.range(0, points.size())
            .filter(i -> folds.get(i) == fold)
            .flatMap(i -> IntStream.of(points.get(i)))
            .forEach(row -> predicted[row] = learnt.at(x[row]));
      }
    }
    return predicted;
  }

  /** Fits to the points drawn anew with replacement, the same ones at each call. */
  List<Learnt> resampled() {
    Random random = new Random(1);
    return Stream.generate(
            () ->
                only(random.ints(points.size(), 0, points.size()).mapToObj(points::get).toList())
                    .fit())
        .limit(RESAMPLES)
        .toList();
  }
}
