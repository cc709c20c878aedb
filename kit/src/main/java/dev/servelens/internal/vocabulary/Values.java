package dev.servelens.internal.vocabulary;

import java.math.BigDecimal;
import java.util.Locale;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Setting values: one spelling and one Java type for each, so that equal values compare equal. */
public final class Values {
  private static final Pattern NUMBER =
      Pattern.compile("[-+]?(\\d{1,18}(\\.\\d{0,20})?|\\.\\d{1,20})([eE][-+]?\\d{1,3})?");
  private static final double LARGEST_EXACT = 9e15;

  private Values() {}

  /**
   * Returns a {@link Long} for a whole number, a {@link Double} for any other (infinite for an
   * unlimited rate), a {@link Boolean}, or a {@link String}; null for None, null, NaN and blanks.
   */
  public static @Nullable Object normalise(Object value) {
    if (value instanceof Boolean || value instanceof Long) {
      return value;
    }
    if (value instanceof Number number) {
      double exact = number.doubleValue();
      if (Double.isNaN(exact)) {
        return null;
      }
      if (exact == Math.rint(exact) && Math.abs(exact) < LARGEST_EXACT) {
        return (long) exact;
      }
      return exact;
    }
    String text = value.toString().strip();
    return switch (text.toLowerCase(Locale.ROOT)) {
      case "", "none", "null", "nan" -> null;
      case "true" -> true;
      case "false" -> false;
      case "inf", "infinity" -> Double.valueOf(Double.POSITIVE_INFINITY);
      default -> NUMBER.matcher(text).matches() ? normalise(Double.valueOf(text)) : text;
    };
  }

  /** The value as scripts read it: no grouping, no exponent, {@code inf} for unlimited. */
  public static String text(Object value) {
    if (value instanceof Double || value instanceof Float) {
      double number = ((Number) value).doubleValue();
      if (!Double.isFinite(number)) {
        return Double.isNaN(number) ? "nan" : number > 0 ? "inf" : "-inf";
      }
      return new BigDecimal(value.toString()).stripTrailingZeros().toPlainString();
    }
    return value.toString();
  }

  /** Orders numbers by size and before text; a missing value comes last. */
  public static int compare(@Nullable Object a, @Nullable Object b) {
    if (a == null || b == null) {
      return Boolean.compare(a == null, b == null);
    }
    if (a instanceof Number x && b instanceof Number y) {
      return Double.compare(x.doubleValue(), y.doubleValue());
    }
    if (a instanceof Number || b instanceof Number) {
      return a instanceof Number ? -1 : 1;
    }
    return a.toString().compareTo(b.toString());
  }
}
