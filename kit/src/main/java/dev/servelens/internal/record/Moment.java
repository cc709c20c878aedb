package dev.servelens.internal.record;

import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Optional;

/**
 * A time as far as a file gives it.
 *
 * @param millis since the Unix epoch, or since the process began for {@link Clock#ELAPSED}
 */
public record Moment(long millis, Clock clock) implements Comparable<Moment> {
  /** The year in which dates without one are counted: a leap year, so that 02-29 is a date. */
  public static final int STAND_IN_YEAR = 1972;

  /** How much of a time is known. Only moments of one clock can be compared. */
  public enum Clock {
    ABSOLUTE,
    /** Month, day and time, counted from {@link #STAND_IN_YEAR}. */
    NO_YEAR,
    ELAPSED
  }

  public static Moment of(Instant instant) {
    return new Moment(instant.toEpochMilli(), Clock.ABSOLUTE);
  }

  public static Moment of(LocalDateTime time, ZoneId zone) {
    return of(time.atZone(zone).toInstant());
  }

  public static Moment ofUnix(double seconds) {
    return new Moment(Math.round(seconds * 1000), Clock.ABSOLUTE);
  }

  /** Reads what {@link #toString} writes. */
  public static Optional<Moment> parse(String text) {
    try {
      if (text.startsWith("PT")) {
        return Optional.of(new Moment(Duration.parse(text).toMillis(), Clock.ELAPSED));
      }
      if (text.startsWith("--")) {
        return Optional.of(
            new Moment(
                Instant.parse(STAND_IN_YEAR + text.substring(1)).toEpochMilli(), Clock.NO_YEAR));
      }
      return Optional.of(of(Instant.parse(text)));
    } catch (DateTimeException | ArithmeticException notATime) {
      return Optional.empty();
    }
  }

  public Instant instant() {
    return Instant.ofEpochMilli(millis);
  }

  public double seconds() {
    return millis / 1000.0;
  }

  public Moment plusSeconds(double seconds) {
    return new Moment(millis + Math.round(seconds * 1000), clock);
  }

  /** This time with {@link #STAND_IN_YEAR} replaced by a real year; other clocks are unchanged. */
  public Moment inYear(int year) {
    return clock == Clock.NO_YEAR
        ? of(instant().atOffset(ZoneOffset.UTC).plusYears((long) year - STAND_IN_YEAR).toInstant())
        : this;
  }

  @Override
  public int compareTo(Moment other) {
    return clock != other.clock ? clock.compareTo(other.clock) : Long.compare(millis, other.millis);
  }

  /** ISO 8601: {@code 2026-04-02T05:32:13Z}, {@code --04-02T05:32:13Z} or {@code PT1M3S}. */
  @Override
  public String toString() {
    return switch (clock) {
      case ABSOLUTE -> instant().toString();
      case NO_YEAR -> "-" + instant().toString().substring("1972".length());
      case ELAPSED -> Duration.ofMillis(millis).toString();
    };
  }
}
