package dev.servelens.internal.progress;

import dev.servelens.internal.compare.Judged;
import dev.servelens.internal.decision.Balance;
import dev.servelens.internal.decision.Choice;
import dev.servelens.internal.evidence.Cell;
import dev.servelens.internal.evidence.Contrast;
import dev.servelens.internal.evidence.Target;
import java.util.List;
import java.util.Optional;

/**
 * A configuration against the one that stood in its lane.
 *
 * @param again whether it is the standing configuration itself, measured again
 * @param balance the figures that settled the outcome, or that came nearest to it
 * @param choice the same, as the decision page tells it
 * @param elsewhere the gravest loss at another workload or load than that of the balance
 * @param missed the targets that it misses there, and that the standing configuration meets
 * @param unpaired its new results where the standing configuration had none
 */
public record Attempt(
    String name,
    boolean again,
    List<Judged> pairs,
    Outcome outcome,
    Optional<Balance> balance,
    Optional<Choice> choice,
    Optional<Contrast> elsewhere,
    List<Target> missed,
    List<Cell> unpaired) {

  /** What the runs show. Of several loads, the one whose outcome comes first here speaks. */
  public enum Outcome {
    /** Better in one figure or at one load, and worse in another. */
    MIXED,
    BETTER,
    WORSE,
    /** It does not gain, and misses a target that was met. */
    MISSES_TARGET,
    UNDECIDED,
    SAME,
    /** The figures stand in sentences alone, which decide nothing. */
    WRITTEN,
    /** It is another model, whose quality nobody compared. */
    UNLIKE,
    /** Its new runs share no workload and load with the standing configuration. */
    UNPAIRED
  }

  /** Whether it was a hypothesis, and the runs speak against it. */
  boolean isRejected() {
    return !again && (isLoss() || outcome == Outcome.SAME);
  }

  /** Whether neither it nor the standing configuration meets the targets. */
  boolean fallsShort() {
    return choice.filter(each -> each.stance() == Choice.Stance.NO_GO).isPresent();
  }

  /** Whether it loses, and gains nothing. */
  boolean isLoss() {
    return outcome == Outcome.WORSE || outcome == Outcome.MISSES_TARGET;
  }
}
