package dev.servelens.internal.evidence;

import dev.servelens.internal.record.BenchRun;
import dev.servelens.internal.record.Figure;
import dev.servelens.internal.record.Settings;
import dev.servelens.internal.study.Derived;
import dev.servelens.internal.vocabulary.Measure;
import dev.servelens.internal.vocabulary.Metric;
import dev.servelens.internal.vocabulary.Setting;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Tells which cells were given the same requests. Files describe one workload more or less fully,
 * so a description that only one fuller description fits is taken for that one.
 */
final class Workloads {
  /** More descriptions than this are a generated grid, which states each in full. */
  private static final int MOST_RECONCILED = 200;

  /** Prompts whose measured lengths lie further apart than this factor are other prompts. */
  private static final double UNLIKE_PROMPTS = 1.5;

  /** Models stop where they like, so answers may differ more. */
  private static final double UNLIKE_ANSWERS = 3;

  private static final double BEYOND_TUNING = 50;

  private static final double BEYOND_BARE_TIMES = 20;

  private Workloads() {}

  /** The cells of each workload, the most fully described first. */
  static List<List<Cell>> of(List<Cell> cells) {
    List<List<Cell>> described =
        Performance.grouped(
                cells, cell -> List.of(cell.tool(), cell.workload().values(), phase(cell)))
            .stream()
            .sorted(Comparator.comparingInt(alike -> -alike.get(0).workload().names().size()))
            .toList();
    if (described.size() > MOST_RECONCILED) {
      return described;
    }
    List<List<Cell>> workloads = new ArrayList<>();
    for (List<Cell> alike : described) {
      List<List<Cell>> fitting =
          workloads.stream().filter(fuller -> fits(alike.get(0), fuller.get(0))).toList();
      if (fitting.size() == 1) {
        fitting.get(0).addAll(alike);
      } else {
        workloads.add(new ArrayList<>(alike));
      }
    }
    return workloads;
  }

  /**
   * Whether two cells were given different requests, by their measured lengths. Where nothing is
   * known of the requests, figures of other kinds come from another script, and so another test.
   */
  static boolean differ(Cell a, Cell b) {
    double prompts = apart(a, b, Metric.INPUT_TOKENS);
    if (Double.isNaN(prompts) && !a.workload().has(Setting.INPUT_LEN) && isBeyondTuning(a, b)) {
      return true;
    }
    if (Double.isNaN(prompts) && a.workload().isEmpty() && b.workload().isEmpty()) {
      Set<Metric> shared = timings(a);
      shared.retainAll(timings(b));
      if (2 * shared.size() <= Math.max(timings(a).size(), timings(b).size())) {
        return true;
      }
    }
    return prompts > UNLIKE_PROMPTS || apart(a, b, Metric.OUTPUT_TOKENS) > UNLIKE_ANSWERS;
  }

  /**
   * No setting of one system moves both its speed and its first token that far; a prompt does.
   * Where nothing but times is known, a far smaller gap may be the load's doing.
   */
  private static boolean isBeyondTuning(Cell a, Cell b) {
    double firstToken =
        apart(a.value(Measure.of(Metric.TTFT_MS)), b.value(Measure.of(Metric.TTFT_MS)));
    boolean bare =
        Stream.of(a, b)
            .allMatch(
                cell ->
                    cell.leading().isEmpty() && cell.load().isEmpty() && cell.workload().isEmpty());
    return a.system().equals(b.system())
        && (bare
            ? firstToken > BEYOND_BARE_TIMES
            : Math.min(firstToken, apart(a.value(Performance.OUTPUT), b.value(Performance.OUTPUT)))
                > BEYOND_TUNING);
  }

  private static Set<Metric> timings(Cell cell) {
    return cell.repeats().get(0).figures().stream()
        .map(Figure::metric)
        .filter(metric -> Performance.ALL.contains(metric) || metric.equals(Metric.SCORE))
        .collect(Collectors.toCollection(HashSet::new));
  }

  private static boolean fits(Cell brief, Cell fuller) {
    Settings a = brief.workload();
    Settings b = fuller.workload();
    boolean contradicts =
        a.names().stream()
            .anyMatch(name -> b.has(name) && !Objects.equals(a.value(name), b.value(name)));
    if (contradicts || !phase(brief).equals(phase(fuller)) || differ(brief, fuller)) {
      return false;
    }
    boolean measured = !Double.isNaN(apart(brief, fuller, Metric.INPUT_TOKENS));
    if (brief.tool().equals(fuller.tool())) {
      // A sentence that gives no prompt length may well speak of other prompts.
      boolean vague = brief.source() == BenchRun.Kind.PROSE && b.has(Setting.INPUT_LEN) && !a.has(Setting.INPUT_LEN);
      return b.names().containsAll(a.names()) && ((!a.isEmpty() && !vague) || measured);
    }
    // Another tool words things its own way, so the lengths must be known to agree.
    boolean stated =
        Stream.of(Setting.INPUT_LEN, Setting.OUTPUT_LEN)
            .allMatch(name -> a.has(name) && b.has(name));
    return brief.source() == fuller.source() && (stated || measured);
  }

  /** A test of one phase alone is another test than one of the other phase, or of both. */
  private static Optional<Measure> phase(Cell cell) {
    return cell.leading()
        .filter(
            speed ->
                speed.metric().equals(Metric.INPUT_TPS)
                    || Derived.isPhaseOnly(cell.repeats().get(0)));
  }

  /** The factor between the mean lengths, or NaN. */
  private static double apart(Cell a, Cell b, Metric tokens) {
    return apart(
        Derived.perRequest(a.repeats().get(0), tokens),
        Derived.perRequest(b.repeats().get(0), tokens));
  }

  private static double apart(double a, double b) {
    return Math.max(a / b, b / a);
  }
}
