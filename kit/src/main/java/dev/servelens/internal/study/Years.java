package dev.servelens.internal.study;

import dev.servelens.internal.record.BenchRun;
import dev.servelens.internal.record.Fact;
import dev.servelens.internal.record.GpuReading;
import dev.servelens.internal.record.Moment;
import dev.servelens.internal.record.Start;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.List;
import java.util.NavigableSet;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Gives a year to times that have none, as vLLM's have not: from a date in the file's path, or else
 * from dated records within a week. With neither, a time stays without a year.
 */
final class Years {
  private static final long NEAR_MILLIS = Duration.ofDays(7).toMillis();
  private static final Pattern DATE =
      Pattern.compile(
          "(?<!\\d)(?:(?<unix>1[6-9]\\d{8})(?:\\d{3})?(?!\\d)|(?<year>20[2-9]\\d)[-_.]?(?<month>0[1-9]|1[0-2])[-_.]?(?<day>[0-3]\\d))");

  private final Places places;
  private final NavigableSet<Long> dated = new TreeSet<>();

  private Years(List<Fact> facts, Places places) {
    this.places = places;
    for (Fact fact : facts) {
      Moment time = timeOf(fact);
      if (time != null && time.clock() == Moment.Clock.ABSOLUTE) {
        dated.add(time.millis() - time.millis() % Duration.ofHours(1).toMillis());
      }
    }
  }

  static List<Fact> supply(List<Fact> facts, Places places) {
    if (facts.stream().noneMatch(fact -> lacksYear(timeOf(fact)))) {
      return facts;
    }
    return Facts.changing(Fact.class, facts, new Years(facts, places)::withYear);
  }

  private static @Nullable Moment timeOf(Fact fact) {
    if (fact instanceof BenchRun run) {
      return run.time().orElse(null);
    }
    if (fact instanceof Start start) {
      return start.first();
    }
    return fact instanceof GpuReading reading ? reading.time() : null;
  }

  private static boolean lacksYear(@Nullable Moment time) {
    return time != null && time.clock() == Moment.Clock.NO_YEAR;
  }

  private Fact withYear(Fact fact) {
    Moment time = timeOf(fact);
    if (time == null || !lacksYear(time) || fact instanceof GpuReading) {
      return fact;
    }
    Integer year = yearNear(time, datesIn(places.path(fact)));
    year = year != null ? year : yearNear(time, dated);
    if (year != null && fact instanceof Start start) {
      return start.inYear(year);
    }
    if (year != null && fact instanceof BenchRun run) {
      Moment began = run.began();
      Moment ended = run.ended();
      return run.withTimes(
          began == null ? null : began.inYear(year), ended == null ? null : ended.inYear(year));
    }
    return fact;
  }

  /** The year that brings the time nearest to one of the dates, if that is near. */
  private static @Nullable Integer yearNear(Moment time, NavigableSet<Long> dates) {
    if (dates.isEmpty()) {
      return null;
    }
    Integer best = null;
    long least = NEAR_MILLIS;
    int last = yearOf(dates.last()) + 1;
    for (int year = Math.max(yearOf(dates.first()) - 1, last - 50); year <= last; year++) {
      long millis = time.inYear(year).millis();
      for (long date : dates.subSet(millis - NEAR_MILLIS, millis + NEAR_MILLIS)) {
        if (Math.abs(date - millis) < least) {
          least = Math.abs(date - millis);
          best = year;
        }
      }
    }
    return best;
  }

  private static int yearOf(long millis) {
    return Instant.ofEpochMilli(millis).atOffset(ZoneOffset.UTC).getYear();
  }

  private static NavigableSet<Long> datesIn(String path) {
    NavigableSet<Long> dates = new TreeSet<>();
    Matcher date = DATE.matcher(path);
    while (date.find()) {
      if (date.group("unix") != null) {
        dates.add(Long.parseLong(date.group("unix")) * 1000);
      } else {
        LocalDate day =
            LocalDate.of(
                    Integer.parseInt(date.group("year")), Integer.parseInt(date.group("month")), 1)
                .plusDays(Long.parseLong(date.group("day")) - 1);
        dates.add(day.atStartOfDay().toInstant(ZoneOffset.UTC).toEpochMilli());
      }
    }
    return dates;
  }
}
