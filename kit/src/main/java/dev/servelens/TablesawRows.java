package dev.servelens;

import dev.servelens.internal.doc.Column;
import dev.servelens.internal.doc.Rows;
import dev.servelens.internal.vocabulary.Message;
import dev.servelens.internal.vocabulary.Setting;
import dev.servelens.internal.vocabulary.Unit;
import java.util.Objects;
import java.util.stream.IntStream;
import tech.tablesaw.api.Table;

/** Views a Tablesaw table as rows, so that it is shown as our own tables are. */
final class TablesawRows {
  private TablesawRows() {}

  static Rows of(Table table) {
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
