package dev.servelens.internal.render.chart;

import dev.servelens.internal.doc.Chart;
import dev.servelens.internal.render.Numbers;
import dev.servelens.internal.vocabulary.Unit;
import java.awt.Graphics2D;
import java.awt.geom.Rectangle2D;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.jfree.chart.axis.AxisState;
import org.jfree.chart.axis.LogAxis;
import org.jfree.chart.axis.NumberAxis;
import org.jfree.chart.axis.NumberTick;
import org.jfree.chart.axis.NumberTickUnitSource;
import org.jfree.chart.axis.TickType;
import org.jfree.chart.axis.TickUnit;
import org.jfree.chart.axis.ValueAxis;
import org.jfree.chart.axis.ValueTick;
import org.jfree.chart.ui.RectangleEdge;
import org.jfree.chart.ui.RectangleInsets;
import org.jfree.chart.ui.TextAnchor;
import org.jfree.data.Range;

/** A JFreeChart axis whose range and labels suit the quantity on it. */
final class Ruler {
  private static final int MOST_LEVELS = 9;
  private static final int LONGEST_LEVEL = 200;
  private static final double MARGIN = 0.06;
  private static final double LARGEST = 1e100;

  /** Over a smaller ratio a logarithmic axis would look linear, and have too few ticks. */
  private static final double LEAST_RATIO = 4;

  /** Amounts start at zero unless the least is above this share of the greatest. */
  private static final double NEARLY_LEVEL = 0.75;

  /** An axis spans at least this share of its values, lest noise look like a trend. */
  private static final double LEAST_SPAN = 0.1;

  private final Chart.Axis meaning;
  private final ValueAxis axis;

  /** Values that deserve ticks more than those that JFreeChart picks, if they have room. */
  private final List<double[]> preferred = new ArrayList<>();

  /** The place of an infinite value, such as an unlimited request rate; NaN without one. */
  private double unlimited = Double.NaN;

  private Ruler(Chart.Axis meaning, double least, double most, boolean whole) {
    this.meaning = meaning;
    boolean log = asksForLog(meaning, least) && most / least >= LEAST_RATIO;
    boolean time = meaning.scale() == Chart.Scale.TIME;
    axis = Ink.SOFT.labelling(time ? new ClockAxis() : log ? new Logarithmic() : new Linear());
    if (!time) {
      axis.setStandardTickUnits(new NumberTickUnitSource(whole || log));
    }
    double blur = time ? 1000 : Math.max(1e-9, Math.abs(most) * 1e-9);
    double half = most - least > blur ? 0 : time ? blur : Math.max(1, Math.abs(most)) / 2;
    axis.setRange(least - half, most + half);
    if (log && meaning.scale() == Chart.Scale.LOG10 && most / least < 300) {
      double decade = Math.pow(10, Math.floor(Math.log10(least)));
      preferred.add(
          DoubleStream.of(1, 2, 5, 10, 20, 50, 100, 200, 500, 1000, 2000)
              .map(each -> each * decade)
              .toArray());
    }
  }

  /** For a setting or a time. Values that someone chose get a tick each. */
  static Ruler across(Chart.Axis meaning, double[] values) {
    Range range = range(meaning, values);
    Ruler ruler =
        new Ruler(meaning, range.getLowerBound(), range.getUpperBound(), areWhole(values, 1));
    double[] levels =
        Arrays.stream(values)
            .filter(Double::isFinite)
            .distinct()
            .limit(MOST_LEVELS + 1)
            .sorted()
            .toArray();
    if (!meaning.levels().isEmpty()) {
      ruler.axis.setRange(-0.3, meaning.levels().size() - 0.7);
    } else if (levels.length <= MOST_LEVELS && areWhole(levels, 100)) {
      ruler.preferred.add(0, levels);
    }
    if (Arrays.stream(values).anyMatch(value -> value == Double.POSITIVE_INFINITY)) {
      ruler.unlimited = ruler.widen(0, 0.25).axis.getUpperBound();
    }
    double margin = meaning.scale() == Chart.Scale.TIME ? MARGIN / 4 : MARGIN * 2 / 3;
    return ruler.widen(margin, margin);
  }

