package dev.servelens.internal.render.xlsx;

import java.util.List;
import java.util.StringJoiner;
import org.apache.poi.ss.util.CellReference;

/**
 * A spreadsheet expression, and the number that it gives as the workbook is written.
 *
 * @param text without the equals sign; never holds a user's text
 */
record Calc(String text, double value) {
  private static final double TOLERANCE = 1e-12;

  static Calc constant(double value) {
    return new Calc(Double.toString(value), value);
  }

  /** The sum of products, which is NaN if any factor is. */
  static Calc weighted(List<Calc> weights, List<Calc> terms) {
    StringJoiner text = new StringJoiner("+");
    double sum = 0;
    for (int i = 0; i < terms.size(); i++) {
      text.add(weights.get(i).text + "*" + terms.get(i).text);
      sum += weights.get(i).value * terms.get(i).value;
    }
    return new Calc(text.toString(), sum);
  }

  /** A string in a formula, for our own words alone. */
  static String quoted(String words) {
    return '"' + words.replace("\"", "\"\"") + '"';
  }

  /** The start of a reference to another sheet. */
  static String on(String sheetName) {
    return "'" + sheetName + "'!";
  }

  /** An address that stays the same when its formula is moved; both are counted from 0. */
  static String fixed(int row, int column) {
    return "$" + CellReference.convertNumToColString(column) + "$" + (row + 1);
  }

  /** Whether it gives this figure, but for the last digits of a double. */
  boolean gives(double figure) {
    return Double.isFinite(figure)
        && Math.abs(value - figure) <= TOLERANCE * Math.max(1, Math.abs(figure));
  }
}
