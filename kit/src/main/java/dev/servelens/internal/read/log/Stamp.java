package dev.servelens.internal.read.log;

import dev.servelens.internal.record.Moment;
import java.time.LocalDate;
import java.time.Month;
import java.time.Year;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The time at the head of a log line, as printed.
 *
 * @param millis since the epoch, with a time that names no zone counted as UTC and one that names
 *     no year counted in {@link Moment#STAND_IN_YEAR}; or since the process began
 */
record Stamp(long millis, Kind kind) {
  private static final List<String> MONTHS =
      List.of("Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec");
  private static final long DAY_MS = 86_400_000;

  /** How much a stamp says, the fullest first. */
  enum Kind {
    ZONED,
    LOCAL,
    NO_YEAR,
    ELAPSED
  }

  /** The fullest stamp that begins before {@code end}; a container's may precede the engine's. */
  static @Nullable Stamp find(String line, int end) {
    Stamp best = null;
    for (int at = line.indexOf(':'); at >= 0 && at < end; at = line.indexOf(':', at + 1)) {
      if (fits(line, at - 2, "00:00:00")) {
        Stamp stamp = at(line, at - 2);
        if (stamp != null && (best == null || stamp.kind.compareTo(best.kind) <= 0)) {
          best = stamp;
        }
        at += "00:00".length();
      }
    }
    if (best == null) {
      best = elapsed(line, end);
    }
    return best != null ? best : unix(line);
  }

  /** The field in which llama.cpp gave the time until late 2024, as text or as JSON. */
  private static @Nullable Stamp unix(String line) {
    int label = line.indexOf("timestamp");
    if (label < 0) {
      return null;
    }
    int at = label + "timestamp".length();
    int digits =
        fits(line, at, "=0000000000 ") ? at + 1 : fits(line, at, "\":0000000000,") ? at + 2 : -1;
    return digits < 0
        ? null
        : new Stamp(Long.parseLong(line, digits, digits + 10, 10) * 1000, Kind.ZONED);
  }

  private static @Nullable Stamp at(String line, int time) {
    if (fits(line, time - 11, "0000-00-00") || fits(line, time - 11, "0000/00/00")) {
      return yearFirst(line, time - 11, time);
    }
    if (fits(line, time - 6, "00-00 ")) {
      return withoutYear(line, number(line, time - 6, 2), number(line, time - 3, 2), time);
    }
    if (fits(line, time - 13, "0000/00/00 - ")) {
      return yearFirst(line, time - 13, time);
    }
    if (fits(line, time - 11, "00/00/0000-")) {
      int year = number(line, time - 5, 4);
      return dated(line, year, number(line, time - 11, 2), number(line, time - 8, 2), time);
    }
    if (time >= 7 && (fits(line, time - 4, " 00 ") || fits(line, time - 4, "  0 "))) {
      int month = MONTHS.indexOf(line.substring(time - 7, time - 4)) + 1;
      return withoutYear(line, month, number(line, time - 3, 2), time);
    }
    return null;
  }

  private static @Nullable Stamp yearFirst(String line, int date, int time) {
    return dated(
        line, number(line, date, 4), number(line, date + 5, 2), number(line, date + 8, 2), time);
  }

  private static @Nullable Stamp withoutYear(String line, int month, int day, int time) {
    Stamp stamp = dated(line, Moment.STAND_IN_YEAR, month, day, time);
    return stamp == null ? null : new Stamp(stamp.millis, Kind.NO_YEAR);
  }

  private static @Nullable Stamp dated(String line, int year, int month, int day, int time) {
    int hour = number(line, time, 2);
    int minute = number(line, time + 3, 2);
    int second = number(line, time + 6, 2);
    boolean isDate =
        month >= 1 && month <= 12 && day >= 1 && day <= Month.of(month).length(Year.isLeap(year));
    if (!isDate || hour > 23 || minute > 59 || second > 60) {
      return null;
    }
    long millis =
        LocalDate.of(year, month, day).toEpochDay() * DAY_MS
            + ((hour * 60L + minute) * 60 + second) * 1000;
    int at = time + "00:00:00".length();
    if (fits(line, at, ".0") || fits(line, at, ",0")) {
      at++;
      for (int scale = 100; fits(line, at, "0"); scale /= 10) {
        millis += (long) scale * (line.charAt(at++) - '0');
      }
    }
    return zoned(line, at, millis);
  }

  private static Stamp zoned(String line, int at, long millis) {
    if (fits(line, at, "Z")) {
      return new Stamp(millis, Kind.ZONED);
    }
    int sign = fits(line, at, "+00") ? 1 : fits(line, at, "-00") ? -1 : 0;
    int minutes = fits(line, at + 3, ":00") ? at + 4 : at + 3;
    if (sign == 0 || !fits(line, minutes, "00")) {
      return new Stamp(millis, Kind.LOCAL);
    }
    long offset = number(line, at + 1, 2) * 60L + number(line, minutes, 2);
    return new Stamp(millis - sign * offset * 60_000, Kind.ZONED);
  }

  /** llama.cpp's minutes, seconds, milliseconds and microseconds since the process began. */
  private static @Nullable Stamp elapsed(String line, int end) {
    int dot = line.indexOf('.');
    while (dot >= 0 && dot < end && !fits(line, dot - 1, "0.00.000.000 ")) {
      dot = line.indexOf('.', dot + 1);
    }
    if (dot < 0 || dot >= end) {
      return null;
    }
    int start = dot - 1;
    while (dot - start < 7 && fits(line, start - 1, "0")) {
      start--;
    }
    long seconds = number(line, start, dot - start) * 60L + number(line, dot + 1, 2);
    return new Stamp(seconds * 1000 + number(line, dot + 4, 3), Kind.ELAPSED);
  }

  /** Whether the line has this shape here, where a 0 stands for any digit. */
  private static boolean fits(String line, int at, String shape) {
    if (at < 0 || at + shape.length() > line.length()) {
      return false;
    }
    for (int i = 0; i < shape.length(); i++) {
      char symbol = line.charAt(at + i);
      if (shape.charAt(i) == '0' ? symbol < '0' || symbol > '9' : symbol != shape.charAt(i)) {
        return false;
      }
    }
    return true;
  }

  private static int number(String line, int at, int digits) {
    int value = 0;
    for (int i = at; i < at + digits; i++) {
      value = value * 10 + Math.max(0, line.charAt(i) - '0');
    }
    return value;
  }
}
