package dev.servelens.internal.compare;

import dev.servelens.internal.study.Point;
import dev.servelens.internal.vocabulary.Message;
import java.util.List;
import java.util.stream.Stream;

/**
 * The outcome of a comparison.
 *
 * @param warnings about the comparison as a whole
 */
public record Compared(
    List<Judged> pairs,
    List<Point> unpairedA,
    List<Point> unpairedB,
    List<Message> warnings,
    double margin) {

  public long count(Verdict verdict) {
    return changes().filter(change -> change.verdict() == verdict).count();
  }

  /** Whether no metric of any pair could be compared. */
  public boolean isEmpty() {
    return changes().findAny().isEmpty();
  }

  /** A gate fails on anything worse, and when there is nothing to compare. */
  public boolean passesGate() {
    return !isEmpty() && count(Verdict.WORSE) == 0;
  }

  private Stream<Change> changes() {
    return pairs.stream().flatMap(pair -> pair.changes().stream());
  }
}
