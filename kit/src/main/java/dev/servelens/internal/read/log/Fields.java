package dev.servelens.internal.read.log;

/** Numbers that follow a label. Lines that come by the million are read so, not by a pattern. */
final class Fields {
  private static final int MOST_DIGITS = 15;
  private static final double[] TENS = {
    1e0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15, 1e16, 1e17
  };

  private Fields() {}

  /** The number after the label's first occurrence, or NaN. */
  static double number(String line, String label) {
    return parse(line, label, 0, false);
  }

  /**
   * As {@link #number}, but NaN when the line ends in it: the line was cut, perhaps in the number.
   */
  static double whole(String line, String label) {
    return parse(line, label, 0, true);
  }

  /** A percentage as a share, with no error from dividing a rounded number. */
  static double share(String line, String label) {
    return parse(line, label, 2, true);
  }

  private static double parse(String line, String label, int shift, boolean followed) {
    int at = line.indexOf(label);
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
    if (count == 0 || count > MOST_DIGITS || (followed && at == line.length())) {
      return Double.NaN;
    }
    return digits / TENS[(point < 0 ? 0 : count - point) + shift];
  }
}
