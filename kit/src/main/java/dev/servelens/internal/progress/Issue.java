package dev.servelens.internal.progress;

import dev.servelens.internal.record.Moment;
import dev.servelens.internal.study.stored.StoredUpdate;
import java.util.List;
import java.util.Optional;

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
