package dev.servelens.internal.progress;

import dev.servelens.internal.compare.Terms;
import dev.servelens.internal.evidence.Derived;
import dev.servelens.internal.evidence.Performance;
import dev.servelens.internal.evidence.Target;
import dev.servelens.internal.record.Run;
import dev.servelens.internal.record.Stated;
import dev.servelens.internal.study.Configuration;
import dev.servelens.internal.study.Dataset;
import dev.servelens.internal.study.Point;
import dev.servelens.internal.study.Wishes;
import dev.servelens.internal.vocabulary.Direction;
import dev.servelens.internal.vocabulary.Measure;
import dev.servelens.internal.vocabulary.Metric;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** The metrics that updates follow, and the configuration that a first update starts from. */
final class Tracking {
  /** Of each row, the first that the runs have. */
  private static final List<List<String>> USUAL =
      List.of(
          Performance.THROUGHPUTS.stream().map(Metric::name).toList(),
          List.of("ttft_ms_p99", "ttft_ms_p95", "ttft_ms_p90", "ttft_ms", "ttft_ms_p50"),
          List.of("itl_ms_p99", "tpot_ms_p99", "tpot_ms", "itl_ms", "e2e_ms"),
          List.of("score"));

  private Tracking() {}

  /** The user's choice, else throughput, two latencies and quality, as far as they are measured. */
  static List<Measure> measures(Wishes wishes, List<Run> runs) {
    if (!wishes.track().isEmpty()) {
      wishes.track().forEach(name -> Derived.required(name.text(), name.origin(), List.of()));
      return Terms.DEFAULTS
          .withMeasures(wishes.track().stream().map(Stated::text).toList())
          .measures();
    }
    return USUAL.stream()
        .flatMap(
            names ->
                names.stream()
                    .flatMap(name -> Measure.parse(name).stream())
                    .filter(
                        measure -> runs.stream().anyMatch(run -> run.figure(measure).isPresent()))
                    .limit(1))
        .toList();
  }

  /**
   * The study file's baseline; else the best in the first metric on the most measured workload,
   * within the targets if any is; else the last server that started.
   */
  static Standing opening(Dataset data, List<Measure> measures) {
    Optional<String> name =
        data.wishes()
            .baseline()
            .flatMap(stated -> data.baseline())
            .map(Configuration::name)
            .or(
                () ->
                    measures.stream().flatMap(measure -> best(data, measure).stream()).findFirst());
    List<Configuration> working =
        data.configurations().stream().filter(Configuration::works).toList();
    return working.stream()
        .filter(config -> name.map(config.name()::equals).orElse(true))
        .max(Comparator.comparing(config -> !config.runs().isEmpty()))
        .map(
            config ->
                config.runs().isEmpty()
                    ? Standing.unmeasured(config)
                    : Standing.of(config.name(), config.runs(), data))
        .orElse(Standing.NONE);
  }

  private static Optional<String> best(Dataset data, Measure measure) {
    List<Target> targets = Target.all(data.wishes());
    double sign = measure.metric().direction() == Direction.LOWER ? -1 : 1;
    List<Point> measured =
        data.points().stream()
            .filter(point -> !point.clean().isEmpty() && Derived.median(point, measure).isPresent())
            .toList();
    return Performance.grouped(measured, Performance::field).stream()
        .max(Comparator.comparingInt(List::size))
        .flatMap(
            field ->
                field.stream()
                    .max(
                        Comparator.comparing(
                                (Point point) ->
                                    targets.stream()
                                        .allMatch(
                                            target -> target.test(point) == Target.Outcome.PASS))
                            .thenComparingDouble(
                                point ->
                                    sign * Derived.median(point, measure).orElseThrow().value())))
        .map(Point::config);
  }
}
