package dev.servelens.internal.render.chart;

import dev.servelens.internal.record.Moment;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/** Ticks at round UTC times. */
public final class ClockTicks {
  private static final long SECOND = 1000;
  private static final long MINUTE = 60 * SECOND;
  private static final long HOUR = 60 * MINUTE;
  private static final long DAY = 24 * HOUR;
  private static final long[] STEPS = {
    SECOND,
    2 * SECOND,
    5 * SECOND,
    10 * SECOND,
    30 * SECOND,
    MINUTE,
    2 * MINUTE,
    5 * MINUTE,
    10 * MINUTE,
    15 * MINUTE,
    30 * MINUTE,
    HOUR,
    2 * HOUR,
    3 * HOUR,
    6 * HOUR,
    12 * HOUR,
    DAY
  };
  private static final double LATEST = 253_402_300_799_000.0;
  private static final int ROOM_FOR_A_LABEL = 64;

  private ClockTicks() {}

  static Ruler ruler(double earliest, double latest, int length) {
    double first = onCalendar(earliest);
    double last = onCalendar(latest);
    double margin = Math.max((last - first) / 80, SECOND);
    double low = first - margin;
    double high = last + margin;
    double rough = (high - low) * ROOM_FOR_A_LABEL / length;
    long step =
        Arrays.stream(STEPS)
            .filter(each -> each >= rough)
            .findFirst()
            .orElse((long) Math.ceil(rough / DAY) * DAY);
    List<Ruler.Tick> ticks = new ArrayList<>();
    for (long at = (long) Math.ceil(low / step) * step; at <= high; at += step) {
      ticks.add(new Ruler.Tick((double) at, label(at, step)));
    }
    return Ruler.between(low, high, ticks);
  }

  /** A value of a time axis, whose year shows which clock it came from. */
  public static Moment moment(double millis) {
    long held = (long) onCalendar(millis);
    int year = LocalDate.ofEpochDay(Math.floorDiv(held, DAY)).getYear();
    return new Moment(
        held,
        year < Moment.STAND_IN_YEAR
            ? Moment.Clock.ELAPSED
            : year == Moment.STAND_IN_YEAR ? Moment.Clock.NO_YEAR : Moment.Clock.ABSOLUTE);
  }

  /** The day of a time, without a year that no file stated; empty for time since a start. */
  static Optional<String> day(double millis) {
    Moment moment = moment(millis);
    LocalDate date = LocalDate.ofEpochDay(Math.floorDiv(moment.millis(), DAY));
    return switch (moment.clock()) {
      case ABSOLUTE -> Optional.of(date.toString());
      case NO_YEAR -> Optional.of(monthAndDay(date));
      case ELAPSED -> Optional.empty();
    };
  }

  /** A misread time can lie beyond any calendar; it is put at the end of the year 9999. */
  private static double onCalendar(double millis) {
    return Math.max(-LATEST, Math.min(LATEST, millis));
  }

  private static String label(long millis, long step) {
    long ofDay = Math.floorMod(millis, DAY);
    if (ofDay == 0 && day((double) millis).isPresent()) {
      return monthAndDay(LocalDate.ofEpochDay(Math.floorDiv(millis, DAY)));
    }
    String clock = two(ofDay / HOUR) + ":" + two(ofDay % HOUR / MINUTE);
    return step < MINUTE ? clock + ":" + two(ofDay % MINUTE / SECOND) : clock;
  }

  private static String monthAndDay(LocalDate date) {
    return two(date.getMonthValue()) + "-" + two(date.getDayOfMonth());
  }

  private static String two(long number) {
    return (number < 10 ? "0" : "") + number;
  }
}
