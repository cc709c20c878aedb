package dev.servelens.internal.check;

import dev.servelens.internal.evidence.Derived;
import dev.servelens.internal.evidence.Performance;
import dev.servelens.internal.evidence.Score;
import dev.servelens.internal.evidence.Target;
import dev.servelens.internal.record.Finding;
import dev.servelens.internal.record.Quantity;
import dev.servelens.internal.record.Run;
import dev.servelens.internal.study.Dataset;
import dev.servelens.internal.study.Point;
import dev.servelens.internal.study.gpu.GpuUse;
import dev.servelens.internal.vocabulary.Message;
import dev.servelens.internal.vocabulary.Metric;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Marks points against targets, with figures from wherever the study has them. */
final class Marker {
  private final Dataset data;
  private final List<Target> targets;
  private final ServerView server;
  private final Map<String, GpuUse> gpus;
  private final Map<String, List<Finding>> spoiling;

  Marker(Dataset data, List<Target> targets) {
    this.data = data;
    this.targets = targets;
    this.server = new ServerView(data);
    this.gpus = GpuUse.byRun(data);
    this.spoiling = Validity.spoilingByRun(data);
  }

  /**
   * A quality evaluation speaks for its configuration at every load, and gets no card of its own.
   */
  List<Card> cards() {
    List<Card> cards = new ArrayList<>();
    for (List<Point> config : Performance.grouped(data.points(), Point::config)) {
      List<Point> quality = config.stream().filter(Marker::isQuality).toList();
      List<Point> loads = config.stream().filter(point -> !isQuality(point)).toList();
      (loads.isEmpty() ? quality : loads).forEach(point -> cards.add(card(point, quality)));
    }
    return cards;
  }

  private static boolean isQuality(Point point) {
    return Performance.leading(point).isEmpty() && point.median(Metric.SCORE).isPresent();
  }

  private Card card(Point point, List<Point> quality) {
    List<Card.Mark> marks = new ArrayList<>();
    for (Target target : targets) {
      Optional<Quantity> value =
          target
              .valueOf(point)
              .or(() -> observed(point, target))
              .or(() -> ofQuality(quality, target));
      long missing =
          point.runs().stream().filter(run -> target.test(run) == Target.Outcome.FAIL).count();
      marks.add(new Card.Mark(target, value, (int) missing));
    }
    return new Card(point, marks, objection(point), Goodput.of(point, targets));
  }

  /** Of several evaluations, the least favourable. */
  private static Optional<Quantity> ofQuality(List<Point> quality, Target target) {
    if (!target.measure().metric().name().matches("score.*|scenario_points:.*")) {
      return Optional.empty();
    }
    return quality.stream()
        .flatMap(point -> target.valueOf(point).stream())
        .max(Comparator.comparingDouble(each -> target.isUpper() ? each.value() : -each.value()));
  }

  private Optional<Quantity> observed(Point point, Target target) {
    return target.measure().stat().isPlain()
        ? Derived.median(
            Derived.counted(point).stream()
                .flatMap(run -> observed(run, target.measure().metric()).stream())
                .toList())
        : Optional.empty();
  }

  private Optional<Quantity> observed(Run run, Metric metric) {
    Optional<GpuUse> use = Optional.ofNullable(gpus.get(run.id()));
    return switch (metric.name()) {
      case "cache_hit_rate" -> server.cacheHitRate(run);
      case "gpu_temp_c" -> use.flatMap(GpuUse::peakTempC);
      case "gpu_util" -> use.flatMap(GpuUse::meanUtil);
      default -> server.ownOrServers(run, metric);
    };
  }

  /** Lost requests flatter the other figures, so they pass only where a target allows for them. */
  private Optional<Message> objection(Point point) {
    if (point.status() == Run.Status.FAILED) {
      return Optional.of(Message.of("check.objection.failed"));
    }
    if (point.clean().size() < point.runs().size()
        && targets.stream().noneMatch(Target::isOnFailures)) {
      return Optional.of(Message.of("check.objection.partial"));
    }
    return Derived.counted(point).stream()
        .flatMap(run -> spoiling.getOrDefault(run.id(), List.of()).stream())
        .filter(finding -> finding.severity() == Finding.Severity.ERROR)
        .filter(
            finding ->
                targets.stream().flatMap(Marker::metrics).anyMatch(finding.spoils()::contains))
        .findFirst()
        .map(finding -> Message.of("check.objection.spoiled").with("code", finding.code()));
  }

  private static Stream<Metric> metrics(Target target) {
    Score score = target.score();
    return score == null
        ? Stream.of(target.measure().metric())
        : score.terms().stream().map(term -> term.measure().metric());
  }
}
