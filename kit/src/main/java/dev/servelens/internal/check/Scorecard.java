package dev.servelens.internal.check;

import dev.servelens.internal.evidence.Evidence;
import dev.servelens.internal.evidence.Ranking;
import dev.servelens.internal.evidence.Score;
import dev.servelens.internal.evidence.Target;
import dev.servelens.internal.read.telemetry.MetricsDump;
import dev.servelens.internal.record.BenchRun;
import dev.servelens.internal.record.Doubt;
import dev.servelens.internal.record.Failure;
import dev.servelens.internal.record.GpuReading;
import dev.servelens.internal.record.InputFile;
import dev.servelens.internal.record.Origin;
import dev.servelens.internal.record.Start;
import dev.servelens.internal.record.Stated;
import dev.servelens.internal.study.Assignment;
import dev.servelens.internal.study.Dataset;
import dev.servelens.internal.study.Derived;
import dev.servelens.internal.study.Pins;
import dev.servelens.internal.study.ServerConfig;
import dev.servelens.internal.study.Wishes;
import dev.servelens.internal.vocabulary.Metric;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A study against its targets.
 *
 * @param best for each field, the main one first, its fastest cells within the targets
 * @param anyPoint whether one passing cell is enough for a GO; otherwise all must pass
 * @param failures the failed runs and starts, which alone stand against a study that has no targets
 * @param crashes the servers that died or stalled while serving
 * @param lost all failed runs and starts, with those that were only tried
 * @param impossible the findings on figures that cannot be true
 * @param empty whether nothing was read that could be judged
 * @param doubts the other findings that are more than notes
 * @param written the limits of the documents that the user named, which count where no target is
 *     given
 */
