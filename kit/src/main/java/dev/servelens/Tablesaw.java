package dev.servelens;

import dev.servelens.internal.doc.Column;
import dev.servelens.internal.doc.Rows;
import dev.servelens.internal.record.Moment;
import dev.servelens.internal.render.PlainCells;
import dev.servelens.internal.render.Words;
import dev.servelens.internal.vocabulary.Message;
import dev.servelens.internal.vocabulary.Setting;
import dev.servelens.internal.vocabulary.Unit;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import tech.tablesaw.api.BooleanColumn;
import tech.tablesaw.api.DoubleColumn;
import tech.tablesaw.api.InstantColumn;
import tech.tablesaw.api.IntColumn;
import tech.tablesaw.api.StringColumn;
import tech.tablesaw.api.Table;

/** Converts between rows and Tablesaw tables. */
final class Tablesaw {
  private Tablesaw() {}

  /** A fresh copy, with the contract's column names. */
  static Table of(Rows rows) {
    Table table = Table.create(rows.name());
    for (int index = 0; index < rows.columns().size(); index++) {
      int column = index;
      List<@Nullable Object> values = new ArrayList<>();
      IntStream.range(0, rows.size()).forEach(row -> values.add(rows.value(row, column)));
      table.addColumns(
          column(
              unusedName(table, rows.columns().get(column).name()),
              rows.columns().get(column).type(),
              values));
    }
    return table;
  }

  /**
   * Tablesaw's column names ignore case, and users' own metric names may differ by nothing else.
   */
  private static String unusedName(Table table, String name) {
    return table.containsColumn(name) ? unusedName(table, name + "_") : name;
  }

  private static tech.tablesaw.columns.Column<?> column(
      String name, Column.Type type, List<@Nullable Object> values) {
    boolean whole =
        type == Column.Type.INTEGER
            || (type == Column.Type.SETTING && !name.equals(Setting.REQUEST_RATE));
    if (whole
        && all(
            values,
            value -> value instanceof Number number && number.doubleValue() == number.intValue())) {
      return fill(IntColumn.create(name), values, value -> ((Number) value).intValue());
    }
    if (type != Column.Type.TEXT
        && type != Column.Type.TIME
        && type != Column.Type.BOOLEAN
        && all(values, Number.class::isInstance)) {
      return fill(DoubleColumn.create(name), values, value -> ((Number) value).doubleValue());
    }
    if ((type == Column.Type.BOOLEAN || type == Column.Type.SETTING)
        && all(values, Boolean.class::isInstance)) {
      return fill(BooleanColumn.create(name), values, Boolean.class::cast);
    }
    if (type == Column.Type.TIME
        && all(
            values,
            value -> value instanceof Moment moment && moment.clock() == Moment.Clock.ABSOLUTE)) {
      return fill(InstantColumn.create(name), values, value -> ((Moment) value).instant());
    }
    return fill(StringColumn.create(name), values, value -> PlainCells.text(value, Words.ENGLISH));
  }

  private static boolean all(List<@Nullable Object> values, Predicate<Object> test) {
    return values.stream().allMatch(value -> value == null || test.test(value));
  }

  private static <T> tech.tablesaw.columns.Column<T> fill(
      tech.tablesaw.columns.Column<T> column,
      List<@Nullable Object> values,
      Function<Object, T> convert) {
    for (Object value : values) {
      if (value == null) {
        column.appendMissing();
      } else {
        column.append(convert.apply(value));
      }
    }
    return column;
  }

  /** Views a Tablesaw table as rows, so that it is shown as our own tables are. */
  static Rows rows(Table table) {
    String name = Objects.requireNonNullElse(table.name(), "");
    Rows.Builder<Integer> rows =
        Rows.of(
            name, Message.verbatim(name), IntStream.range(0, table.rowCount()).boxed().toList());
    for (tech.tablesaw.columns.Column<?> column : table.columns()) {
      rows.add(
          Column.of(column.name(), Message.verbatim(column.name()), type(column), Unit.NONE),
          row -> column.isMissing(row) ? null : cell(column.get(row)));
    }
    return rows.build();
  }

  private static Column.Type type(tech.tablesaw.columns.Column<?> column) {
    return switch (column.type().name()) {
      case "DOUBLE", "FLOAT" ->
          Setting.isValid(column.name()) ? Column.Type.SETTING : Column.Type.NUMBER;
      case "INTEGER", "LONG", "SHORT" -> Column.Type.INTEGER;
      case "BOOLEAN" -> Column.Type.BOOLEAN;
      default -> Column.Type.TEXT;
    };
  }

  private static Object cell(Object value) {
    return value instanceof Number || value instanceof Boolean ? value : value.toString();
  }
}
