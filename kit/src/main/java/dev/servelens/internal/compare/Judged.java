package dev.servelens.internal.compare;

import dev.servelens.internal.vocabulary.Message;
import dev.servelens.internal.vocabulary.Metric;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The verdicts on one pair.
 *
 * @param warnings why its verdicts may mislead
 * @param scenarios null unless both sides have per-scenario quality scores
 */
public record Judged(
    Pair pair, List<Change> changes, List<Message> warnings, @Nullable Scenarios scenarios) {

  /** The change that speaks for the pair: lost requests, else the first metric. */
  public Optional<Change> leading() {
    return changes.stream()
        .filter(
            each ->
                each.measure().metric().equals(Metric.SUCCESS_RATE) && each.verdict().isDifferent())
        .findFirst()
        .or(() -> changes.stream().findFirst());
  }
}
