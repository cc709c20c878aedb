package dev.servelens.internal.decision;

import dev.servelens.internal.evidence.Contrast;
import dev.servelens.internal.evidence.Performance;
import dev.servelens.internal.vocabulary.Coded;
import dev.servelens.internal.vocabulary.Measure;
import dev.servelens.internal.vocabulary.Metric;
import java.util.Set;

/** The side of a decision that a figure speaks for. */
enum Aspect implements Coded {
  THROUGHPUT,
  LATENCY,
  QUALITY;

  @Override
  public String labelPrefix() {
    return "decision.aspect";
  }

  /** A weighted score of the user's is made of rates. */
  static Aspect of(Measure measure) {
    Metric metric = measure.metric();
    if (Performance.LATENCIES.contains(metric)) {
      return LATENCY;
    }
    return Set.of(Metric.SCORE, Metric.SCORE_POINTS, Metric.SUCCESS_RATE).contains(metric)
        ? QUALITY
        : THROUGHPUT;
  }

  boolean isOf(Contrast line) {
    return of(line.measure()) == this;
  }
}
