package dev.servelens.internal.progress;

import dev.servelens.internal.compare.Change;
import dev.servelens.internal.compare.Judged;
import dev.servelens.internal.compare.Pair;
import dev.servelens.internal.compare.Verdict;
import dev.servelens.internal.evidence.Target;
import dev.servelens.internal.record.Run;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/**
 * A configuration with new runs, against the one that stood.
 *
 * @param again whether it is the standing configuration itself, measured again
 * @param runs those of its runs that were judged
 * @param deciding the change that settled the outcome, or that came nearest to it
 * @param missed the targets that it misses and the standing configuration met
 */
public record Attempt(
    String name,
    boolean again,
    List<Run> runs,
    List<Judged> pairs,
    Outcome outcome,
    Optional<Line> deciding,
    List<Target> missed) {
  /** What the new runs show. */
  public enum Outcome {
    BETTER,
    WORSE,
    /** Better at one load and worse at another. */
    MIXED,
    MISSES_TARGET,
    SAME,
    UNDECIDED,
    /** It shares no workload and load with the standing configuration. */
    UNPAIRED
  }

  /** One metric at one load. */
  public record Line(Pair pair, Change change) {
    private double size() {
      double centre = change.change().centre();
      return Double.isNaN(centre) ? 0 : Math.abs(Math.log1p(centre));
    }
  }

  /** The first tracked metric decides; the others count only where it shows no difference. */
  static Attempt of(
      String name, boolean again, List<Run> runs, List<Judged> pairs, List<Target> targets) {
    List<Line> leading =
        pairs.stream()
            .flatMap(
                judged -> judged.leading().stream().map(change -> new Line(judged.pair(), change)))
            .toList();
    List<Line> lines =
        leading.stream().anyMatch(line -> line.change.verdict().isDifferent())
            ? leading
            : pairs.stream()
                .flatMap(
                    judged ->
                        judged.changes().stream().map(change -> new Line(judged.pair(), change)))
                .toList();
    Optional<Line> better = largest(lines, Verdict.BETTER);
    Optional<Line> worse = largest(lines, Verdict.WORSE);
    if (worse.isPresent()) {
      return new Attempt(
          name,
          again,
          runs,
          pairs,
          better.isPresent() ? Outcome.MIXED : Outcome.WORSE,
          worse,
          List.of());
    }
    if (better.isPresent()) {
      List<Target> missed =
          targets.stream()
              .filter(target -> pairs.stream().anyMatch(judged -> loses(judged.pair(), target)))
              .toList();
      return new Attempt(
          name,
          again,
          runs,
          pairs,
          missed.isEmpty() ? Outcome.BETTER : Outcome.MISSES_TARGET,
          better,
          missed);
    }
    Optional<Line> open = largest(leading, Verdict.UNDECIDED);
    Outcome outcome =
        leading.isEmpty() ? Outcome.UNPAIRED : open.isPresent() ? Outcome.UNDECIDED : Outcome.SAME;
    return new Attempt(
        name,
        again,
        runs,
        pairs,
        outcome,
        open.or(() -> largest(leading, Verdict.SAME)),
        List.of());
  }

  /** Whether it was a hypothesis, and the runs speak against it. */
  public boolean isRejected() {
    return !again && (isLoss() || outcome == Outcome.SAME);
  }

  /** Whether something that the standing configuration had is lost. */
  public boolean isLoss() {
    return outcome == Outcome.WORSE || outcome == Outcome.MIXED || outcome == Outcome.MISSES_TARGET;
  }

  /** For ranking the better ones: a gain in the first metric comes before any other. */
  double gain() {
    return pairs.stream()
        .flatMap(judged -> judged.leading().stream().map(change -> new Line(judged.pair(), change)))
        .filter(line -> line.change.verdict() == Verdict.BETTER)
        .mapToDouble(line -> 1 + line.size())
        .max()
        .orElseGet(() -> Math.tanh(deciding.map(Line::size).orElse(0.0)));
  }

  private static boolean loses(Pair pair, Target target) {
    return target.test(pair.a()) == Target.Outcome.PASS
        && target.test(pair.b()) != Target.Outcome.PASS;
  }

  private static Optional<Line> largest(List<Line> lines, Verdict verdict) {
    return lines.stream()
        .filter(line -> line.change.verdict() == verdict)
        .max(Comparator.comparingDouble(Line::size));
  }
}
