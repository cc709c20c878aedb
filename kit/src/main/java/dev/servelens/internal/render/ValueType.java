package dev.servelens.internal.render;

import dev.servelens.internal.doc.Column;
import dev.servelens.internal.doc.Rows;
import dev.servelens.internal.record.Moment;
import dev.servelens.internal.vocabulary.Setting;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/** The one type that holds all of a column's values, for a program that takes the table. */
public enum ValueType {
  WHOLE,
  REAL,
  FLAG,
  INSTANT,
  TEXT;

  public static ValueType of(Rows rows, int position) {
    Column column = rows.columns().get(position);
    Column.Type type = column.type();
    Predicate<Predicate<Object>> all =
        test ->
            IntStream.range(0, rows.size())
                .mapToObj(row -> rows.value(row, position))
                .filter(Objects::nonNull)
                .allMatch(test);
    boolean whole =
        type == Column.Type.INTEGER
            || (type == Column.Type.SETTING && !column.name().equals(Setting.REQUEST_RATE));
    if (whole
        && all.test(
            value -> value instanceof Number number && number.doubleValue() == number.intValue())) {
      return WHOLE;
    }
    if (type != Column.Type.TEXT
        && type != Column.Type.TIME
        && type != Column.Type.BOOLEAN
        && all.test(Number.class::isInstance)) {
      return REAL;
    }
    if ((type == Column.Type.BOOLEAN || type == Column.Type.SETTING)
        && all.test(Boolean.class::isInstance)) {
      return FLAG;
    }
    return type == Column.Type.TIME
            && all.test(
                value -> value instanceof Moment moment && moment.clock() == Moment.Clock.ABSOLUTE)
        ? INSTANT
        : TEXT;
  }
}
