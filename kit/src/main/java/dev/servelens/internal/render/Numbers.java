package dev.servelens.internal.render;

import dev.servelens.internal.vocabulary.Unit;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;

/**
 * Numbers for people. English and Chinese share one notation, and the JVM's locale plays no part.
 */
public final class Numbers {
  private static final int DIGITS = 3;

  private Numbers() {}

  /** Three significant digits, but never fewer than the whole part: 0.0123, 7.23, 411, 1,416. */
  public static String rounded(double value) {
    if (!Double.isFinite(value)) {
      return Double.isNaN(value) ? "–" : value > 0 ? "∞" : "-∞";
    }
    BigDecimal exact = BigDecimal.valueOf(value);
    if (Math.abs(value) >= 99.95 || value == Math.rint(value)) {
      return grouped(exact.setScale(0, RoundingMode.HALF_UP).toPlainString());
    }
    BigDecimal rounded = exact.round(new MathContext(DIGITS));
    return rounded
        .setScale(Math.max(0, rounded.scale() + DIGITS - rounded.precision()), RoundingMode.HALF_UP)
        .toPlainString();
  }

  /** A fixed number of decimals, with thousands grouped. */
  public static String fixed(double value, int decimals) {
    return Double.isFinite(value)
        ? grouped(
            BigDecimal.valueOf(value).setScale(decimals, RoundingMode.HALF_UP).toPlainString())
        : rounded(value);
  }

  /** A share as a percentage: 0.04%, 6.6%, 43%, 99.5%. Nothing short of all is shown as 100%. */
  public static String percent(double share) {
    double percent = share * 100;
    double size = Math.abs(percent);
    if (!Double.isFinite(percent)) {
      return rounded(percent);
    }
    if (size > 99 && size < 100) {
      return BigDecimal.valueOf(percent).setScale(1, RoundingMode.DOWN).toPlainString() + "%";
    }
    boolean whole = Math.abs(percent - Math.rint(percent)) < 1e-9;
    return fixed(percent, size >= 9.95 || whole ? 0 : size >= 0.095 ? 1 : 2) + "%";
  }

  /** A signed percentage. */
  public static String change(double fraction) {
    return (fraction > 0 ? "+" : "") + percent(fraction);
  }

  /** A ratio without its sign: 0.52, 1.05, 1.2, 3.4, 12. */
  public static String ratio(double ratio) {
    if (ratio > 0 && ratio < 0.1) {
      return BigDecimal.valueOf(ratio).round(new MathContext(2)).toPlainString();
    }
    return fixed(ratio, ratio >= 9.95 ? 0 : ratio >= 1.15 ? 1 : 2);
  }

  /** The number as its unit is shown, without a unit symbol other than % and ×. */
  public static String inUnit(double value, Unit unit) {
    return switch (unit) {
      case SHARE -> percent(value);
      case CHANGE -> change(value);
      case TIMES -> ratio(value) + "×";
      default -> rounded(value);
    };
  }

  private static String grouped(String plain) {
    StringBuilder text = new StringBuilder(plain);
    int first = plain.startsWith("-") ? 1 : 0;
    for (int at = (plain.contains(".") ? plain.indexOf('.') : plain.length()) - 3;
        at > first;
        at -= 3) {
      text.insert(at, ',');
    }
    return text.toString();
  }
}
