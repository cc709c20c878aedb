package dev.servelens.internal.render.xlsx;

import dev.servelens.internal.doc.Column;
import dev.servelens.internal.doc.Rows;
import dev.servelens.internal.vocabulary.Unit;
import dev.servelens.internal.vocabulary.Values;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A table's live formulas. A cell gets one only if it gives the cell's own value, so a figure never
 * changes merely because a spreadsheet recalculates.
 */
final class Formulas {
  /** Every spreadsheet spells such a number as we do. */
  private static final Pattern PLAIN_NUMBER =
      Pattern.compile("-?(?!0\\.0000)\\d{1,9}(?:\\.\\d{1,6})?");

  private static final int LONGEST = 8000;

  /** Where a row's cells stand on a sheet. */
  @FunctionalInterface
  interface Line {
    /** The address of a column's cell; null if the sheet has no such column. */
    @Nullable String address(int column);
  }

  private final Rows rows;
  private final Referents referents;
  private final Map<String, Integer> positions = new HashMap<>();
  private final Optional<Column.Formula.PassMark> mark;

  Formulas(Rows rows, Referents referents) {
    this.rows = rows;
    this.referents = referents;
    for (int i = 0; i < rows.columns().size(); i++) {
      positions.putIfAbsent(rows.columns().get(i).name(), i);
    }
    mark =
        rows.columns().stream()
            .map(Column::formula)
            .filter(Column.Formula.PassMark.class::isInstance)
            .map(Column.Formula.PassMark.class::cast)
            .findFirst();
  }

  /** NaN for anything but a number. */
  static double number(@Nullable Object value) {
    return value instanceof Number number ? number.doubleValue() : Double.NaN;
  }

  boolean hasMarks() {
    return mark.isPresent();
  }

  /** The limit that a row is marked against. */
  Optional<PassLine> bound(int row) {
    return mark.flatMap(how -> PassLine.of(rows, row, how)).filter(referents.editables()::has);
  }

  /**
   * The cell's entry with its formula. A figure that one would expect to follow the runs, and that
   * cannot, is shown as fixed.
   */
  Entry live(int row, int column, Entry plain, Line line, Wording wording) {
    Column.Formula formula = rows.columns().get(column).formula();
    if (formula == null) {
      return plain;
    } else if (formula instanceof Column.Formula.PassMark how) {
      return marked(row, how, line, wording).filter(plain::saysTheSame).orElse(plain);
    } else if (plain.value() instanceof String text) {
      return formula instanceof Column.Formula.OfLimit ? spelt(row, text, wording, plain) : plain;
    }
    return finished(plain, calc(row, column, line));
  }

  /** A cell's formula for any other sheet, which refers to nothing in its own row. */
  Optional<Calc> alone(int row, String column) {
    int index = position(column);
    return index < 0 ? Optional.empty() : calc(row, index, any -> null);
  }

  /** A figure as another sheet shows it; empty where there is none. */
  Optional<Entry> shown(int row, String column) {
    double value = number(rows.value(row, column));
    if (!Double.isFinite(value)) {
      return Optional.empty();
    }
    Entry plain = Entry.number(value, Look.of(Unit.NONE, Math.abs(value)));
    return Optional.of(finished(plain, alone(row, column)));
  }

  private Entry finished(Entry plain, Optional<Calc> calc) {
    return calc.map(each -> plain.live(each.text()))
        .orElse(referents.runs().isPresent() ? plain.fixed() : plain);
  }

  private Optional<Calc> calc(int row, int column, Line line) {
    Column described = rows.columns().get(column);
    Column.Formula formula = described.formula();
    Optional<Calc> calc = Optional.empty();
    if (formula instanceof Column.Formula.Ratio ratio) {
      calc = Optional.of(ratio(row, ratio, line));
    } else if (formula instanceof Column.Formula.WeightedSum sum) {
      List<Calc> terms =
          sum.terms().stream().map(term -> operand(row, term.column(), line)).toList();
      calc = referents.editables().weights(described).map(all -> Calc.weighted(all, terms));
    } else if (formula instanceof Column.Formula.MedianOfRuns median) {
      calc = median(row, column, median.metric(), ids(row, median.runs()));
    } else if (formula instanceof Column.Formula.NamedFigure named) {
      calc = named(row, column, named);
    } else if (formula instanceof Column.Formula.OfLimit) {
      calc = bound(row).map(bound -> new Calc(limit(bound), bound.limit()));
    }
    return calc.filter(
        each -> each.text().length() < LONGEST && each.gives(number(rows.value(row, column))));
  }

