package dev.servelens.internal.render.chart;

import dev.servelens.internal.record.Moment;
import java.awt.Graphics2D;
import java.awt.geom.Rectangle2D;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.TimeZone;
import org.jfree.chart.axis.AxisState;
import org.jfree.chart.axis.DateAxis;
import org.jfree.chart.axis.DateTick;
import org.jfree.chart.axis.DateTickUnit;
import org.jfree.chart.axis.TickType;
import org.jfree.chart.ui.RectangleEdge;
import org.jfree.chart.ui.TextAnchor;

/** A time axis in UTC, which names the day at midnight, and shows no year that no file stated. */
public final class ClockAxis extends DateAxis {
  /** A misread time can lie beyond any calendar; it is put at the end of the year 9999. */
  static final double LATEST = 253_402_300_799_000.0;

  private static final long serialVersionUID = 1;
  private static final long MINUTE = 60_000;
  private static final long DAY = 24 * 60 * MINUTE;

  ClockAxis() {
    super(null, TimeZone.getTimeZone(ZoneOffset.UTC), Locale.ROOT);
  }

  /** A value of a time axis, whose year shows which clock it came from. */
  public static Moment moment(double millis) {
    long held = (long) Math.max(-LATEST, Math.min(LATEST, millis));
    int year = LocalDate.ofEpochDay(Math.floorDiv(held, DAY)).getYear();
    return new Moment(
        held,
        year < Moment.STAND_IN_YEAR
            ? Moment.Clock.ELAPSED
            : year == Moment.STAND_IN_YEAR ? Moment.Clock.NO_YEAR : Moment.Clock.ABSOLUTE);
  }

  /** The day of a time; empty for time since a start. */
  static Optional<String> day(double millis) {
    Moment moment = moment(millis);
    return switch (moment.clock()) {
      case ABSOLUTE -> Optional.of(format("uuuu-MM-dd", moment.millis()));
      case NO_YEAR -> Optional.of(format("MM-dd", moment.millis()));
      case ELAPSED -> Optional.empty();
    };
  }

  /** Takes the smallest of JFreeChart's units that leaves room for a clock time at every tick. */
  @Override
  protected void selectAutoTickUnit(Graphics2D graphics, Rectangle2D area, RectangleEdge edge) {
    double least = Math.max(1000, getRange().getLength() * 56 / area.getWidth());
    setTickUnit((DateTickUnit) getStandardTickUnits().getCeilingTickUnit(least), false, false);
  }

  @Override
  public List<DateTick> refreshTicks(
      Graphics2D graphics, AxisState state, Rectangle2D area, RectangleEdge edge) {

    List<DateTick> labelled = new ArrayList<>();
    for (Object each : super.refreshTicks(graphics, state, area, edge)) {
      if (each instanceof DateTick tick && tick.getTickType().equals(TickType.MAJOR)) {
        TextAnchor anchor = tick.getTextAnchor();
        labelled.add(
            new DateTick(tick.getDate(), label((long) tick.getValue()), anchor, anchor, 0));
      }
    }
    return labelled;
  }

  private String label(long millis) {
    boolean midnight = millis % DAY == 0 && day((double) millis).isPresent();
    return format(
        midnight ? "MM-dd" : getTickUnit().getSize() < MINUTE ? "HH:mm:ss" : "HH:mm", millis);
  }

  private static String format(String pattern, long millis) {
    return DateTimeFormatter.ofPattern(pattern, Locale.ROOT)
        .format(Instant.ofEpochMilli(millis).atOffset(ZoneOffset.UTC));
  }
}
