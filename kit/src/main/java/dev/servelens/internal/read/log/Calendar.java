package dev.servelens.internal.read.log;

import dev.servelens.internal.record.Samples;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import org.jspecify.annotations.Nullable;

/** Places one file's stamps, taken in order: in the user's zone, and across New Year. */
final class Calendar {
  private static final long DAY_MS = 86_400_000;
  private static final long HALF_YEAR_MS = 183 * DAY_MS;
  private static final long NEARLY_A_YEAR_MS = 364 * DAY_MS;

  /** A leap year with today's daylight-saving rules, which the stand-in year does not have. */
  private static final int RULES_YEAR = 2024;

  private final ZoneId zone;
  private final boolean utc;
  private long previous = Samples.NO_TIME;
  private int years;

  Calendar(ZoneId zone) {
    this.zone = zone;
    this.utc = zone.normalized().equals(ZoneOffset.UTC);
  }

  @Nullable Stamp place(@Nullable Stamp stamp) {
    if (stamp == null) {
      return null;
    }
    return switch (stamp.kind()) {
      case ZONED, ELAPSED -> stamp;
      case LOCAL -> utc ? stamp : shifted(stamp, local(stamp));
      case NO_YEAR -> withYear(stamp);
    };
  }

  private @Nullable Stamp withYear(Stamp stamp) {
    if (previous != Samples.NO_TIME) {
      long step = stamp.millis() - previous;
      // A line from just before midnight may be written after one from just after it.
      years += step < -HALF_YEAR_MS ? 1 : step > NEARLY_A_YEAR_MS && years > 0 ? -1 : 0;
    }
    previous = stamp.millis();
    if (years == 0 && utc) {
      return stamp;
    }
    LocalDateTime printed = local(stamp);
    LocalDateTime later = printed.plusYears(years);
    if (later.getDayOfMonth() != printed.getDayOfMonth()) {
      return null;
    }
    Stamp dated = new Stamp(later.toInstant(ZoneOffset.UTC).toEpochMilli(), stamp.kind());
    return shifted(dated, printed.withYear(RULES_YEAR));
  }

  private Stamp shifted(Stamp stamp, LocalDateTime when) {
    long offset = zone.getRules().getOffset(when).getTotalSeconds() * 1000L;
    return new Stamp(stamp.millis() - offset, stamp.kind());
  }

  private static LocalDateTime local(Stamp stamp) {
    return LocalDateTime.ofInstant(Instant.ofEpochMilli(stamp.millis()), ZoneOffset.UTC);
  }
}
