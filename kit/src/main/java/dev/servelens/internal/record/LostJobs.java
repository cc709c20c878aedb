package dev.servelens.internal.record;

import java.util.List;

/**
 * An author's count of the jobs that a sweep lost, by cause.
 *
 * @param all how many jobs there were
 */
public record LostJobs(Origin origin, int failed, int all, List<Group> groups) implements Fact {
  /**
   * The jobs lost to one cause.
   *
   * @param cause a code of {@link Failure.Kind}, {@link #SAMPLE_GAP} or {@link #ABORTED}
   * @param count 0 where the text does not tell
   * @param remainder whether the count is only what the other groups leave over
   */
  public record Group(Origin origin, String cause, int count, boolean remainder, String text) {}

  public static final String SAMPLE_GAP = "sample_gap";
public static final String ABORTED = "aborted";

public LostJobs {
    groups = List.copyOf(groups);
  }
}
