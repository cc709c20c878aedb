package dev.servelens.internal.read.log;

import java.util.regex.Pattern;

/**
 * Reads the numbers that follow labels in a line. Lines that come by the million are read so, not
 * by a pattern. Labels may be asked for in any order, and are found soonest in the line's own.
 */
final class Fields {
  private static final int MOST_DIGITS = 15;
  private static final double[] TENS = {
    1e0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15, 1e16, 1e17
  };

  private static final Pattern DECIMAL_COMMA =
      Pattern.compile("(?<=\\d),(?=\\d\\d ++(?:ms|[MG]i?B|tokens per))");

  private final String line;
  private int cursor;

  Fields(String line) {
    this.line = line;
  }

  /** llama.cpp prints times, rates and sizes in the user's locale, and never groups thousands. */
  static String withDecimalPoints(String line) {
    for (int at = line.indexOf(','); at >= 0; at = line.indexOf(',', at + 1)) {
      if (at + 1 < line.length() && Character.isDigit(line.charAt(at + 1))) {
        return DECIMAL_COMMA.matcher(line).replaceAll(".");
      }
    }
    return line;
  }

  /** The number after the label, or NaN. */
  double number(String label) {
    return parse(label, 0, false);
  }

  /**
   * As {@link #number}, but NaN when the line ends in it: the line was cut, perhaps in the number.
   */
  double whole(String label) {
    return parse(label, 0, true);
  }

  /** A percentage as a share, with no error from dividing a rounded number. */
  double share(String label) {
    return parse(label, 2, true);
  }

  private double parse(String label, int shift, boolean followed) {
    int at = line.indexOf(label, cursor);
    if (at < 0 && cursor > 0) {
      at = line.indexOf(label);
    }
    if (at < 0) {
      return Double.NaN;
    }
    at += label.length();
    while (at < line.length() && line.charAt(at) == ' ') {
      at++;
    }
    long digits = 0;
    int count = 0;
    int point = -1;
    for (; at < line.length(); at++) {
      char symbol = line.charAt(at);
      if (symbol >= '0' && symbol <= '9') {
        digits = digits * 10 + (symbol - '0');
        count++;
      } else if (symbol == '.' && point < 0) {
        point = count;
      } else {
        break;
      }
    }
    cursor = at;
    if (count == 0 || count > MOST_DIGITS || (followed && at == line.length())) {
      return Double.NaN;
    }
    return digits / TENS[(point < 0 ? 0 : count - point) + shift];
  }
}
