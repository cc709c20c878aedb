package dev.servelens.internal.evidence;

import java.util.Arrays;
import dev.servelens.internal.vocabulary.Coded;
import java.util.DoubleSummaryStatistics;
import java.util.Optional;
import dev.servelens.internal.record.Percentiles;
import dev.servelens.internal.vocabulary.Unit;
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
    Optional<Interval> onLogs = this == MEDIAN ? Interval.ofRepeats(centre, values) : Optional.empty();
    return this == MEDIAN || this == MEAN
        ? onLogs.or(() -> Interval.ofMean(centre, values)).orElse(Interval.UNKNOWN)
        : Interval.UNKNOWN;
  }

  public Unit unit(Unit ofValues) {
    return this == CV ? Unit.SHARE : this == COUNT ? Unit.COUNT : ofValues;
  }
}
