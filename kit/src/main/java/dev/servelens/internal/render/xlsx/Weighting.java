package dev.servelens.internal.render.xlsx;

import dev.servelens.internal.doc.Column;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * A score's weights, which are the same in every table that has the score.
 *
 * @param score its column's name
 * @param terms each named by its metric
 */
record Weighting(String score, List<Column.Formula.Term> terms) {
  static Optional<Weighting> of(Column column) {
    if (!(column.formula() instanceof Column.Formula.WeightedSum sum)) {
      return Optional.empty();
    }
    String prefix = column.name() + ":";
    List<Column.Formula.Term> terms = new ArrayList<>();
    for (Column.Formula.Term term : sum.terms()) {
      int start = term.column().startsWith(prefix) ? prefix.length() : 0;
      terms.add(new Column.Formula.Term(term.column().substring(start), term.weight()));
    }
    return Optional.of(new Weighting(column.name(), terms));
  }
}