  /** For measured values. */
  static Ruler upward(Chart.Axis meaning, double[] values, boolean fromZero) {
    Range range = range(meaning, values);
    double least = range.getLowerBound();
    double most = range.getUpperBound();
    boolean nearlyLevel = least > most * NEARLY_LEVEL || meaning.unit() == Unit.TIMES;
    if (!asksForLog(meaning, least) && least >= 0 && (fromZero || !nearlyLevel)) {
      least = 0;
      most = most > 0 ? most : 1;
    } else if (most - least < LEAST_SPAN * Math.abs(most)) {
      double wider = (LEAST_SPAN * Math.abs(most) - (most - least)) / 2;
      least -= wider;
      most += wider;
    }
    Ruler ruler = new Ruler(meaning, least, most, areWhole(values, 1) && !isPercent(meaning));
    // The insets are the room that JFreeChart leaves between labels.
    double apart = ruler.axis instanceof LogAxis ? 3 : fromZero ? 6 : 8;
    ruler.axis.setTickLabelInsets(new RectangleInsets(apart, 1, apart, 6));
    return ruler.widen(MARGIN, MARGIN);
  }

  /** For bars, whose values include their base. */
  static Ruler along(Chart.Axis meaning, double[] values) {
    Range range = range(meaning, values);
    return new Ruler(meaning, range.getLowerBound(), range.getUpperBound(), false)
        .widen(range.getLowerBound() == 0 ? 0 : MARGIN, MARGIN);
  }

  ValueAxis axis() {
    return axis;
  }

  /** Where a value is drawn. NaN stays NaN, and what lies outside the range is put on its edge. */
  double place(double value) {
    return value == Double.POSITIVE_INFINITY && !Double.isNaN(unlimited)
        ? unlimited
        : Math.max(axis.getLowerBound(), Math.min(axis.getUpperBound(), value));
  }

  /** The place of what has no value, just inside the lower end. */
  double foot() {
    return beyond(axis.getLowerBound(), MARGIN / (1 + 2 * MARGIN));
  }

  /** The place that lies this share of the axis's length beyond another. */
  double beyond(double place, double share) {
    Rectangle2D unit = new Rectangle2D.Double(0, 0, 1, 1);
    double at = axis.valueToJava2D(place, unit, RectangleEdge.BOTTOM);
    return share == 0 ? place : axis.java2DToValue(at + share, unit, RectangleEdge.BOTTOM);
  }

  /** A tick's value with all its digits. Settings are not grouped, since people type them so. */
  static String label(double value, Chart.Axis meaning) {
    if (value >= 0 && value < meaning.levels().size()) {
      return Ink.SOFT.wrap(meaning.levels().get((int) value), LONGEST_LEVEL, 1);
    }
    if (!Double.isFinite(value)) {
      return Numbers.rounded(value);
    }
    BigDecimal exact =
        BigDecimal.valueOf(value)
            .scaleByPowerOfTen(isPercent(meaning) ? 2 : 0)
            .round(new MathContext(10))
            .stripTrailingZeros();
    boolean grouped = meaning.scale() != Chart.Scale.LOG2 && meaning.unit().hasSymbol();
    String digits =
        exact.scale() > 9 || exact.precision() - exact.scale() > 13
            ? exact.toString()
            : grouped
                ? Numbers.fixed(exact.doubleValue(), Math.max(0, exact.scale()))
                : exact.toPlainString();
    String sign = meaning.unit() == Unit.CHANGE && value > 0 ? "+" : "";
    return sign + digits + (isPercent(meaning) ? "%" : meaning.unit() == Unit.TIMES ? "×" : "");
  }

  /**
   * Turns words upright where they have no room along a length; returns the height that this adds.
   */
  static int turn(ValueAxis axis, Chart.Axis meaning, double length) {
    double widest =
        IntStream.range(0, meaning.levels().size())
            .mapToDouble(i -> Ink.SOFT.width(label(i, meaning)))
            .max()
            .orElse(0);
    axis.setVerticalTickLabels((widest + 8) * meaning.levels().size() > length);
    return axis.isVerticalTickLabels() ? (int) Math.max(0, widest - Ink.LINE) : 0;
  }

  /** Adds these shares of the axis's length at its ends. */
  private Ruler widen(double below, double above) {
    axis.setRange(beyond(axis.getLowerBound(), -below), beyond(axis.getUpperBound(), above));
    return this;
  }

