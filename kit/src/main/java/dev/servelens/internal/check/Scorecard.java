package dev.servelens.internal.check;

import dev.servelens.internal.evidence.Evidence;
import dev.servelens.internal.evidence.Ranking;
import dev.servelens.internal.evidence.Score;
import dev.servelens.internal.evidence.Target;
import dev.servelens.internal.record.BenchRun;
import dev.servelens.internal.record.Doubt;
import dev.servelens.internal.record.Start;
import dev.servelens.internal.record.Stated;
import dev.servelens.internal.study.Assignment;
import dev.servelens.internal.study.Dataset;
import dev.servelens.internal.study.Pins;
import dev.servelens.internal.study.ServerConfig;
import dev.servelens.internal.study.Wishes;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;

/**
 * A study against its targets.
 *
 * @param best for each field, the main one first, its fastest cells within the targets
 * @param anyPoint whether one passing cell is enough for a GO; otherwise all must pass
 * @param failures the failed runs and starts, which alone stand against a study that has no targets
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
    int doubts,
    List<WrittenTargets.Judgement> written) {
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
    if (targets.isEmpty()) {
      return new Scorecard(
          targets,
          List.of(),
          List.of(),
          anyPoint,
          failures,
          doubts,
          WrittenTargets.of(data).stream().filter(each -> each.limit().binding()).toList());
    }
    Marker marker = new Marker(data, targets);
    List<Ranking> best =
        Evidence.of(data).fields().stream()
            .flatMap(field -> marker.ranking(field.cells(), field.speed()).stream())
            .toList();
    return new Scorecard(targets, marker.cards(), best, anyPoint, failures, doubts, List.of());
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

  /** What a worklog tells of as failed is past, as long as something has worked. */
  private static boolean stands(BenchRun run, Dataset data) {
    return run.status() == BenchRun.Status.FAILED
        && (!run.isWritten() || data.configurations().stream().noneMatch(ServerConfig::works));
  }

  /** A failed start among others that served is a setting that was tried, and spoils nothing. */
  private static boolean stands(Start start, Dataset data) {
    return (start.outcome() == Start.Outcome.CRASHED && !start.written())
        || (start.failure() != null
            && data.configurations().stream().noneMatch(ServerConfig::works));
  }

  /** With targets but no run there is no data, and so no GO. */
  public boolean isGo() {
    if (targets.isEmpty()) {
      return failures == 0
          && count(Target.Outcome.FAIL) == 0
          && (written.isEmpty() || count(Target.Outcome.PASS) > 0);
    }
    return anyPoint ? !passing().isEmpty() : !cards.isEmpty() && passing().size() == cards.size();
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