public record Scorecard(
    List<Target> targets,
    List<Card> cards,
    List<Ranking> best,
    boolean anyPoint,
    int failures,
    int crashes,
    int lost,
    List<Doubt> impossible,
    boolean empty,
    int doubts,
    List<WrittenTargets.Judgement> written) {
  private static final double LEAST_SERVED = 0.75;

  /** Marks every cell against the dataset's targets. */
  public static Scorecard of(Dataset data, List<Doubt> findings, boolean anyPoint) {
    List<Target> targets = Target.all(data.wishes());
    int failures =
        (int)
            (data.runs().stream().filter(run -> stands(run, data)).count()
                + data.starts().stream().filter(start -> stands(start, data)).count());
    int doubts =
        (int)
            Folded.findings(findings).stream()
                .filter(each -> each.severity() != Doubt.Severity.INFO)
                .count();
    long lost =
        data.runs().stream().filter(run -> run.status() == BenchRun.Status.FAILED).count()
            + data.starts().stream().filter(start -> start.failure() != null).count();
    List<Card> cards = List.of();
    List<Ranking> best = List.of();
    if (!targets.isEmpty()) {
      Marker marker = new Marker(data, targets);
      best =
          Evidence.of(data).fields().stream()
              .flatMap(field -> marker.ranking(field.cells(), field.speed()).stream())
              .toList();
      cards = marker.cards();
    }
    return new Scorecard(
        targets,
        cards,
        best,
        anyPoint,
        failures,
        (int) data.starts().stream().filter(start -> hasCrashed(start, data)).count(),
        (int) lost,
        impossible(data),
        isEmpty(data),
        doubts,
        targets.isEmpty()
            ? WrittenTargets.of(data).stream().filter(each -> each.limit().binding()).toList()
            : List.of());
  }

  /** Targets and scores as typed. A score is {@code name=formula}, or a shipped one's name. */
  public static Wishes wishes(List<String> targets, List<String> scores) {
    Map<String, Stated> formulas = new LinkedHashMap<>();
    for (String text : scores) {
      Assignment score =
          Score.shipped().stream().map(Score::name).anyMatch(text::equals)
              ? new Assignment(text, text)
              : Assignment.parse("--score", text);
      formulas.put(score.name(), Stated.typed(score.value()));
    }
    return new Wishes(
        targets.stream().map(Stated::typed).toList(),
        formulas,
        Map.of(),
        Optional.empty(),
        OptionalDouble.empty(),
        "",
        Optional.empty(),
        List.of(),
        Map.of(),
        List.of(),
        Map.of(),
        Pins.NONE,
        Optional.empty(),
        OptionalDouble.empty());
  }

  /**
   * A run fails with more than a quarter of its requests. What a worklog tells of as failed is
   * past, as long as something has worked.
   */
  private static boolean stands(BenchRun run, Dataset data) {
    return (run.status() == BenchRun.Status.FAILED
            || Derived.value(run, Metric.SUCCESS_RATE) < LEAST_SERVED)
        && (!run.isWritten() || data.configurations().stream().noneMatch(ServerConfig::works));
  }

  /** A failed start among others that served is a setting that was tried, and spoils nothing. */
  private static boolean stands(Start start, Dataset data) {
    return hasCrashed(start, data)
        || (start.failure() != null
            && data.configurations().stream().noneMatch(ServerConfig::works));
  }

  /** Of a document, only the last start counts, and only where no run follows its end there. */
  private static boolean hasCrashed(Start start, Dataset data) {
    Failure failure = start.failure();
    Origin end = failure == null ? start.origin() : failure.origin();
    Predicate<Origin> later = place -> place.file().equals(end.file()) && place.line() > end.line();
    return start.outcome() == Start.Outcome.CRASHED
        && (!start.written()
            || (data.facts(InputFile.class).size() == 1
                && data.runs().stream()
                    .filter(run -> run.kind() != BenchRun.Kind.PROSE)
                    .map(BenchRun::origin)
                    .noneMatch(later)));
  }

  /** A figure in a sentence may have been misunderstood, and proves nothing. */
  private static List<Doubt> impossible(Dataset data) {
    return Stream.concat(
            concerning(data.facts(Doubt.class), data, run -> run.kind() != BenchRun.Kind.PROSE),
            concerning(Evidence.of(data).findings(), data, run -> !run.isWritten()))
        .toList();
  }

  private static Stream<Doubt> concerning(
      List<Doubt> findings, Dataset data, Predicate<BenchRun> sure) {
    Set<String> ids =
        data.runs().stream().filter(sure).map(BenchRun::id).collect(Collectors.toSet());
    return findings.stream()
        .filter(
            finding ->
                finding.isImpossibility() && finding.runs().stream().anyMatch(ids::contains));
  }

  private static boolean isEmpty(Dataset data) {
    return data.runs().isEmpty()
        && data.starts().stream()
            .allMatch(
                start -> start.outcome() == Start.Outcome.UNKNOWN && start.samples().size() == 0)
        && data.facts(GpuReading.class).isEmpty()
        && data.facts(MetricsDump.class).isEmpty();
  }

  /** With targets but no run there is no data, and so no GO. */
  public boolean isGo() {
    if (targets.isEmpty()) {
      return failures == 0
          && impossible.isEmpty()
          && (!empty || !written.isEmpty())
          && count(Target.Outcome.FAIL) == 0
          && (written.isEmpty() || count(Target.Outcome.PASS) > 0);
    }
    return anyPoint
        ? !passing().isEmpty()
        : crashes == 0 && !cards.isEmpty() && passing().size() == cards.size();
  }

  /** How many of the written limits have this outcome. */
  long count(Target.Outcome outcome) {
    return written.stream().filter(each -> each.outcome() == outcome).count();
  }

  public List<Card> passing() {
    return cards.stream().filter(Card::passes).toList();
  }

  public List<Headroom> reaches() {
    return Headroom.all(cards);
  }

  /** Every card's mark for the target at this position. */
  List<Card.Mark> marks(int target) {
    return cards.stream().map(card -> card.marks().get(target)).toList();
  }
}
