package dev.servelens.internal.record;

/**
 * A target or threshold that a worklog or runbook states, with the way in which it holds.
 *
 * @param upper whether the figure must stay under it
 * @param inclusive whether the limit itself is allowed
 * @param load the load and workload that the text ties it to
 * @param text the sentence that states it
 * @param binding whether the user named its file, so that a check fails on it
 */
public record WrittenLimit(
    Figure figure, boolean upper, boolean inclusive, Settings load, String text, boolean binding) implements Fact {
  public WrittenLimit bound() {
 return new WrittenLimit(figure, upper, inclusive, load, text, true);
}

@Override
  public Origin origin() {
    return figure.origin();
  }
}
