package dev.servelens.internal.compare;

import dev.servelens.internal.evidence.Contrast;
import dev.servelens.internal.evidence.Contrasts;
import dev.servelens.internal.evidence.Gauge;
import dev.servelens.internal.evidence.Pair;
import dev.servelens.internal.evidence.SetAside;
import dev.servelens.internal.vocabulary.Measure;
import dev.servelens.internal.vocabulary.Message;
import dev.servelens.internal.vocabulary.Metric;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The verdicts on one pair.
 *
 * @param warnings why its verdicts may mislead
 * @param setAside the runs of either side that do not count in some verdict
 */
public record Judged(
    Pair pair, List<Contrast> changes, List<Message> warnings, List<SetAside> setAside) {
  /**
   * On the metrics asked for, else on all that there is to compare. Lost requests are always told.
   */
  public static Judged of(Contrasts contrasts, Pair pair, Terms terms) {
    List<Gauge> all = contrasts.gauges(pair);
    List<Gauge> gauges =
        terms.measures().isEmpty()
            ? all
            : Stream.concat(
                    terms.measures().stream().map(Gauge::of),
                    all.stream().filter(gauge -> isAlwaysTold(gauge.measure().metric(), terms)))
                .distinct()
                .toList();
    return new Judged(
        pair,
        gauges.stream()
            .flatMap(gauge -> contrasts.of(pair, gauge, terms.margin()).stream())
            .toList(),
        contrasts.warnings(pair),
        gauges.stream()
            .filter(gauge -> !gauge.measure().metric().equals(Metric.SUCCESS_RATE))
            .flatMap(gauge -> pair.sides().flatMap(side -> side.setAside(gauge).stream()))
            .distinct()
            .toList());
  }

  /** A score's verdict is that of its points, which go with it. */
  private static boolean isAlwaysTold(Metric metric, Terms terms) {
    return metric.equals(Metric.SUCCESS_RATE)
        || (metric.equals(Metric.SCORE_POINTS)
            && terms.measures().contains(Measure.of(Metric.SCORE)));
  }

  /** The change that speaks for the pair: lost requests, else the first metric. */
  public Optional<Contrast> leading() {
    return changes.stream()
        .filter(
            each ->
                each.measure().metric().equals(Metric.SUCCESS_RATE) && each.verdict().isDifferent())
        .findFirst()
        .or(() -> changes.stream().findFirst());
  }

  public static Stream<Contrast> leading(List<Judged> pairs) {
    return pairs.stream().flatMap(judged -> judged.leading().stream());
  }

  public static Stream<Contrast> changes(List<Judged> pairs) {
    return pairs.stream().flatMap(judged -> judged.changes.stream());
  }
}