  private List<NumberTick> ticks(DoubleStream own, Rectangle2D area, RectangleEdge edge) {
    double end = Double.isNaN(unlimited) ? axis.getUpperBound() : beyond(unlimited, -0.12);
    if (!meaning.levels().isEmpty()) {
      boolean turned = axis.isVerticalTickLabels();
      TextAnchor foot = turned ? TextAnchor.CENTER_RIGHT : TextAnchor.TOP_CENTER;
      return IntStream.range(0, meaning.levels().size())
          .mapToObj(
              i -> new NumberTick(i, label(i, meaning), foot, foot, turned ? -Math.PI / 2 : 0))
          .toList();
    }
    double[] values =
        preferred.stream()
            .filter(each -> haveRoom(each, area, edge))
            .findFirst()
            .orElseGet(own::toArray);
    TextAnchor anchor =
        RectangleEdge.isLeftOrRight(edge) ? TextAnchor.CENTER_RIGHT : TextAnchor.TOP_CENTER;
    List<NumberTick> ticks = new ArrayList<>();
    for (double value : values) {
      if (value >= axis.getLowerBound() && value <= end) {
        ticks.add(new NumberTick(value, label(value, meaning), anchor, anchor, 0));
      }
    }
    if (!Double.isNaN(unlimited)) {
      ticks.add(new NumberTick(unlimited, "∞", anchor, anchor, 0));
    }
    return ticks;
  }

  private boolean haveRoom(double[] values, Rectangle2D area, RectangleEdge edge) {
    for (int i = 1; i < values.length; i++) {
      double apart =
          axis.valueToJava2D(values[i], area, edge) - axis.valueToJava2D(values[i - 1], area, edge);
      double needed =
          RectangleEdge.isLeftOrRight(edge)
              ? Ink.LINE
              : Ink.SOFT.width(label(values[i - 1], meaning) + label(values[i], meaning)) / 2 + 8;
      if (values[i] <= axis.getUpperBound() && Math.abs(apart) < needed) {
        return false;
      }
    }
    return true;
  }

  private static DoubleStream majorValues(List<?> ticks) {
    return ticks.stream()
        .map(ValueTick.class::cast)
        .filter(tick -> tick.getTickType().equals(TickType.MAJOR))
        .mapToDouble(ValueTick::getValue);
  }

  private static Range range(Chart.Axis meaning, double[] values) {
    double bound = meaning.scale() == Chart.Scale.TIME ? ClockAxis.LATEST : LARGEST;
    DoubleSummaryStatistics all =
        Arrays.stream(values)
            .filter(Double::isFinite)
            .map(value -> Math.max(-bound, Math.min(bound, value)))
            .summaryStatistics();
    return all.getCount() > 0 ? new Range(all.getMin(), all.getMax()) : new Range(0, 0);
  }

  private static boolean areWhole(double[] values, int times) {
    return Arrays.stream(values)
        .noneMatch(value -> Math.abs(value * times - Math.rint(value * times)) > 1e-6);
  }

  /** Zero has no logarithm, so an axis that must show it is linear whatever was asked for. */
  private static boolean asksForLog(Chart.Axis meaning, double least) {
    return least > 1 / LARGEST
        && (meaning.scale() == Chart.Scale.LOG2 || meaning.scale() == Chart.Scale.LOG10);
  }

  private static boolean isPercent(Chart.Axis meaning) {
    return meaning.unit() == Unit.SHARE || meaning.unit() == Unit.CHANGE;
  }

  private final class Linear extends NumberAxis {
    private static final long serialVersionUID = 1;

    @Override
    public List<NumberTick> refreshTicks(
        Graphics2D graphics, AxisState state, Rectangle2D area, RectangleEdge edge) {
      DoubleStream own = majorValues(super.refreshTicks(graphics, state, area, edge));
      double step = getTickUnit().getSize();
      return ticks(own.map(value -> Math.rint(value / step) * step), area, edge);
    }

    @Override
    protected double estimateMaximumTickLabelWidth(Graphics2D graphics, TickUnit unit) {
      double last = Math.floor(getUpperBound() / unit.getSize()) * unit.getSize();
      return Math.max(52, Ink.SOFT.width(label(last, meaning)) + 16);
    }
  }

  /** Its own labels are powers, drawn as outlines; these are plain numbers, and stay text. */
  private final class Logarithmic extends LogAxis {
    private static final long serialVersionUID = 1;

    Logarithmic() {
      setBase(meaning.scale() == Chart.Scale.LOG2 ? 2 : 10);
    }

    @Override
    public List<NumberTick> refreshTicks(
        Graphics2D graphics, AxisState state, Rectangle2D area, RectangleEdge edge) {
      return ticks(majorValues(super.refreshTicks(graphics, state, area, edge)), area, edge);
    }

    @Override
    protected double estimateMaximumTickLabelWidth(Graphics2D graphics, TickUnit unit) {
      return Ink.SOFT.width(label(Math.rint(getUpperBound()), meaning)) + 10;
    }
  }
}
