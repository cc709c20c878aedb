package dev.servelens.internal.progress;

import dev.servelens.internal.check.Marker;
import dev.servelens.internal.compare.Terms;
import dev.servelens.internal.evidence.Cell;
import dev.servelens.internal.evidence.Evidence;
import dev.servelens.internal.evidence.Gauge;
import dev.servelens.internal.evidence.Performance;
import dev.servelens.internal.record.BenchRun;
import dev.servelens.internal.record.Stated;
import dev.servelens.internal.study.Dataset;
import dev.servelens.internal.study.Derived;
import dev.servelens.internal.study.Wishes;
import dev.servelens.internal.vocabulary.Measure;
import dev.servelens.internal.vocabulary.Metric;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/** The metrics that updates follow, and the configuration that is best in one. */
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
  static List<Measure> measures(Wishes wishes, List<BenchRun> runs) {
    if (!wishes.track().isEmpty()) {
      wishes.track().forEach(name -> Derived.required(name.text(), name.origin(), wishes));
      return Terms.DEFAULTS
          .withMeasures(wishes.track().stream().map(Stated::text).toList(), wishes)
          .measures();
    }
    Predicate<Measure> isMeasured =
        measure -> runs.stream().anyMatch(run -> run.figure(measure).isPresent());
    return USUAL.stream()
        .map(names -> names.stream().flatMap(name -> Measure.parse(name).stream()))
        .flatMap(choices -> choices.filter(isMeasured).limit(1))
        .toList();
  }

  /** The configuration that is best in the main field, within the targets if any is. */
  static Optional<String> best(Dataset data, Predicate<Cell> wanted, Measure measure) {
    Evidence evidence = Evidence.of(data);
    Gauge gauge = Gauge.of(measure);
    List<Cell> cells =
        evidence.main(
            evidence.cells().stream()
                .filter(cell -> wanted.test(cell) && cell.isSound(gauge))
                .toList());
    return Marker.best(data, cells, gauge).map(Cell::config);
  }
}