  /** A limit that was cleared is no limit of zero. */
  private String limit(PassLine bound) {
    String cell = referents.editables().cell(bound, Editables.VALUE);
    return "IF(ISNUMBER(" + cell + ")," + cell + ",\"\")";
  }

  /** Another cell of the row: its address if it is on the sheet, else its formula or its value. */
  private Calc operand(int row, String name, Line line) {
    int column = position(name);
    if (column < 0) {
      return Calc.constant(Double.NaN);
    }
    double value = number(rows.value(row, column));
    String address = line.address(column);
    return address != null
        ? new Calc(address, value)
        : calc(row, column, line)
            .map(calc -> new Calc("(" + calc.text() + ")", value))
            .orElse(Calc.constant(value));
  }

  private Calc ratio(int row, Column.Formula.Ratio ratio, Line line) {
    Calc above = operand(row, ratio.numerator(), line);
    Calc below = operand(row, ratio.denominator(), line);
    String offset =
        ratio.offset() == 0 ? "" : (ratio.offset() > 0 ? "+" : "") + Values.text(ratio.offset());
    return new Calc(
        "IF(" + below.text() + "=0,\"\"," + above.text() + "/" + below.text() + offset + ")",
        above.value() / below.value() + ratio.offset());
  }

  private Optional<Calc> named(int row, int column, Column.Formula.NamedFigure named) {
    Optional<PassLine> bound = bound(row);
    String name = bound.map(PassLine::name).orElse(String.valueOf(rows.value(row, named.name())));
    List<?> ids = ids(row, named.runs());
    if (PassLine.isOnFailures(name)) {
      return ids == null
          ? Optional.empty()
          : referents.runs().flatMap(runs -> bound.flatMap(limit -> runs.worst(limit, ids)));
    }
    return referents.score(name, ids).or(() -> median(row, column, name, ids));
  }

  private Optional<Calc> median(int row, int column, String metric, @Nullable List<?> ids) {
    return referents
        .runs()
        .filter(runs -> runs.has(metric))
        .flatMap(runs -> runs.median(metric, ids, rows.origins(row, column)));
  }

  private @Nullable List<?> ids(int row, String column) {
    int index = position(column);
    return index >= 0 && rows.value(row, index) instanceof List<?> ids ? ids : null;
  }

  private Optional<Entry> marked(int row, Column.Formula.PassMark how, Line line, Wording wording) {
    int value = position(how.value());
    if (value < 0 || line.address(value) == null) {
      return Optional.empty();
    }
    Calc figure = operand(row, how.value(), line);
    PassMarks marks = new PassMarks(referents.editables(), wording);
    return bound(row).flatMap(bound -> marks.of(List.of(new PassMarks.Trial(bound, figure))));
  }

  /** A target's text, which must not go on naming a limit that was edited. */
  private Entry spelt(int row, String text, Wording wording, Entry plain) {
    Editables editables = referents.editables();
    return bound(row)
        .filter(bound -> PLAIN_NUMBER.matcher(Values.text(bound.limit())).matches())
        .filter(bound -> text.equals(bound.name() + bound.sign() + Values.text(bound.limit())))
        .map(
            bound ->
                editables.cell(bound, Editables.NAME)
                    + "&"
                    + new PassMarks(editables, wording).spelling(bound))
        .map(new Entry(text, Look.COMPUTED_TEXT)::live)
        .orElse(plain);
  }

  private int position(String column) {
    return positions.getOrDefault(column, -1);
  }
}
