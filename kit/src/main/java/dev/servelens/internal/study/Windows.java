package dev.servelens.internal.study;

import dev.servelens.internal.record.BenchRun;
import dev.servelens.internal.record.Moment;
import dev.servelens.internal.record.Start;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalLong;

/** Compares a run's time with the time during which a server was up. */
final class Windows {
  /** A server that logs nothing while it works outlives its last line. */
  private static final long GRACE_MILLIS = Duration.ofMinutes(2).toMillis();

  private static final Duration WIDEST_ZONE_GAP = Duration.ofHours(26);

  private Windows() {}

  /** The middle of the run, if it is on the start's clock. */
  private static OptionalLong middle(BenchRun run, Start start) {
    Moment from = run.time().orElse(null);
    Moment to = run.ended() != null ? run.ended() : from;
    Moment first = start.first();
    if (from == null
        || to == null
        || first == null
        || from.clock() != first.clock()
        || to.clock() != first.clock()
        || first.clock() == Moment.Clock.ELAPSED) {
      return OptionalLong.empty();
    }
    return OptionalLong.of((from.millis() + to.millis()) / 2);
  }

  /** How long before the start's first line (negative) or after its last the run lies; 0 within. */
  private static OptionalLong gap(BenchRun run, Start start, long shiftMillis) {
    OptionalLong middle = middle(run, start);
    Moment first = start.first();
    if (middle.isEmpty() || first == null) {
      return OptionalLong.empty();
    }
    long time = middle.getAsLong() + shiftMillis;
    long last = Objects.requireNonNullElse(start.last(), first).millis();
    return OptionalLong.of(
        time < first.millis() ? time - first.millis() : Math.max(0, time - last));
  }

  /** The starts that were up during the run; failing that, the one that had just fallen silent. */
  static List<Start> during(BenchRun run, List<Start> starts, Duration shift) {
    List<Start> nearest = new ArrayList<>();
    long least = GRACE_MILLIS;
    for (Start start : starts) {
      long gap = gap(run, start, shift.toMillis()).orElse(-1);
      if (gap >= 0 && gap <= least) {
        if (gap < least) {
          nearest.clear();
        }
        least = gap;
        nearest.add(start);
      }
    }
    return nearest;
  }

  /** Whether the run lies further from the start than any two time zones could explain. */
  static boolean excludes(BenchRun run, Start start) {
    long gap = gap(run, start, 0).orElse(0);
    // A log of the start-up alone does not say when the server stopped.
    boolean endKnown = start.samples().size() > 0 || !start.requests().isEmpty();
    return Math.abs(gap) > WIDEST_ZONE_GAP.toMillis() && (gap < 0 || endKnown);
  }

  /** The smallest difference of zones that puts every one of the runs within some start. */
  static Optional<Duration> offset(List<BenchRun> runs, List<Start> starts) {
    for (int halves = 1; halves <= 28; halves++) {
      for (int sign : new int[] {1, -1}) {
        Duration shift = Duration.ofMinutes(30L * halves * sign);
        if (runs.stream().noneMatch(run -> during(run, starts, shift).isEmpty())) {
          return Optional.of(shift);
        }
      }
    }
    return Optional.empty();
  }
}
