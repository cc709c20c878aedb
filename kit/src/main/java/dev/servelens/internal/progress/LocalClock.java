package dev.servelens.internal.progress;

import dev.servelens.internal.record.Moment;
import dev.servelens.internal.study.Wishes;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Locale;

/** The clock on the author's wall. */
record LocalClock(ZoneId zone) {
  private static final DateTimeFormatter MINUTE =
      DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm", Locale.ROOT);

  static LocalClock of(Wishes wishes) {
    return new LocalClock(wishes.zone().orElse(ZoneOffset.UTC).normalized());
  }

  /** As in "2026-05-14 09:19 Asia/Shanghai". */
  String text(Moment time) {
    String offset = zone.equals(ZoneOffset.UTC) ? "UTC" : "UTC" + zone.getId();
    return MINUTE.format(time.instant().atZone(zone))
        + " "
        + (zone instanceof ZoneOffset ? offset : zone.getId());
  }

  /** The milliseconds that a time read off this clock would have had, read off another. */
  long readAs(LocalClock other, Moment time) {
    return Moment.of(LocalDateTime.ofInstant(time.instant(), zone), other.zone).millis();
  }
}
