package dev.servelens;

import dev.servelens.internal.doc.Column;
import dev.servelens.internal.doc.Document;
import dev.servelens.internal.doc.Rows;
import dev.servelens.internal.evidence.Columns;
import dev.servelens.internal.record.Moment;
import dev.servelens.internal.render.PlainCells;
import dev.servelens.internal.render.ValueType;
import dev.servelens.internal.render.Words;
import dev.servelens.internal.study.Dataset;
import dev.servelens.internal.vocabulary.Message;
import dev.servelens.internal.vocabulary.Secrets;
import dev.servelens.internal.vocabulary.Setting;
import dev.servelens.internal.vocabulary.Unit;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.WeakHashMap;
import java.util.function.Function;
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
  /** Tables are equal only to themselves, and are forgotten here once nobody holds them. */
  private static final Map<Table, Source> HANDED_OUT =
      Collections.synchronizedMap(new WeakHashMap<>());

  private record Source(Rows rows, List<Dataset> studies) {}

  private Tablesaw() {}

  /** A fresh copy, with the contract's column names. */
  static Table of(Rows rows, List<Dataset> studies) {
    Table table = of(rows);
    HANDED_OUT.put(table, new Source(rows, studies));
    return table;
  }

  /**
   * A table as a result. One that was handed out and is unchanged has its labels and origins again;
   * of any other, the columns whose names are known get their labels and units.
   */
  static Result result(Table table) {
    Source source = HANDED_OUT.get(table);
    Rows rows =
        source != null && isUnchanged(table, source.rows) ? source.rows : rows(table.copy(), true);
    return new Result(source == null ? List.of() : source.studies, () -> Document.of(rows));
  }

  private static boolean isUnchanged(Table table, Rows rows) {
    Table fresh = of(rows);
    return Objects.equals(table.name(), fresh.name())
        && table.columnNames().equals(fresh.columnNames())
        && IntStream.range(0, table.columnCount())
            .allMatch(i -> table.column(i).asList().equals(fresh.column(i).asList()));
  }

  private static Table of(Rows rows) {
    Table table = Table.create(rows.name());
    for (int index = 0; index < rows.columns().size(); index++) {
      int column = index;
      List<@Nullable Object> values = new ArrayList<>();
      IntStream.range(0, rows.size()).forEach(row -> values.add(rows.value(row, column)));
      table.addColumns(
          column(
              unusedName(table, rows.columns().get(column).name()),
              ValueType.of(rows, column),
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
      String name, ValueType type, List<@Nullable Object> values) {
    return switch (type) {
      case WHOLE -> fill(IntColumn.create(name), values, value -> ((Number) value).intValue());
      case REAL -> fill(DoubleColumn.create(name), values, value -> ((Number) value).doubleValue());
      case FLAG -> fill(BooleanColumn.create(name), values, Boolean.class::cast);
      case INSTANT -> fill(InstantColumn.create(name), values, value -> ((Moment) value).instant());
      case TEXT ->
          fill(StringColumn.create(name), values, value -> PlainCells.text(value, Words.ENGLISH));
    };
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

  /**
   * Views a Tablesaw table as rows, so that it is shown as our own tables are.
   *
   * @param labelled whether known columns get their labels, and not the names that code uses
   */
  static Rows rows(Table table, boolean labelled) {
    String name = Optional.ofNullable(table.name()).filter(text -> !text.isBlank()).orElse("table");
    Rows.Builder<Integer> rows =
        Rows.of(
            name, Message.verbatim(name), IntStream.range(0, table.rowCount()).boxed().toList());
    for (tech.tablesaw.columns.Column<?> column : table.columns()) {
      Column.Type type = type(column);
      Optional<Column> known = Columns.named(column.name()).filter(any -> labelled);
      boolean measured = type == Column.Type.NUMBER || type == Column.Type.INTEGER;
      rows.add(
          known
              .map(
                  each ->
                      Column.of(
                          column.name(),
                          each.label(),
                          measured && each.type() == Column.Type.NUMBER ? each.type() : type,
                          measured ? each.unit() : Unit.NONE))
              .orElse(Column.of(column.name(), Message.verbatim(column.name()), type, Unit.NONE)),
          row -> column.isMissing(row) ? null : cell(column.get(row)));
    }
    return rows.build();
  }

  private static Column.Type type(tech.tablesaw.columns.Column<?> column) {
    return switch (column.type().name()) {
      case "DOUBLE", "FLOAT" ->
          Setting.isValid(column.name()) ? Column.Type.SETTING : Column.Type.NUMBER;
      case "INTEGER", "LONG", "SHORT" -> Column.Type.INTEGER;
      case "INSTANT", "LOCAL_DATE_TIME" -> Column.Type.TIME;
      case "BOOLEAN" -> Column.Type.BOOLEAN;
      default -> Column.Type.TEXT;
    };
  }

  private static Object cell(Object value) {
    if (value instanceof Instant instant) {
      return Moment.of(instant);
    }
    if (value instanceof LocalDateTime time) {
      return Moment.of(time, ZoneOffset.UTC);
    }
    if (value instanceof Float single) {
      return Double.valueOf(single.toString());
    }
    return value instanceof Number || value instanceof Boolean
        ? value
        : Secrets.mask(value.toString());
  }
}
