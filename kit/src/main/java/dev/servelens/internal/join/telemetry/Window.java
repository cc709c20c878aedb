package dev.servelens.internal.join.telemetry;

import dev.servelens.internal.core.Metric;
import dev.servelens.internal.core.Moment;
import dev.servelens.internal.core.Run;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * When a load ran, in milliseconds since the Unix epoch.
 *
 * @param exact false when an edge was worked out from the duration, or is given in whole seconds
 */
public record Window(long start, long end, boolean exact) {
  private static final double LONGEST_SECONDS = 1e8;

  /** From the run's two times, or from one of them and its duration. */
  static Optional<Window> of(Run run) {
    double seconds = run.value(Metric.DURATION_S).orElse(Double.NaN);
    Moment began = run.began();
    Moment ended = run.ended();
    if (began != null && ended != null) {
      boolean fine = began.millis() % 1000 != 0 || ended.millis() % 1000 != 0;
      return between(began, ended).map(window -> new Window(window.start, window.end, fine));
    }
    if (!(seconds > 0 && seconds < LONGEST_SECONDS)) {
      return Optional.empty();
    }
    return between(
            ended == null ? began : ended.plusSeconds(-seconds),
            began == null ? ended : began.plusSeconds(seconds))
        .map(window -> new Window(window.start, window.end, false));
  }

  static Optional<Window> between(@Nullable Moment from, @Nullable Moment to) {
    return from != null
            && to != null
            && from.clock() == Moment.Clock.ABSOLUTE
            && to.clock() == Moment.Clock.ABSOLUTE
            && to.millis() > from.millis()
        ? Optional.of(new Window(from.millis(), to.millis(), true))
        : Optional.empty();
  }

  public double seconds() {
    return (end - start) / 1000.0;
  }

  Window shifted(long millis) {
    return new Window(start + millis, end + millis, exact);
  }

  boolean overlaps(Window other) {
    return start <= other.end && other.start <= end;
  }

  boolean contains(Window other) {
    return start <= other.start && other.end <= end;
  }
}
