package dev.servelens.internal.record;

import org.jspecify.annotations.Nullable;

/**
 * A figure that is listed by itself: each written figure of a worklog, or a metrics dump's. The
 * figures of a result file are in its {@link BenchRun} instead.
 *
 * @param run the id of the run it belongs to, if any
 */
public record Measurement(Figure figure, Role role, Settings settings, @Nullable String run)
    implements Fact {
  @Override
  public Origin origin() {
    return figure.origin();
  }

  public Measurement withSettings(Settings other) {
    return new Measurement(figure, role, other, run);
  }
}
