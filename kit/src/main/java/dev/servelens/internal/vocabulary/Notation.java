package dev.servelens.internal.vocabulary;

import java.text.Normalizer;
import java.util.Optional;
import java.util.regex.Pattern;

/** Which of the point and the comma is the decimal sign in a set of cells. */
public enum Notation {
  POINT,
  COMMA,
  /** No cell settles it: {@code 1.234} is read as written and {@code 1,234} is ambiguous. */
  UNSETTLED;

  private static final int LONGEST = 64;
  private static final Pattern DIGITS =
      Pattern.compile("[-+]?[\\d.,]*\\d[.,]?(?:[eE][-+]?\\d{1,3})?");
  private static final Pattern GAP =
      Pattern.compile("(?<=\\d)[ \u00a0\u202f\u2009'’_](?=\\d{3}(?!\\d))");
  private static final Pattern FULL_WIDTH = Pattern.compile("[０-９．－]");
  private static final Pattern EITHER = Pattern.compile("[-+]?[1-9]\\d{0,2}[.,]\\d{3}");
  private static final Pattern WITH_POINT =
      Pattern.compile(
          "[-+]?(?:[1-9]\\d{0,2}(?:,\\d{2,3}){0,6},\\d{3}|[1-9]\\d{0,2},\\d{3}|\\d*)(?:\\.\\d*)?(?:[eE][-+]?\\d+)?");
  private static final Pattern WITH_COMMA =
      Pattern.compile("[-+]?(?:[1-9]\\d{0,2}(?:\\.\\d{3}){1,6}|\\d*)(?:,\\d*)?(?:[eE][-+]?\\d+)?");

  /** What most of the cells that can be read only one way say. */
  public static Notation of(Iterable<String> cells) {
    int lead = 0;
    for (String cell : cells) {
      String text = tidy(cell);
      if ((text.contains(".") || text.contains(","))
          && isDigits(text)
          && !EITHER.matcher(text).matches()) {
        lead +=
            WITH_POINT.matcher(text).matches() ? 1 : WITH_COMMA.matcher(text).matches() ? -1 : 0;
      }
    }
    return lead > 0 ? POINT : lead < 0 ? COMMA : UNSETTLED;
  }

  /** This notation if it is settled, else the other. */
  public Notation or(Notation other) {
    return this == UNSETTLED ? other : this;
  }

  /** Whether the cell is a number that this notation cannot tell the size of. */
  public boolean isAmbiguous(String cell) {
    return this == UNSETTLED && cell.contains(",") && EITHER.matcher(tidy(cell)).matches();
  }

  /** The cell's number with a decimal point and no grouping; empty if it holds none for sure. */
  public Optional<String> plain(String cell) {
    if (this != COMMA && cell.length() <= LONGEST && isBare(cell)) {
      return Optional.of(cell);
    }
    String text = tidy(cell);
    if (!isDigits(text) || isAmbiguous(text)) {
      return Optional.empty();
    }
    boolean point = WITH_POINT.matcher(text).matches();
    if ((this == COMMA || !point) && WITH_COMMA.matcher(text).matches()) {
      return Optional.of(text.replace(".", "").replace(',', '.'));
    }
    return point ? Optional.of(text.replace(",", "")) : Optional.empty();
  }

  /** The cell's number, or NaN. */
  public double number(String cell) {
    return plain(cell).map(Double::valueOf).orElse(Double.NaN);
  }

  /** Digits with at most one point among them. Most cells are such, and need no pattern. */
  private static boolean isBare(String text) {
    int point = text.indexOf('.');
    for (int i = 0; i < text.length(); i++) {
      if (i != point && (text.charAt(i) < '0' || text.charAt(i) > '9')) {
        return false;
      }
    }
    return point != 0 && point != text.length() - 1;
  }

  private static boolean isDigits(String text) {
    return text.length() <= LONGEST && (isBare(text) || DIGITS.matcher(text).matches());
  }

  private static String tidy(String cell) {
    String text = cell.strip().replace('−', '-');
    if (!text.isEmpty() && text.charAt(text.length() - 1) > 127) {
      text =
          FULL_WIDTH
              .matcher(text)
              .replaceAll(wide -> Normalizer.normalize(wide.group(), Normalizer.Form.NFKC));
    }
    return text.length() > LONGEST || isBare(text) ? text : GAP.matcher(text).replaceAll("");
  }
}
