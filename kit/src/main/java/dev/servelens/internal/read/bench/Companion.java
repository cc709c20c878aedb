package dev.servelens.internal.read.bench;

import dev.servelens.internal.record.Fact;
import dev.servelens.internal.record.Origin;

/**
 * Marks a run that is not a point of its own when its tool's other files lie in the same folder.
 *
 * @param run the run's id
 */
public record Companion(Origin origin, String run, Relation relation) implements Fact {
  /** What the run is to the others. */
  public enum Relation {
    /** It pools them all, as inference-perf's summary pools the stages. */
    POOLS,
    /** It holds the percentiles or the requests of one of them. */
    COMPLETES
  }
}
