package dev.servelens.internal.opening;

import dev.servelens.internal.evidence.Cell;
import dev.servelens.internal.evidence.Field;
import dev.servelens.internal.evidence.Gauge;
import dev.servelens.internal.evidence.Performance;
import dev.servelens.internal.record.BenchRun;
import dev.servelens.internal.record.Quantity;
import dev.servelens.internal.study.Derived;
import dev.servelens.internal.vocabulary.Measure;
import dev.servelens.internal.vocabulary.Metric;
import dev.servelens.internal.vocabulary.Setting;
import dev.servelens.internal.vocabulary.Stat;
import java.util.List;
import java.util.stream.Stream;

/** The figures that an opening speaks of. */
public final class Gauges {
  static final Gauge PREFILL = Gauge.of(Metric.INPUT_TPS);
  static final Gauge SCORE = Gauge.of(Metric.SCORE);

  private static final List<Stat> CENTRE_FIRST =
      List.of(
          Stat.VALUE,
          Stat.percentile(50),
          Stat.percentile(95),
          Stat.percentile(90),
          Stat.percentile(99));


  private Gauges() {}

  /** The leading throughput, and prefill speed where a tool times that phase by itself. */
  public static List<Gauge> speeds(List<Cell> cells) {
    boolean phases =
        cells.stream()
            .map(cell -> cell.repeats().get(0))
            .anyMatch(
                run ->
                    Derived.isPhaseOnly(run)
                        || Derived.mayBeOfPhases(run));
    return Stream.concat(
            Stream.of(Field.speedOf(cells)), phases ? Stream.of(PREFILL) : Stream.empty())
        .distinct()
        .toList();
  }

  /** One statistic of each latency that all the cells have, a central one if there is one. */
  public static List<Gauge> latencies(List<Cell> cells) {
    return latencies(cells, CENTRE_FIRST);
  }

  private static List<Gauge> latencies(List<Cell> cells, List<Stat> stats) {
    return Performance.LATENCIES.stream()
        .flatMap(
            metric ->
                stats.stream()
                    .map(stat -> Gauge.of(new Measure(metric, stat)))
                    .filter(gauge -> cells.stream().allMatch(cell -> has(cell, gauge)))
                    .limit(1))
        .toList();
  }

  /** As {@link #latencies}, with the furthest tail. */
  public static List<Gauge> tails(List<Cell> cells) {
    return latencies(cells, List.of(Stat.percentile(99), Stat.percentile(95), Stat.percentile(90)));
  }

  public static boolean has(Cell cell, Gauge gauge) {
    return cell.isSound(gauge) && value(cell, gauge).value() > 0;
  }

  static Quantity value(Cell cell, Gauge gauge) {
    return gauge.read(cell).orElseThrow();
  }

  /** How far B is ahead of A, on the log scale; negative when it is behind. */
  public static double lead(Cell a, Cell b, Gauge gauge) {
    return gauge.sign() * Math.log(value(b, gauge).value() / value(a, gauge).value());
  }

  /** Whether two figures answer the same question, as two latencies or two decode rates do. */
  static boolean tellAlike(Gauge a, Gauge b) {
    return a.equals(b)
        || (isLatency(a) == isLatency(b)
            && Stream.of(PREFILL, SCORE).noneMatch(apart -> apart.equals(a) || apart.equals(b)));
  }

  public static boolean isLatency(Gauge gauge) {
    return Performance.LATENCIES.contains(gauge.measure().metric());
  }
}
