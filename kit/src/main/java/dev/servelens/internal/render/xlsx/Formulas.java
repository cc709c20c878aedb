package dev.servelens.internal.render.xlsx;

import dev.servelens.internal.doc.Column;
import dev.servelens.internal.doc.Rows;
import dev.servelens.internal.vocabulary.Values;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import org.apache.poi.ss.util.CellReference;

/**
 * A table's live formulas. A cell gets one only if it gives the cell's own value, so a figure never
 * changes merely because a spreadsheet recalculates.
 */
final class Formulas {
  private static final double TOLERANCE = 1e-9;

  private final Rows rows;

  /** The columns that are weighted sums. The n-th has its weights in the sheet's n-th row. */
  private final List<Integer> scores = new ArrayList<>();

  Formulas(Rows rows) {
    this.rows = rows;
    for (int column = 0; column < rows.columns().size(); column++) {
      if (!weights(column).isEmpty()) {
        scores.add(column);
      }
    }
  }

  List<Integer> scores() {
    return scores;
  }

  /** A score's weights by the column that each multiplies; empty for any other column. */
  SortedMap<Integer, Double> weights(int column) {
    SortedMap<Integer, Double> weights = new TreeMap<>();
    if (rows.columns().get(column).formula() instanceof Column.Formula.WeightedSum sum) {
      sum.terms()
          .forEach(term -> weights.merge(rows.indexOf(term.column()), term.weight(), Double::sum));
      weights.keySet().removeAll(Set.of(-1, column));
    }
    return weights;
  }

  /** The formula for a table's row, which stands in the 1-based row {@code line} of the sheet. */
  Optional<String> at(int row, int column, int line) {
    Column.Formula formula = rows.columns().get(column).formula();
    if (formula == null) {
      return Optional.empty();
    }
    return formula instanceof Column.Formula.Ratio ratio
        ? ratio(ratio, row, column, line)
        : sum(row, column, line);
  }

  private Optional<String> ratio(Column.Formula.Ratio ratio, int row, int column, int line) {
    int above = rows.indexOf(ratio.numerator());
    int below = rows.indexOf(ratio.denominator());
    if (!agrees(number(row, above) / number(row, below) + ratio.offset(), number(row, column))) {
      return Optional.empty();
    }
    String offset =
        ratio.offset() == 0 ? "" : (ratio.offset() > 0 ? "+" : "") + Values.text(ratio.offset());
    String divisor = letters(below) + line;
    return Optional.of(
        "IF(" + divisor + "=0,\"\"," + letters(above) + line + "/" + divisor + offset + ")");
  }

  private Optional<String> sum(int row, int column, int line) {
    List<String> terms = new ArrayList<>();
    double total = 0;
    for (Map.Entry<Integer, Double> weight : weights(column).entrySet()) {
      int term = weight.getKey();
      // A spreadsheet takes an empty cell for zero.
      total += rows.value(row, term) == null ? 0 : weight.getValue() * number(row, term);
      terms.add(letters(term) + "$" + (scores.indexOf(column) + 1) + "*" + letters(term) + line);
    }
    return !terms.isEmpty() && agrees(total, number(row, column))
        ? Optional.of(String.join("+", terms))
        : Optional.empty();
  }

  private double number(int row, int column) {
    return column >= 0 && rows.value(row, column) instanceof Number n
        ? n.doubleValue()
        : Double.NaN;
  }

  private static boolean agrees(double computed, double stated) {
    return Double.isFinite(stated)
        && Math.abs(computed - stated) <= TOLERANCE * Math.max(1, Math.abs(stated));
  }

  private static String letters(int column) {
    return CellReference.convertNumToColString(column);
  }
}
