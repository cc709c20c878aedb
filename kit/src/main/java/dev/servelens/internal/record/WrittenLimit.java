package dev.servelens.internal.record;

/**
 * A target or threshold that a worklog or runbook states, with the way in which it holds.
 *
 * @param upper whether the figure must stay under it
 * @param inclusive whether the limit itself is allowed
 * @param load the load and workload that the text ties it to
 * @param text the sentence that states it
 */
public record WrittenLimit(
    Figure figure, boolean upper, boolean inclusive, Settings load, String text) implements Fact {
  @Override
  public Origin origin() {
    return figure.origin();
  }
}
