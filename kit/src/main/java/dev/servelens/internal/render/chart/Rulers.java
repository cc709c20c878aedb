package dev.servelens.internal.render.chart;

import dev.servelens.internal.doc.Chart;
import dev.servelens.internal.render.Numbers;
import dev.servelens.internal.vocabulary.Unit;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/** Chooses an axis's range, and ticks whose labels do not touch. */
final class Rulers {
  private static final int MOST_LEVELS = 9;
  private static final int ROOM_BETWEEN_LABELS = 9;
  private static final int ROOM_FOR_A_LEVEL = 38;
  private static final int ROOM_FOR_A_STEP = 62;
  private static final int MARGIN = 12;

  /** Amounts start at zero unless the least is above this share of the greatest. */
  private static final double NEARLY_LEVEL = 0.75;

  /** An axis spans at least this share of its values, lest noise look like a trend. */
  private static final double LEAST_SPAN = 0.1;

  private Rulers() {}

  /** For a setting or a time, running across {@code length} pixels. */
  static Ruler across(Chart.Axis axis, double[] values, int length) {
    double[] finite = Arrays.stream(values).filter(Double::isFinite).toArray();
    DoubleSummaryStatistics all = summary(finite);
    if (axis.scale() == Chart.Scale.TIME) {
      return ClockTicks.ruler(all.getMin(), all.getMax(), length);
    }
    boolean log = isLogarithmic(axis, all.getMin());
    double first = log ? Math.log(all.getMin()) : all.getMin();
    double last = log ? Math.log(all.getMax()) : all.getMax();
    double spread = last > first ? last - first : log ? 1 : Math.max(1, Math.abs(last));
    boolean unlimited = Arrays.stream(values).anyMatch(value -> value == Double.POSITIVE_INFINITY);
    double end = unlimited && finite.length > 0 ? last + spread / 4 : last;
    double margin = end > first ? (end - first) * MARGIN / (length - 2 * MARGIN) : spread;
    Ruler bare = new Ruler(log, first - margin, end + margin, end, List.of());

    double[] levels = Arrays.stream(finite).distinct().limit(MOST_LEVELS + 1).sorted().toArray();
    List<Ruler.Tick> ticks = ticks(bare, levels, axis);
    if (levels.length > MOST_LEVELS || !areSettings(levels) || !fit(ticks, bare, length)) {
      boolean whole = Arrays.stream(finite).allMatch(value -> value == Math.rint(value));
      int count = Math.max(2, length / ROOM_FOR_A_STEP);
      ticks = ticks(bare, roundValues(axis, bare, last + margin, count, whole), axis);
    }
    ticks = new ArrayList<>(thinned(ticks, bare, length));
    if (unlimited) {
      ticks.add(new Ruler.Tick(end, "∞"));
    }
    return new Ruler(log, bare.low(), bare.high(), end, ticks);
  }

  /** For measured values, running up {@code length} pixels. */
  static Ruler upward(Chart.Axis axis, double[] values, int length, boolean fromZero) {
    DoubleSummaryStatistics all = summary(values);
    double least = all.getMin();
    double most = all.getMax();
    boolean nearlyLevel = least > most * NEARLY_LEVEL || axis.unit() == Unit.TIMES;
    if (!isLogarithmic(axis, least) && least >= 0 && (fromZero || !nearlyLevel)) {
      least = 0;
    } else if (most - least < LEAST_SPAN * Math.abs(most)) {
      double wider = (LEAST_SPAN * Math.abs(most) - (most - least)) / 2;
      least -= wider;
      most += wider;
    }
    boolean whole = Arrays.stream(values).allMatch(value -> value == Math.rint(value));
    boolean counted = whole && axis.unit() != Unit.SHARE && axis.unit() != Unit.CHANGE;
    return spanning(axis, least, most, Math.max(2, length / ROOM_FOR_A_LEVEL), counted);
  }

  /** For bars, whose values include their base, running across {@code length} pixels. */
  static Ruler along(Chart.Axis axis, double[] values, int length) {
    DoubleSummaryStatistics all = summary(values);
    Ruler ruler =
        spanning(axis, all.getMin(), all.getMax(), Math.max(2, length / ROOM_FOR_A_STEP), false);
    List<Ruler.Tick> ticks = thinned(ruler.ticks(), ruler, length);
    return new Ruler(ruler.logarithmic(), ruler.low(), ruler.high(), ruler.high(), ticks);
  }

  /** Every n-th tick, for the least n at which their labels keep apart. */
  static List<Ruler.Tick> thinned(List<Ruler.Tick> ticks, Ruler ruler, int length) {
    for (int stride = 1; ; stride++) {
      List<Ruler.Tick> kept = new ArrayList<>();
      for (int i = 0; i < ticks.size(); i += stride) {
        kept.add(ticks.get(i));
      }
      if (fit(kept, ruler, length)) {
        return kept;
      }
    }
  }

