package dev.servelens.internal.formula;

import dev.servelens.internal.evidence.Statistic;
import dev.servelens.internal.record.InputException;
import dev.servelens.internal.vocabulary.Message;
import java.util.Arrays;
import java.util.function.ToDoubleFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import smile.base.cart.Loss;
import smile.data.DataFrame;
import smile.data.Tuple;
import smile.data.formula.Formula;
import smile.regression.GradientTreeBoost;
import smile.regression.LASSO;
import smile.regression.LinearModel;
import smile.regression.OLS;
import smile.regression.RandomForest;
import smile.regression.RidgeRegression;

/**
 * What Smile learns from some rows.
 *
 * @param intercept NaN for trees
 * @param weights each column's coefficient or, for trees, its share of what they explain; NaN for a
 *     column that the rows say nothing of
 */
@SuppressWarnings("ArrayRecordComponent") // Smile gives arrays, and they are never compared.
record Learnt(double intercept, double[] weights, ToDoubleFunction<double[]> predictor) {
  private static final String TARGET = "y";
  private static final int TREES = 200;
  private static final double SHRINKAGE = 0.1;
  private static final double LASSO_TOLERANCE = 1e-7;

  /** The lasso's solver comes near zero and never reaches it. */
  private static final double AS_GOOD_AS_ZERO = 1e-5;

  /**
   * A column that never varies is left out and, for least squares, one that follows from others.
   */
  static Learnt of(
      Learner learner, double penalty, boolean withIntercept, double[][] x, double[] y) {
    int width = x[0].length;
    int[] used =
        learner == Learner.OLS
            ? new Collinearity(x, withIntercept).independent()
            : IntStream.range(0, width).filter(column -> spread(x, column) > 0).toArray();
    double[] weights = new double[width];
    Arrays.fill(weights, Double.NaN);
    boolean level = Arrays.stream(y).distinct().count() == 1 && withIntercept;
    if (used.length == 0 || level) {
      double mean = withIntercept ? Statistic.MEAN.of(y) : 0;
      IntStream.of(used).forEach(column -> weights[column] = 0);
      return new Learnt(mean, weights, row -> mean);
    }
    String[] names =
        IntStream.rangeClosed(0, used.length)
            .mapToObj(i -> i < used.length ? "x" + i : TARGET)
            .toArray(String[]::new);
    DataFrame frame =
        DataFrame.of(
            IntStream.range(0, y.length)
                .mapToObj(row -> row(x[row], used, y[row]))
                .toArray(double[][]::new),
            names);
    if (learner.isTrees()) {
      return trees(learner, frame, used, weights);
    }
    LinearModel model = linear(learner, penalty, withIntercept, frame);
    double scale = Statistic.STD.of(y);
    for (int i = 0; i < used.length; i++) {
      double weight = model.coefficients()[i];
      weights[used[i]] =
          learner == Learner.LASSO
                  && Math.abs(weight) * spread(x, used[i]) < AS_GOOD_AS_ZERO * scale
              ? 0
              : weight;
    }
    double constant = withIntercept ? model.intercept() : 0;
    return new Learnt(
        constant,
        weights,
        row ->
            constant
                + IntStream.of(used).mapToDouble(column -> weights[column] * row[column]).sum());
  }

  private static LinearModel linear(
      Learner learner, double penalty, boolean withIntercept, DataFrame frame) {
    Stream<String> terms =
        Stream.concat(
            Stream.of(frame.names()).filter(name -> !name.equals(TARGET)),
            Stream.of("0").filter(any -> !withIntercept));
    Formula formula = Formula.of(TARGET, terms.toArray(String[]::new));
    try {
      return switch (learner) {
        case RIDGE -> RidgeRegression.fit(formula, frame, penalty);
        case LASSO -> LASSO.fit(formula, frame, penalty, LASSO_TOLERANCE, 1000);
        default -> OLS.fit(formula, frame, "qr", false, false);
      };
    } catch (LinkageError noLibrary) {
      throw new InputException(
          Message.of("formula.no_blas")
              .with("platform", System.getProperty("os.name") + " " + System.getProperty("os.arch"))
              .with("problem", noLibrary.toString()));
    }
  }

  private static Learnt trees(Learner learner, DataFrame frame, int[] used, double[] weights) {
    Formula formula = Formula.lhs(TARGET);
    ToDoubleFunction<Tuple> ensemble;
    double[] importance;
    if (learner == Learner.FOREST) {
      RandomForest forest =
          RandomForest.fit(
              formula,
              frame,
              TREES,
              used.length,
              20,
              Math.max(2, frame.nrow()),
              2,
              1.0,
              LongStream.rangeClosed(2, TREES + 1));
      ensemble = forest::predict;
      importance = forest.importance();
    } else {
      GradientTreeBoost boost =
          GradientTreeBoost.fit(formula, frame, Loss.ls(), TREES, 4, 8, 2, SHRINKAGE, 1.0);
      ensemble = boost::predict;
      importance = boost.importance();
    }
    double total = Arrays.stream(importance).sum();
    IntStream.range(0, used.length)
        .forEach(i -> weights[used[i]] = total > 0 ? importance[i] / total : 0);
    return new Learnt(
        Double.NaN,
        weights,
        row -> ensemble.applyAsDouble(Tuple.of(row(row, used, 0), frame.schema())));
  }

  private static double[] row(double[] all, int[] used, double target) {
    return DoubleStream.concat(
            IntStream.of(used).mapToDouble(column -> all[column]), DoubleStream.of(target))
        .toArray();
  }

  /** A column's standard deviation; exactly 0 where it never varies. */
  static double spread(double[][] x, int column) {
    double[] values = Stream.of(x).mapToDouble(row -> row[column]).toArray();
    return Arrays.stream(values).allMatch(value -> value == values[0])
        ? 0
        : Statistic.STD.of(values);
  }

  double at(double[] row) {
    return predictor.applyAsDouble(row);
  }
}
