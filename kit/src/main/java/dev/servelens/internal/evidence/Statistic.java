package dev.servelens.internal.evidence;

import dev.servelens.internal.record.Percentiles;
import dev.servelens.internal.vocabulary.Coded;
import dev.servelens.internal.vocabulary.Unit;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Optional;
import java.util.function.DoubleUnaryOperator;

/** A way to make one figure of many. */
public enum Statistic implements Coded {
  MEDIAN,
  MEAN,
  MIN,
  MAX,
  SUM,
  /** The sample standard deviation. */
  STD,
  /** The standard deviation over the mean. */
  CV,
  COUNT;

  @Override
  public String labelPrefix() {
    return "shape.statistic";
  }

  /** NaN for the scatter of one value. */
  public double of(double[] values) {
    DoubleSummaryStatistics all = Arrays.stream(values).summaryStatistics();
    return switch (this) {
      case MEDIAN -> Percentiles.median(values);
      case MEAN -> all.getAverage();
      case MIN -> all.getMin();
      case MAX -> all.getMax();
      case SUM -> all.getSum();
      case STD -> values.length < 2 ? Double.NaN : Noise.of(values).sd();
      case CV -> STD.of(values) / all.getAverage();
      case COUNT -> values.length;
    };
  }

  /** The 95% interval of a median or a mean, from three independent values on. */
  public Interval interval(double centre, double[] values) {
    Optional<Interval> onLogs =
        this == MEDIAN ? Interval.ofRepeats(centre, values) : Optional.empty();
    return this == MEDIAN || this == MEAN
        ? onLogs.or(() -> Interval.ofMean(centre, values)).orElse(Interval.UNKNOWN)
        : Interval.UNKNOWN;
  }

  /**
   * As {@link #interval(double, double[])}, for values that come in three or more clusters, which
   * alone are independent. A mean has the cluster-robust error, and a median Woodruff's interval.
   */
  Interval pooled(double centre, List<double[]> clusters) {
    if (clusters.size() < Interval.FEWEST || !(this == MEDIAN || this == MEAN)) {
      return Interval.UNKNOWN;
    }
    double[] all = clusters.stream().flatMapToDouble(Arrays::stream).toArray();
    DoubleUnaryOperator pull =
        this == MEAN ? value -> value - centre : value -> Math.signum(value - centre) / 2;
    double[] sums =
        clusters.stream().mapToDouble(cluster -> Arrays.stream(cluster).map(pull).sum()).toArray();
    double half =
        Student.critical(Interval.ALPHA, sums.length - 1)
            * Noise.of(sums).sd()
            * Math.sqrt(sums.length)
            / all.length;
    return this == MEAN
        ? new Interval(centre, centre - half, centre + half)
        : new Interval(
            centre,
            Percentiles.of(all, Math.max(0, 50 - 100 * half)),
            Percentiles.of(all, Math.min(100, 50 + 100 * half)));
  }

  public Unit unit(Unit ofValues) {
    return this == CV ? Unit.SHARE : this == COUNT ? Unit.COUNT : ofValues;
  }
}
