package dev.servelens.internal.progress;

import dev.servelens.internal.decision.Choice;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/**
 * What became of one lane in an update.
 *
 * @param before what its candidates were measured against; empty where it opens
 * @param decisive the attempt behind the trend
 * @param rebased whether that is another than the last update reported on
 * @param pinned whether the author's word decided what stands
 */
public record Round(
    Trend trend,
    Optional<Standing> before,
    boolean rebased,
    Standing after,
    List<Attempt> attempts,
    Optional<Attempt> decisive,
    boolean pinned) {

  /** Whether another configuration stands than before. */
  boolean moved() {
    return before.filter(old -> !old.name().equals(after.name())).isPresent();
  }

  /** Whether anything was measured or decided in it. */
  boolean isActive() {
    return trend == Trend.BASELINE || !attempts.isEmpty() || moved() || rebased;
  }

  /** The candidate for the decision page: the one with the best claim to stand. */
  Optional<Choice> choice() {
    Comparator<Attempt> claim =
        Comparator.comparing((Attempt each) -> each.outcome() != Attempt.Outcome.BETTER)
            .thenComparing(each -> decisive.filter(each::equals).isEmpty())
            .thenComparing(Attempt::isRejected)
            .thenComparing(Attempt::outcome);
    return attempts.stream().sorted(claim).flatMap(each -> each.choice().stream()).findFirst();
  }
}