  /** A tick's value with all its digits. Settings are not grouped, since people type them so. */
  static String label(double value, Chart.Axis axis) {
    if (!Double.isFinite(value)) {
      return Numbers.rounded(value);
    }
    boolean percent = axis.unit() == Unit.SHARE || axis.unit() == Unit.CHANGE;
    BigDecimal exact =
        BigDecimal.valueOf(value)
            .scaleByPowerOfTen(percent ? 2 : 0)
            .round(new MathContext(10))
            .stripTrailingZeros();
    boolean grouped = axis.scale() != Chart.Scale.LOG2 && axis.unit().hasSymbol();
    String digits =
        exact.scale() > 9 || exact.precision() - exact.scale() > 13
            ? exact.toString()
            : grouped
                ? Numbers.fixed(exact.doubleValue(), Math.max(0, exact.scale()))
                : exact.toPlainString();
    String sign = axis.unit() == Unit.CHANGE && value > 0 ? "+" : "";
    return sign + digits + (percent ? "%" : axis.unit() == Unit.TIMES ? "×" : "");
  }

  private static Ruler spanning(
      Chart.Axis axis, double least, double most, int count, boolean whole) {
    boolean log = isLogarithmic(axis, least);
    double low = log ? Math.log(least) : least;
    double high = log ? Math.log(most) : most;
    double margin = high > low ? (high - low) * 0.06 : 1;
    boolean grounded = !log && least == 0;
    Ruler bare =
        new Ruler(log, grounded ? 0 : low - margin, high + margin, high + margin, List.of());
    List<Ruler.Tick> ticks = ticks(bare, roundValues(axis, bare, bare.high(), count, whole), axis);
    return new Ruler(log, bare.low(), bare.high(), bare.high(), ticks);
  }

  /** About {@code count} round values between the ruler's low end and the place {@code end}. */
  private static double[] roundValues(
      Chart.Axis axis, Ruler ruler, double end, int count, boolean whole) {
    if (!ruler.logarithmic()) {
      return steps(ruler.low(), end, count, whole);
    }
    double least = Math.exp(ruler.low());
    double most = Math.exp(end);
    double[] powers =
        axis.scale() == Chart.Scale.LOG2
            ? powers(2, least, most, 1)
            : most / least < 300 ? powers(10, least, most, 1, 2, 5) : powers(10, least, most, 1);
    if (powers.length < 3 && most / least < 8) {
      return steps(least, most, count, whole);
    }
    int stride = 1 + (powers.length - 1) / (2 * count);
    return IntStream.range(0, powers.length)
        .filter(i -> i % stride == 0)
        .mapToDouble(i -> powers[i])
        .toArray();
  }

  private static double[] powers(int base, double least, double most, int... multiples) {
    DoubleStream.Builder values = DoubleStream.builder();
    int first = (int) Math.floor(Math.log(Math.max(least, Double.MIN_NORMAL)) / Math.log(base));
    for (int power = first; Math.pow(base, power) <= Math.min(most, Double.MAX_VALUE); power++) {
      for (int multiple : multiples) {
        values.add(multiple * Math.pow(base, power));
      }
    }
    return values.build().filter(value -> value >= least && value <= most).toArray();
  }

  /** Multiples of 1, 2 or 5 times a power of ten. */
  private static double[] steps(double least, double most, int count, boolean whole) {
    double rough = (most - least) / count;
    double decade = Math.pow(10, Math.floor(Math.log10(rough)));
    double ratio = rough / decade;
    double round = decade * (ratio > 7 ? 10 : ratio > 3 ? 5 : ratio > 1.4 ? 2 : 1);
    double step = whole ? Math.max(1, round) : round;
    double first = Math.ceil(least / step);
    return IntStream.rangeClosed(0, 2 * count)
        .mapToDouble(i -> (first + i) * step)
        .filter(value -> value <= most)
        .toArray();
  }

  private static List<Ruler.Tick> ticks(Ruler ruler, double[] values, Chart.Axis axis) {
    return Arrays.stream(values)
        .mapToObj(value -> new Ruler.Tick(ruler.place(value), label(value, axis)))
        .toList();
  }

  private static boolean fit(List<Ruler.Tick> ticks, Ruler ruler, int length) {
    double edge = Double.NEGATIVE_INFINITY;
    for (Ruler.Tick tick : ticks) {
      double middle = ruler.fraction(tick.place()) * length;
      double half = (ChartText.Ink.SOFT.width(tick.label()) + ROOM_BETWEEN_LABELS) / 2;
      if (middle - half < edge) {
        return false;
      }
      edge = middle + half;
    }
    return true;
  }

  /** Whether someone chose these values, so that each deserves a tick of its own. */
  private static boolean areSettings(double[] levels) {
    return Arrays.stream(levels)
        .allMatch(value -> Math.abs(value * 100 - Math.rint(value * 100)) < 1e-6);
  }

  /** Zero has no logarithm, so an axis that must show it is linear whatever was asked for. */
  private static boolean isLogarithmic(Chart.Axis axis, double least) {
    return least > 0 && (axis.scale() == Chart.Scale.LOG2 || axis.scale() == Chart.Scale.LOG10);
  }

  private static DoubleSummaryStatistics summary(double[] values) {
    DoubleSummaryStatistics all =
        Arrays.stream(values).filter(Double::isFinite).summaryStatistics();
    return all.getCount() > 0 ? all : DoubleStream.of(0).summaryStatistics();
  }
}
