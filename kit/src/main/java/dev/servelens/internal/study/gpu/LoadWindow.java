package dev.servelens.internal.study.gpu;

import dev.servelens.internal.record.BenchRun;
import dev.servelens.internal.record.Moment;
import dev.servelens.internal.vocabulary.Metric;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * When a load ran, in milliseconds since the Unix epoch.
 *
 * @param exact false when an edge was worked out from the duration, or is given in whole seconds
 */
public record LoadWindow(long start, long end, boolean exact) {
  private static final double LONGEST_SECONDS = 1e8;

  /** From the run's two times, or from one of them and its duration. */
  static Optional<LoadWindow> of(BenchRun run) {
    double seconds = run.value(Metric.DURATION_S).orElse(Double.NaN);
    Moment began = run.began();
    Moment ended = run.ended();
    if (began != null && ended != null) {
      boolean fine = began.millis() % 1000 != 0 || ended.millis() % 1000 != 0;
      return between(began, ended).map(window -> new LoadWindow(window.start, window.end, fine));
    }
    if (!(seconds > 0 && seconds < LONGEST_SECONDS)) {
      return Optional.empty();
    }
    return between(
            ended == null ? began : ended.plusSeconds(-seconds),
            began == null ? ended : began.plusSeconds(seconds))
        .map(window -> new LoadWindow(window.start, window.end, false));
  }

  static Optional<LoadWindow> between(@Nullable Moment from, @Nullable Moment to) {
    return from != null
            && to != null
            && from.clock() == Moment.Clock.ABSOLUTE
            && to.clock() == Moment.Clock.ABSOLUTE
            && to.millis() > from.millis()
        ? Optional.of(new LoadWindow(from.millis(), to.millis(), true))
        : Optional.empty();
  }

  public double seconds() {
    return (end - start) / 1000.0;
  }

  LoadWindow shifted(long millis) {
    return new LoadWindow(start + millis, end + millis, exact);
  }

  boolean overlaps(LoadWindow other) {
    return start <= other.end && other.start <= end;
  }

  boolean contains(LoadWindow other) {
    return start <= other.start && other.end <= end;
  }
}
