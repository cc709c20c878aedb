package dev.servelens.internal.render.xlsx;

import dev.servelens.internal.doc.Column;
import dev.servelens.internal.doc.Rows;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;

/** The limits and weights of a workbook, each of which has one cell on the limits sheet. */
final class Editables {
  static final int NAME = 1;
  static final int SIGN = 2;
  static final int VALUE = 3;
  static final int STATED = 4;

  /** The sheet's title and its note. */
  private static final int OPENING_ROWS = 2;

  /** A gap and a header. */
  private static final int ROWS_BEFORE_A_GROUP = 2;

  private final Set<PassLine> targets = new LinkedHashSet<>();
  private final Set<PassLine> written = new LinkedHashSet<>();
  private final Set<Weighting> weightings = new LinkedHashSet<>();

  /** Counted from 0: a limit's row, and that of a score's first weight. */
  private final Map<Object, Integer> rows = new HashMap<>();

  private final String sheetName;
  private int end = OPENING_ROWS;

  /** Each of the decision's figures that has no target gets an empty limit. */
  Editables(String sheetName, List<Rows> tables, List<String> decided) {
    this.sheetName = sheetName;
    tables.forEach(this::collect);
    decided.stream().filter(name -> on(name).isEmpty()).map(PassLine::open).forEach(targets::add);
    for (Set<PassLine> group : List.of(targets, written)) {
      end += group.isEmpty() ? 0 : ROWS_BEFORE_A_GROUP;
      group.forEach(bound -> rows.put(bound, end++));
    }
    end += weightings.isEmpty() ? 0 : ROWS_BEFORE_A_GROUP;
    for (Weighting weighting : weightings) {
      rows.put(weighting, end);
      end += weighting.terms().size();
    }
  }

  private void collect(Rows table) {
    for (int i = 0; i < table.columns().size(); i++) {
      Column column = table.columns().get(i);
      if (column.formula() instanceof Column.Formula.PassMark mark) {
        for (int row = 0; row < table.size(); row++) {
          PassLine.of(table, row, mark)
              .ifPresent(bound -> (bound.label().isEmpty() ? targets : written).add(bound));
        }
      } else if (column.formula() instanceof Column.Formula.WeightedSum && !table.isBlank(i)) {
        Weighting.of(column).ifPresent(weightings::add);
      }
    }
  }

  boolean isEmpty() {
    return rows.isEmpty();
  }

  String sheetName() {
    return sheetName;
  }

  Set<PassLine> targets() {
    return targets;
  }

  Set<PassLine> written() {
    return written;
  }

  Set<Weighting> weightings() {
    return weightings;
  }

  /** The targets on one figure. */
  List<PassLine> on(String name) {
    return targets.stream().filter(bound -> bound.name().equals(name)).toList();
  }

  boolean has(PassLine bound) {
    return rows.containsKey(bound);
  }

  /** One cell of a limit's row. */
  String cell(PassLine bound, int column) {
    return cell(Objects.requireNonNull(rows.get(bound)), column);
  }

  /** The cells of a score's weights; empty for a column that has none. */
  Optional<List<Calc>> weights(Column score) {
    return Weighting.of(score).filter(rows::containsKey).map(this::weights);
  }

  private List<Calc> weights(Weighting score) {
    int first = Objects.requireNonNull(rows.get(score));
    return IntStream.range(0, score.terms().size())
        .mapToObj(i -> new Calc(cell(first + i, VALUE), score.terms().get(i).weight()))
        .toList();
  }

  /** A condition that holds once a limit or weight differs from the study's own. */
  String edited() {
    String now = cell(OPENING_ROWS, VALUE) + ":" + Calc.fixed(end - 1, VALUE);
    String stated = cell(OPENING_ROWS, STATED) + ":" + Calc.fixed(end - 1, STATED);
    return "SUMPRODUCT(ISNUMBER(" + stated + ")*(" + now + "<>" + stated + "))>0";
  }

  private String cell(int row, int column) {
    return Calc.on(sheetName) + Calc.fixed(row, column);
  }
}
