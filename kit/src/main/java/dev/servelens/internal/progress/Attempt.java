package dev.servelens.internal.progress;

import dev.servelens.internal.compare.Judged;
import dev.servelens.internal.evidence.Contrast;
import dev.servelens.internal.evidence.Pair;
import dev.servelens.internal.evidence.Target;
import dev.servelens.internal.evidence.Verdict;
import dev.servelens.internal.record.BenchRun;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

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
    List<BenchRun> runs,
    List<Judged> pairs,
    Outcome outcome,
    Optional<Contrast> deciding,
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

  /**
   * The first tracked metric decides; the others count only where it shows no difference.
   *
   * @param lost the targets that a pair's first side meets and its second does not
   */
  static Attempt of(
      String name,
      boolean again,
      List<BenchRun> runs,
      List<Judged> pairs,
      Function<Pair, List<Target>> lost) {
    List<Contrast> leading = Judged.leading(pairs).toList();
    List<Contrast> changes =
        leading.stream().anyMatch(change -> change.verdict().isDifferent())
            ? leading
            : Judged.changes(pairs).toList();
    Optional<Contrast> better = Contrast.largest(changes.stream(), Verdict.BETTER);
    Optional<Contrast> worse = Contrast.largest(changes.stream(), Verdict.WORSE);
    if (worse.isPresent()) {
      Outcome outcome = better.isPresent() ? Outcome.MIXED : Outcome.WORSE;
      return new Attempt(name, again, runs, pairs, outcome, worse, List.of());
    }
    if (better.isPresent()) {
      List<Target> missed =
          pairs.stream().map(Judged::pair).map(lost).flatMap(List::stream).distinct().toList();
      Outcome outcome = missed.isEmpty() ? Outcome.BETTER : Outcome.MISSES_TARGET;
      return new Attempt(name, again, runs, pairs, outcome, better, missed);
    }
    Optional<Contrast> open = Contrast.largest(leading.stream(), Verdict.UNDECIDED);
    Outcome outcome =
        leading.isEmpty() ? Outcome.UNPAIRED : open.isPresent() ? Outcome.UNDECIDED : Outcome.SAME;
    Optional<Contrast> nearest = open.or(() -> Contrast.largest(leading.stream(), Verdict.SAME));
    return new Attempt(name, again, runs, pairs, outcome, nearest, List.of());
  }

  /** Whether it was a hypothesis, and the runs speak against it. */
  public boolean isRejected() {
    return !again && (isLoss() || outcome == Outcome.SAME);
  }

  /** Whether something that the standing configuration had is lost. */
  public boolean isLoss() {
    return outcome == Outcome.WORSE || outcome == Outcome.MIXED || outcome == Outcome.MISSES_TARGET;
  }

  /** Whether it is better in the first metric, which counts before any other. */
  boolean gainsInFirst() {
    return Judged.leading(pairs).anyMatch(change -> change.verdict() == Verdict.BETTER);
  }
}
