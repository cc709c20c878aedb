package dev.servelens.internal.kv.predict;

import dev.servelens.internal.vocabulary.Message;
import java.util.List;
import java.util.Optional;
import java.util.function.ToDoubleFunction;

/**
 * What a server's KV cache would be.
 *
 * @param memoryGib the cache's memory per rank, given or worked out; NaN when it is not known
 * @param capacity empty where no formula holds
 * @param reason why there is no capacity
 */
public record PredictedCapacity(
    String model,
    String engine,
    Deployment server,
    double memoryGib,
    Optional<Capacity> capacity,
    Optional<Message> reason,
    List<Message> notes) {
  /** One figure of the capacity, or NaN. */
  public double figure(ToDoubleFunction<Capacity> which) {
    return capacity.stream().mapToDouble(which).findFirst().orElse(Double.NaN);
  }
}
