package dev.servelens.internal.compare;

import dev.servelens.internal.evidence.Cell;
import dev.servelens.internal.evidence.Verdict;
import dev.servelens.internal.vocabulary.Message;
import java.util.List;

/**
 * The outcome of a comparison.
 *
 * @param warnings about the comparison as a whole
 */
public record Compared(
    List<Judged> pairs,
    List<Cell> unpairedA,
    List<Cell> unpairedB,
    List<Message> warnings,
    double margin) {

  public long count(Verdict verdict) {
    return Judged.changes(pairs).filter(change -> change.verdict() == verdict).count();
  }

  /** Whether no metric of any pair could be compared. */
  public boolean isEmpty() {
    return Judged.changes(pairs).findAny().isEmpty();
  }

  /** A gate fails on anything worse, and when there is nothing to compare. */
  public boolean passesGate() {
    return !isEmpty() && count(Verdict.WORSE) == 0;
  }
}
