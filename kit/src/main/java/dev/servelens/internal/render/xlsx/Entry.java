package dev.servelens.internal.render.xlsx;

import dev.servelens.internal.record.Moment;
import dev.servelens.internal.render.Numbers;
import dev.servelens.internal.render.Printable;
import dev.servelens.internal.render.Widths;
import dev.servelens.internal.vocabulary.Values;
import org.apache.poi.ss.SpreadsheetVersion;
import org.jspecify.annotations.Nullable;

/**
 * What one cell holds.
 *
 * @param value a {@link Double}, {@link Boolean} or {@link String}; a string is never a formula
 * @param formula what recalculates the value
 */
record Entry(Object value, Look look, Finish finish, @Nullable String formula) {
  private static final double MILLIS_A_DAY = 86_400_000;
  private static final double UNIX_EPOCH = 25_569;
  private static final double MOST_EXACT = 1e15;
  private static final int LONGEST_PLAIN_TEXT = 255;

  Entry(Object value, Look look) {
    this(value, look, Finish.PLAIN, null);
  }

  static Entry text(String text, Look look) {
    String held =
        Printable.clipped(Printable.of(text), SpreadsheetVersion.EXCEL2007.getMaxTextLength());
    boolean wraps =
        look == Look.TEXT && (held.length() > LONGEST_PLAIN_TEXT || held.indexOf('\n') >= 0);
    return new Entry(held, wraps ? Look.WRAPPED : look);
  }

  /** A number; one that a sheet cannot hold, such as infinity or a 19-digit seed, becomes text. */
  static Entry number(Number number, Look look) {
    double value = number.doubleValue();
    if (!Double.isFinite(value)) {
      return text(Numbers.rounded(value), Look.FLUSH_RIGHT);
    }
    return number instanceof Long && Math.abs(value) >= MOST_EXACT
        ? text(number.toString(), Look.FLUSH_RIGHT)
        : new Entry(value, look);
  }

  static Entry time(Moment moment) {
    return new Entry(
        days(moment),
        switch (moment.clock()) {
          case ABSOLUTE -> Look.DATE;
          case NO_YEAR -> Look.DATE_WITHOUT_YEAR;
          case ELAPSED -> Look.ELAPSED;
        });
  }

  /** A time as spreadsheets count it. */
  static double days(Moment moment) {
    return moment.millis() / MILLIS_A_DAY
        + (moment.clock() == Moment.Clock.ELAPSED ? 0 : UNIX_EPOCH);
  }

  Entry live(String how) {
    return new Entry(value, look, finish, how);
  }

  Entry fixed() {
    return new Entry(value, look, Finish.of(finish.isRuled(), true), formula);
  }

  Entry ruled() {
    return new Entry(value, look, Finish.of(true, finish.isFixed()), formula);
  }

  /** An empty cell of the same style. */
  Entry emptied() {
    return new Entry("", look, finish, null);
  }

  boolean saysTheSame(Entry other) {
    return value.equals(other.value);
  }

  /** About how many characters wide the widest line shows. */
  int width() {
    if (value instanceof Double number) {
      return switch (look) {
        case DATE, DATE_WITHOUT_YEAR -> "2000-01-01 00:00:00".length();
        case ELAPSED, TINY -> "000:00:00.0".length();
        case EXACT -> Math.min(12, Values.text(number).length());
        default ->
            Long.toString((long) (look == Look.CHANGE ? number * 100 : number)).length() * 4 / 3
                + ".000".length();
      };
    }
    return value.toString().lines().mapToInt(Widths::of).max().orElse(0);
  }

  /** About how many lines it takes in a column of this width, erring towards more. */
  int lines(double columnWidth) {
    return value.toString().lines().mapToInt(line -> Wrapping.lines(line, columnWidth)).sum();
  }
}
