package dev.servelens.internal.progress;

import java.util.List;
import dev.servelens.internal.record.Moment;
import java.util.Optional;
import dev.servelens.internal.study.stored.StoredUpdate;
/**
 * Which update is being written.
 *
 * @param history the updates before it
 * @param amended the times at which it was made anew
 */
public record Issue(int number, Moment time, List<Moment> amended, List<StoredUpdate> history) {
  /** The folder, within an amended update's, that holds it as it was. */
  public static final String EARLIER = "earlier";

  Optional<StoredUpdate> previous() {
    return history.stream().reduce((earlier, later) -> later);
  }
}
