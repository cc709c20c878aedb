package dev.servelens.internal.fit.model;

import dev.servelens.internal.fit.Inputs;
import dev.servelens.internal.fit.Observation;
import java.util.Arrays;
import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.stream.LongStream;
import smile.base.cart.Loss;
import smile.data.DataFrame;
import smile.data.Tuple;
import smile.data.formula.Formula;
import smile.data.type.StructType;
import smile.regression.GradientTreeBoost;
import smile.regression.RandomForest;

/**
 * Smile's tree ensembles on the features. They are small, since each is grown once for every fold.
 */
final class Trees implements Predictor {
  private static final String TARGET = "y";
  private static final int FOREST_TREES = 12;
  private static final int BOOSTED_TREES = 24;
  private static final double SHRINKAGE = 0.3;

  private final Features features;
  private final StructType schema;
  private final ToDoubleFunction<Tuple> ensemble;

  private Trees(Features features, DataFrame frame, ToDoubleFunction<Tuple> ensemble) {
    this.features = features;
    this.schema = frame.schema();
    this.ensemble = ensemble;
  }

  static Trees forest(Features features, List<Observation> observations) {
    DataFrame frame = frame(features, observations);
    RandomForest forest =
        RandomForest.fit(
            Formula.lhs(TARGET),
            frame,
            FOREST_TREES,
            features.all().size(),
            12,
            Math.max(2, frame.nrow()),
            1,
            1.0,
            LongStream.rangeClosed(2, FOREST_TREES + 1));
    return new Trees(features, frame, forest::predict);
  }

  static Trees boosted(Features features, List<Observation> observations) {
    DataFrame frame = frame(features, observations);
    GradientTreeBoost boost =
        GradientTreeBoost.fit(
            Formula.lhs(TARGET), frame, Loss.ls(), BOOSTED_TREES, 4, 8, 1, SHRINKAGE, 1.0);
    return new Trees(features, frame, boost::predict);
  }

  @Override
  public double log(Inputs inputs) {
    return ensemble.applyAsDouble(Tuple.of(row(features, inputs, 0), schema));
  }

  private static DataFrame frame(Features features, List<Observation> observations) {
    int width = features.all().size();
    String[] names = new String[width + 1];
    Arrays.setAll(names, column -> column < width ? "x" + column : TARGET);
    return DataFrame.of(
        observations.stream()
            .map(each -> row(features, each.inputs(), each.log()))
            .toArray(double[][]::new),
        names);
  }

  private static double[] row(Features features, Inputs inputs, double target) {
    double[] row = Arrays.copyOf(features.standardised(inputs), features.all().size() + 1);
    row[row.length - 1] = target;
    return row;
  }
}
