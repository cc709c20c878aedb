package dev.servelens.internal.evidence;

import dev.servelens.internal.record.BenchRun;
import dev.servelens.internal.study.Wishes;
import dev.servelens.internal.vocabulary.Metric;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * How much a figure moves from one start of a server to the next. Repeats on one start share that
 * luck, so their own scatter does not show it.
 */
final class Restarts {
  /** TTFT is taken to move this many times as far as other figures. */
  private static final double FIRST_TOKEN_ROOM = 2;

  /** Starts need so many degrees of freedom to speak for a study. */
  private static final double ENOUGH = 3;

  /**
   * An assumed offset is held to this share of the gap that was measured: enough to explain the
   * gap, while two starts that agree remain evidence of how little starts differ.
   */
  private static final double OF_THE_GAP = 0.6;

  private final Map<Object, List<Cell>> restarted = new HashMap<>();
  private final Map<Object, Noise> shown = new HashMap<>();
  private final double assumed;

  Restarts(List<Cell> cells, Wishes wishes) {
    assumed = Threshold.RESTART_NOISE.in(wishes);
    cells.stream()
        .filter(cell -> starts(cell.repeats()).size() > 1)
        .forEach(
            cell -> restarted.computeIfAbsent(cell.system(), key -> new ArrayList<>()).add(cell));
  }

  /** Whether a cell has three or more starts, some of them with several repeats. */
  static boolean areTheSample(Cell cell, Gauge gauge) {
    int starts = starts(cell.repeats(gauge)).size();
    return starts >= Interval.FEWEST
        && starts < cell.repeats(gauge).size()
        && LogSample.admits(cell.values(gauge));
  }

  /**
   * The independent figures of a cell: those of its starts if they {@link #areTheSample}, else of
   * its repeats.
   */
  static double[] sample(Cell cell, Gauge gauge) {
    return areTheSample(cell, gauge) ? centres(cell, gauge) : Repetitions.sample(cell, gauge);
  }

  /** The median of each start's repeats. Runs whose start is not known are taken to share one. */
  private static double[] centres(Cell cell, Gauge gauge) {
    return starts(cell.repeats(gauge)).stream()
        .mapToDouble(runs -> gauge.read(cell.only(runs)).orElseThrow().value())
        .toArray();
  }

  /**
   * The variance that the starts add to the difference of two cells' logarithms.
   *
   * @param variants the scatter among other configurations that agree, each of which had its own
   *     start
   */
  double variance(Pair pair, Gauge gauge, double gap, Noise variants) {
    if (isOneStart(pair)) {
      return 0;
    }
    // Repeats that each had a start of their own hold its luck already.
    double share =
        pair.sides()
            .mapToDouble(
                side -> {
                  int starts = starts(side.repeats(gauge)).size();
                  return starts > 1 ? 1.0 / starts - 1.0 / side.repeats(gauge).size() : 1;
                })
            .sum();
    Noise measured =
        pair.sides()
            .map(Cell::system)
            .distinct()
            .map(
                system ->
                    shown.computeIfAbsent(List.of(system, gauge), key -> between(system, gauge)))
            .reduce(Noise.NONE, Noise::plus);
    if (measured.freedom() >= ENOUGH) {
      return share * measured.variance();
    }
    double usual = assumed * (gauge.metrics().contains(Metric.TTFT_MS) ? FIRST_TOKEN_ROOM : 1);
    double each = variants.isKnown() ? Math.min(usual, variants.sd()) : usual;
    return Math.min(share * each * each, Math.pow(OF_THE_GAP * gap, 2));
  }

  /**
   * The scatter of the starts' medians. What repeats within a start add to it is left in: they
   * often drift alike in every start, and taking their scatter out would then leave nothing.
   */
  private Noise between(Object system, Gauge gauge) {
    return Noise.pooled(
        restarted.getOrDefault(system, List.of()).stream()
            .filter(cell -> LogSample.admits(cell.values(gauge)))
            .map(cell -> centres(cell, gauge)));
  }

  /** Without logs, the loads of one configuration are taken to have met one server. */
  private static boolean isOneStart(Pair pair) {
    List<BenchRun> runs = pair.sides().flatMap(side -> side.repeats().stream()).toList();
    return runs.get(0).link() == null
        ? pair.a().config().equals(pair.b().config())
            && !pair.a().contest().equals(pair.b().contest())
        : starts(runs).size() == starts(pair.a().repeats()).size()
            && starts(runs).size() == starts(pair.b().repeats()).size();
  }

  private static Collection<List<BenchRun>> starts(List<BenchRun> runs) {
    return Performance.grouped(
        runs, run -> Optional.ofNullable(run.link()).map(BenchRun.Link::key));
  }
}
