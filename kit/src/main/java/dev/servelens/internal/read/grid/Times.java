package dev.servelens.internal.read.grid;

import dev.servelens.internal.record.Moment;
import java.time.DateTimeException;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Reads the spellings of a date and time that tools and spreadsheets write. */
public final class Times {
  /** Which comes first in a date such as 03/04/2026. */
  public enum Order {
    DAY_FIRST,
    MONTH_FIRST,
    /** Only dates that can be read one way are read. */
    UNSETTLED
  }

  private static final String CLOCK =
      "(?:[T_ ,-]{0,3}(?<hour>\\d{1,2})[:.\\-_h时]?(?<minute>\\d{2})分?(?:[:.\\-_m]?(?<second>\\d{2})秒?(?:[.,](?<fraction>\\d{1,9}))?)?"
          + "\\s?(?<half>[AP]M)?\\s?(?<zone>Z|UTC|GMT|(?:UTC|GMT)?[-+]\\d{2}(?::?\\d{2})?)?)?";
  private static final String WEEKDAY = "(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]{0,6},? )?";
  private static final List<Pattern> SPELLINGS =
      Stream.of(
              "(?<year>\\d{4})[-/.年_] ?(?<month>\\d{1,2})[-/.月_] ?(?<day>\\d{1,2})日?(?!\\d)",
              "(?<year>20\\d{2})(?<month>\\d{2})(?<day>\\d{2})",
              WEEKDAY
                  + "(?<day>\\d{1,2})(?:st|nd|rd|th|\\.)?[- ](?<month>[a-z]{3,9})\\.?,?[- ](?<year>\\d{4}|\\d{2})(?!\\d)",
              WEEKDAY
                  + "(?<month>[a-z]{3,9})\\.? {1,2}(?<day>\\d{1,2})(?:st|nd|rd|th)?,? (?<year>\\d{4})")
          .map(date -> Pattern.compile(date + CLOCK, Pattern.CASE_INSENSITIVE))
          .toList();
  private static final Pattern YEAR_LAST =
      Pattern.compile(
          "(?<day>\\d{1,2})(?<mark>[-/.])(?<month>\\d{1,2})[-/.](?<year>\\d{4}|\\d{2})(?!\\d)"
              + CLOCK,
          Pattern.CASE_INSENSITIVE);
  private static final Pattern UNIX =
      Pattern.compile(
          "[12]\\d{9}(?:\\d{3}){0,3}(?:\\.\\d{1,12})?|[12]\\.\\d{1,20}[eE]\\+?(?:0?9|12|15|18)");
  private static final List<String> MONTHS =
      List.of("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec");
  private static final int LAST_MONTH = 12;
  private static final double LATEST_UNIX_SECOND = 1e10;

  private Times() {}

  /** A date with or without a time, or a Unix time in seconds, ms, µs or ns. */
  public static Optional<Moment> parse(String text, ZoneId zone) {
    return parse(text, zone, Order.UNSETTLED);
  }

  public static Optional<Moment> parse(String cell, ZoneId zone, Order order) {
    String text = cell.strip().replace('\u202f', ' ');
    if (text.isEmpty()) {
      return Optional.empty();
    }
    if (UNIX.matcher(text).matches()) {
      double seconds = Double.parseDouble(text);
      while (seconds > LATEST_UNIX_SECOND) {
        seconds /= 1000;
      }
      return Optional.of(Moment.ofUnix(seconds));
    }
    for (Pattern spelling : SPELLINGS) {
      Matcher match = spelling.matcher(text);
      if (match.matches()) {
        return moment(match, false, zone);
      }
    }
    Matcher match = YEAR_LAST.matcher(text);
    if (!match.matches() || (order == Order.UNSETTLED && isAmbiguous(text))) {
      return Optional.empty();
    }
    Order own = orderOf(match);
    return moment(match, (own == Order.UNSETTLED ? order : own) == Order.MONTH_FIRST, zone);
  }

  /** The order that the first telling date among the cells has. */
  public static Order orderOf(List<String> cells) {
    return cells.stream()
        .map(YEAR_LAST::matcher)
        .filter(Matcher::matches)
        .map(Times::orderOf)
        .filter(order -> order != Order.UNSETTLED)
        .findFirst()
        .orElse(Order.UNSETTLED);
  }

  /** Whether the text is another day if its day and month are swapped. */
  public static boolean isAmbiguous(String text) {
    Matcher match = YEAR_LAST.matcher(text);
    return match.matches()
        && orderOf(match) == Order.UNSETTLED
        && number(match, "day") != number(match, "month");
  }

  /** Whether the text names a time of day, and not only a date. */
  public static boolean hasClock(String text) {
    return UNIX.matcher(text).matches()
        || Stream.concat(SPELLINGS.stream(), Stream.of(YEAR_LAST))
            .map(spelling -> spelling.matcher(text))
            .anyMatch(match -> match.matches() && match.group("hour") != null);
  }

  private static Order orderOf(Matcher date) {
    if (number(date, "month") > LAST_MONTH) {
      return Order.MONTH_FIRST;
    }
    return number(date, "day") > LAST_MONTH || ".".equals(date.group("mark"))
        ? Order.DAY_FIRST
        : Order.UNSETTLED;
  }

  private static Optional<Moment> moment(Matcher match, boolean swapped, ZoneId zone) {
    String name = match.group("month").toLowerCase(Locale.ROOT);
    int month =
        Character.isDigit(name.charAt(0))
            ? number(match, "month")
            : MONTHS.indexOf(name.substring(0, 3)) + 1;
    int day = number(match, "day");
    int year = number(match, "year");
    String fraction = Objects.requireNonNullElse(match.group("fraction"), "");
    try {
      LocalDateTime time =
          LocalDateTime.of(
              year < 100 ? 2000 + year : year,
              swapped ? day : month,
              swapped ? month : day,
              hour(match),
              number(match, "minute"),
              number(match, "second"),
              Integer.parseInt((fraction + "000000000").substring(0, 9)));
      String named = match.group("zone");
      return Optional.of(
          Moment.of(time, named == null ? zone : ZoneId.of(named.toUpperCase(Locale.ROOT))));
    } catch (DateTimeException noSuchTime) {
      return Optional.empty();
    }
  }

  private static int hour(Matcher match) {
    String half = match.group("half");
    int hour = number(match, "hour");
    return half == null ? hour : hour % 12 + (half.equalsIgnoreCase("PM") ? 12 : 0);
  }

  private static int number(Matcher match, String group) {
    String digits = match.group(group);
    return digits == null ? 0 : Integer.parseInt(digits);
  }
}
