package dev.servelens.internal.render;

import dev.servelens.internal.doc.Column;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.List;
import org.jspecify.annotations.Nullable;
import java.util.Optional;
import dev.servelens.internal.record.Quantity;
import dev.servelens.internal.doc.Rows;
import dev.servelens.internal.vocabulary.Unit;
/** The one decimal place at which a figure and the two ends of its interval are shown. */
record Rounding(Unit unit, int decimals) {
  /** So many decimals may be added to the figure's own. */
  private static final int MOST_ADDED = 2;

/** The interval of a change that is this wide says only "unknown", and its ends share no place. */
private static final double VAST = 10;

  /**
   * The figure's own place, or a finer one where that would show an end on top of the figure, or on
   * a value that it is not: no change, nothing, or all. Empty unless all three are known.
   */
  static Optional<Rounding> of(double centre, double low, double high, Unit unit) {
    if (!DoubleStream.of(centre, low, high).allMatch(Double::isFinite) || (unit == Unit.CHANGE && high - low > VAST)) {
      return Optional.empty();
    }
    String own = Numbers.inUnit(centre, unit).replaceAll("[%×]", "");
    int least = own.contains(".") ? own.length() - own.indexOf('.') - 1 : 0;
    double[] marks = {centre, 0, unit == Unit.CHANGE ? -1 : unit == Unit.TIMES || unit == Unit.SHARE ? 1 : 0};
    return IntStream.rangeClosed(least, least + MOST_ADDED)
        .mapToObj(decimals -> new Rounding(unit, decimals))
        .filter(rounding -> DoubleStream.of(marks).noneMatch(mark -> rounding.blurs(low, mark) || rounding.blurs(high, mark)))
        .findFirst().or(() -> Optional.of(new Rounding(unit, least + MOST_ADDED)));
  }

  /** That of a cell in three neighbouring columns: a figure, its {@code low} and its {@code high}. */
  static Optional<Rounding> in(Rows rows, int row, int column) {
    List<Column> columns = rows.columns();
    return IntStream.rangeClosed(Math.max(1, column - 1), Math.min(columns.size() - 2, column + 1))
        .filter(low -> columns.get(low).name().endsWith("low") && columns.get(low + 1).name().endsWith("high"))
        .filter(low -> columns.get(low - 1).type() == Column.Type.NUMBER && columns.get(low - 1).unit() == columns.get(low).unit())
        .mapToObj(low -> of(number(rows.value(row, low - 1)), number(rows.value(row, low)), number(rows.value(row, low + 1)), columns.get(low).unit()))
        .flatMap(Optional::stream)
        .findFirst();
  }

  /** A number or a quantity's value; NaN for anything else. */
  static double number(@Nullable Object value) {
    return value instanceof Quantity quantity ? quantity.value() : value instanceof Number number ? number.doubleValue() : Double.NaN;
  }

  private boolean blurs(double end, double mark) {
    return Math.abs(end - mark) > 1e-9 * Math.abs(mark) && digits(end).equals(digits(mark));
  }

  /** As {@link Numbers#inUnit}. */
  String shown(double value) {
    return switch (unit) {
      case SHARE -> digits(value) + "%";
      case CHANGE -> (value > 0 ? "+" : "") + digits(value) + "%";
      case TIMES -> digits(value) + "×";
      default -> digits(value);
    };
  }

  String digits(double value) {
    return Numbers.fixed(unit == Unit.SHARE || unit == Unit.CHANGE ? value * 100 : value, decimals);
  }
}
