package dev.servelens.internal.compare;

import dev.servelens.internal.evidence.Derived;
import dev.servelens.internal.evidence.Score;
import dev.servelens.internal.record.Figure;
import dev.servelens.internal.record.Quantity;
import dev.servelens.internal.study.Point;
import dev.servelens.internal.vocabulary.Direction;
import dev.servelens.internal.vocabulary.Measure;
import dev.servelens.internal.vocabulary.Metric;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A measure or a user's score, as something to read off runs. */
record Gauge(Measure measure, @Nullable Score score) {
  /** Counts of failures have their own rule, and a capacity is a setting rather than a sample. */
  private static final Set<Metric> NOT_SAMPLED =
      Set.of(Metric.SUCCESS_RATE, Metric.FAILED_REQUESTS, Metric.KV_CAPACITY_TOKENS);

  static Gauge of(Measure measure) {
    return new Gauge(measure, null);
  }

  /** What to compare for a pair: what was asked for, else all that A states, and the scores. */
  static List<Gauge> all(Pair pair, Terms terms, List<Score> scores) {
    if (!terms.measures().isEmpty()) {
      return terms.measures().stream()
          .filter(each -> !NOT_SAMPLED.contains(each.metric()))
          .map(Gauge::of)
          .toList();
    }
    Stream<Gauge> stated =
        pair.a().runs().stream()
            .flatMap(run -> run.figures().stream())
            .map(Figure::measure)
            .filter(Gauge::canImprove)
            .distinct()
            .sorted()
            .map(Gauge::of);
    return Stream.concat(stated, scores.stream().map(score -> new Gauge(score.measure(), score)))
        .toList();
  }

  private static boolean canImprove(Measure measure) {
    Metric metric = measure.metric();
    return metric.direction() != Direction.NEITHER
        && metric.isCanonical()
        && !NOT_SAMPLED.contains(metric)
        && (measure.stat().isPlain() || measure.stat().rank().isPresent());
  }

  /** The values of the repeats that speak for the point. */
  List<Quantity> read(Point point) {
    return Derived.counted(point).stream()
        .flatMap(run -> (score != null ? score.of(run) : Derived.of(run, measure)).stream())
        .toList();
  }

  double[] values(Point point) {
    return read(point).stream().mapToDouble(Quantity::value).toArray();
  }
}
