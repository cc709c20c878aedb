package dev.servelens.internal.check;

import dev.servelens.internal.evidence.Cell;
import dev.servelens.internal.evidence.Target;
import dev.servelens.internal.record.Quantity;
import dev.servelens.internal.vocabulary.Message;
import java.util.List;
import java.util.Optional;

/**
 * One configuration at one load against every target.
 *
 * @param objection why it cannot pass whatever its figures are
 */
public record Card(
    Cell cell, List<Mark> marks, Optional<Message> objection, Optional<Goodput> goodput) {
  /**
   * One target's outcome.
   *
   * @param repeatsMissing how many single repeats miss the target
   */
  public record Mark(Target target, Optional<Quantity> value, int repeatsMissing) {
    public Target.Outcome outcome() {
      return target.test(value);
    }
  }

  public boolean passes() {
    return objection.isEmpty() && missed().isEmpty();
  }

  /** The targets that it fails or has no data for. */
  public List<Mark> missed() {
    return marks.stream().filter(mark -> mark.outcome() != Target.Outcome.PASS).toList();
  }
}
