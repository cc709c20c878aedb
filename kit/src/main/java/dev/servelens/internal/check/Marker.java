package dev.servelens.internal.check;

import dev.servelens.internal.record.Figure;
import java.util.stream.Stream;
import dev.servelens.internal.evidence.Cell;
import dev.servelens.internal.evidence.Evidence;
import dev.servelens.internal.evidence.Gauge;
import dev.servelens.internal.evidence.Performance;
import dev.servelens.internal.evidence.Ranking;
import dev.servelens.internal.evidence.ServerView;
import dev.servelens.internal.evidence.Target;
import dev.servelens.internal.record.BenchRun;
import dev.servelens.internal.record.Doubt;
import dev.servelens.internal.record.Quantity;
import dev.servelens.internal.study.Dataset;
import dev.servelens.internal.study.gpu.GpuUse;
import dev.servelens.internal.vocabulary.Message;
import dev.servelens.internal.vocabulary.Metric;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/** Marks cells against targets, with figures from wherever the study has them. */
public final class Marker {
  private final Dataset data;
  private final List<Target> targets;
  private final ServerView server;
  private final Map<String, GpuUse> gpus;
  private final Map<String, List<Cell>> quality;

  public Marker(Dataset data, List<Target> targets) {
    this.data = data;
    this.targets = targets;
    this.server = new ServerView(data);
    this.gpus = GpuUse.byRun(data);
    this.quality =
        Evidence.of(data).cells().stream()
            .filter(Marker::isQuality)
            .collect(Collectors.groupingBy(Cell::config));
  }

  /**
   * A quality evaluation speaks for its configuration at every load, and gets no card of its own.
   */
  List<Card> cards() {
    List<Card> cards = new ArrayList<>();
    for (List<Cell> config : Performance.grouped(Evidence.of(data).cells(), Cell::config)) {
      List<Cell> loads = config.stream().filter(cell -> !isQuality(cell)).toList();
      (loads.isEmpty() ? config : loads).forEach(cell -> cards.add(card(cell)));
    }
    return cards;
  }

  /** Whether a cell may be named the best within the targets: it meets them, on sound figures. */
  public boolean admits(Cell cell) {
    return targets.isEmpty()
        || (targets.stream().allMatch(target -> cell.spoiler(target.gauge()).isEmpty())
            && card(cell).passes());
  }

  /** Ranks the cells of one field that the targets admit. */
  public Optional<Ranking> ranking(List<Cell> cells, Gauge gauge) {
    return Evidence.of(data).ranking(cells.stream().filter(this::admits).toList(), gauge);
  }

  private static boolean isQuality(Cell cell) {
    return cell.leading().isEmpty() && cell.median(Metric.SCORE).isPresent();
  }

  public Card card(Cell cell) {
    List<Card.Mark> marks = new ArrayList<>();
    for (Target target : targets) {
      Optional<Quantity> value =
          target
              .valueOf(cell)
              .or(() -> observed(cell, target))
              .or(() -> ofQuality(quality.getOrDefault(cell.config(), List.of()), target));
      long missing =
          cell.repeats(target.gauge()).stream()
              .filter(run -> target.test(run) == Target.Outcome.FAIL)
              .count();
      marks.add(new Card.Mark(target, value, (int) missing));
    }
    return new Card(cell, marks, objection(cell), Goodput.of(cell, targets));
  }

  /** The targets that an earlier card met, and that a cell misses or has no sound figure for. */
  public List<Target> lost(Cell cell, Card earlier) {
    List<Target> excused = earlier.missed().stream().map(Card.Mark::target).toList();
    return card(cell).marks().stream()
        .filter(
            mark ->
                mark.outcome() != Target.Outcome.PASS
                    || cell.spoiler(mark.target().gauge()).isPresent())
        .map(Card.Mark::target)
        .filter(target -> !excused.contains(target))
        .toList();
  }

  /** Of several evaluations, the least favourable. */
  private static Optional<Quantity> ofQuality(List<Cell> quality, Target target) {
    if (!target.measure().metric().name().matches("score.*|scenario_points:.*")) {
      return Optional.empty();
    }
    return quality.stream()
        .flatMap(cell -> target.valueOf(cell).stream())
        .max(Comparator.comparingDouble(each -> target.isUpper() ? each.value() : -each.value()));
  }

  private Optional<Quantity> observed(Cell cell, Target target) {
    return target.measure().stat().isPlain()
        ? cell.medianOf(run -> observed(run, target.measure().metric()))
        : Optional.empty();
  }

  private Optional<Quantity> observed(BenchRun run, Metric metric) {
    Optional<GpuUse> use = Optional.ofNullable(gpus.get(run.id()));
    return switch (metric.name()) {
      case "cache_hit_rate" -> server.cacheHitRate(run);
      case "gpu_temp_c" -> use.flatMap(GpuUse::peakTempC);
      case "vram_gib" ->
          server.ownOrServers(run, metric).or(() -> use.flatMap(GpuUse::peakVramGib));
      case "gpu_util" -> use.flatMap(GpuUse::meanUtil);
      default -> server.ownOrServers(run, metric);
    };
  }

  /** Lost requests flatter the other figures, so they pass only where a target allows for them. */
  private Optional<Message> objection(Cell cell) {
    if (cell.status() == BenchRun.Status.FAILED) {
      return Optional.of(Message.of("check.objection.failed"));
    }
    if (cell.clean().size() < cell.runs().size()
        && targets.stream().noneMatch(Target::isOnFailures)) {
      return Optional.of(Message.of("check.objection.partial"));
    }
    Stream<Doubt> impossible =
        cell.repeats().stream()
            .flatMap(run -> run.figures().stream())
            .map(Figure::measure)
            .distinct()
            .flatMap(measure -> cell.spoiler(Gauge.of(measure)).stream())
            .filter(Doubt::isImpossibility);
    return Stream.concat(targets.stream().flatMap(target -> cell.spoiler(target.gauge()).stream()), impossible)
        .filter(finding -> finding.severity() == Doubt.Severity.ERROR)
        .findFirst()
        .map(finding -> Message.of("check.objection.spoiled").with("code", finding.code()));
  }

  /** The best of one field's cells: within the study's targets, if any is. */
  public static Optional<Cell> best(Dataset data, List<Cell> cells, Gauge gauge) {
    return new Marker(data, Target.all(data.wishes()))
        .ranking(cells, gauge)
        .or(() -> Evidence.of(data).ranking(cells, gauge))
        .map(Ranking::best);
  }
}
