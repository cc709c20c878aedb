package dev.servelens.internal.evidence;

import dev.servelens.internal.record.Fact;
import dev.servelens.internal.record.Origin;
import java.util.Map;

/**
 * Says that a metric of the user's is another's ratio to a baseline.
 *
 * @param baselines by a run's id, that of a run of the cell that it was divided by
 */
public record Baselined(String metric, Gauge gauge, Map<String, String> baselines) implements Fact {
  @Override
  public Origin origin() {
    return Origin.NONE;
  }
}
