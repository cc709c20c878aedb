package dev.servelens.internal.render;

import dev.servelens.internal.doc.Column;
import dev.servelens.internal.doc.Rows;
import dev.servelens.internal.vocabulary.Coded;
import dev.servelens.internal.vocabulary.Measure;
import dev.servelens.internal.vocabulary.Message;
import dev.servelens.internal.vocabulary.Metric;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/**
 * A table in aligned columns. *
 * @param codes whether it shows the column names and codes that {@code --where} takes, or their labels
 */
record TextTable(Words words, boolean codes, int lineWidth, Appendable out) {
  private static final String GAP = "  ";
  private static final int LONGEST_CELL = 60;
  private static final int FEWEST_ROWS_FOR_CAPTION = 3;

  void write(Rows all, boolean everyColumn) throws IOException {
    Rows rows = everyColumn ? all : all.forPeople();
    if (rows.isEmpty()) {
      out.append(words.text("text.no_rows")).append('\n');
      return;
    }
    if (rows.size() == 1
        && IntStream.of(widths(rows)).map(width -> width + GAP.length()).sum() > lineWidth) {
      writeRecord(rows);
      return;
    }
    Rows constant =
        rows.keep(
            column ->
                !everyColumn
                    && rows.size() >= FEWEST_ROWS_FOR_CAPTION
                    && column.type() != Column.Type.NUMBER
                    && !column.name().equals(rows.columns().get(0).name())
                    && rows.isConstant(rows.indexOf(column.name())));
    writeGrid(rows.keep(column -> constant.indexOf(column.name()) < 0));
    if (!constant.columns().isEmpty()) {
      List<String> pairs =
          IntStream.range(0, constant.columns().size())
              .mapToObj(
                  column ->
                      heading(constant.columns().get(column)) + "=" + cell(constant, 0, column))
              .toList();
      for (String line :
          Widths.wrap(words.text(Message.of("text.every_row").with("pairs", pairs)), lineWidth)) {
        out.append(line).append('\n');
      }
    }
  }

  private void writeRecord(Rows rows) throws IOException {
    int width =
        rows.columns().stream().mapToInt(column -> Widths.of(heading(column))).max().orElse(0);
    for (int column = 0; column < rows.columns().size(); column++) {
      String name = heading(rows.columns().get(column));
      for (String line :
          Widths.wrap(
              cell(rows, 0, column), Math.max(LONGEST_CELL, lineWidth - width - GAP.length()))) {
        out.append(Widths.pad(name, width, false)).append(GAP).append(line).append('\n');
        name = "";
      }
    }
  }

  private void writeGrid(Rows rows) throws IOException {
    int[] widths = widths(rows);
    boolean[] right = new boolean[widths.length];
    for (int column = 0; column < widths.length; column++) {
      right[column] = isNumeric(rows, column);
    }
    writeLine(column -> heading(rows.columns().get(column)), widths, right);
    writeLine(column -> "-".repeat(widths[column]), widths, right);
    for (int row = 0; row < rows.size(); row++) {
      List<List<String>> cells = new ArrayList<>();
      for (int column = 0; column < widths.length; column++) {
        cells.add(Widths.wrap(cell(rows, row, column), LONGEST_CELL));
      }
      int height = cells.stream().mapToInt(List::size).max().orElse(0);
      for (int line = 0; line < height; line++) {
        int at = line;
        writeLine(
            column -> at < cells.get(column).size() ? cells.get(column).get(at) : "",
            widths,
            right);
      }
    }
  }

  private void writeLine(IntFunction<String> cells, int[] widths, boolean[] right)
      throws IOException {
    StringBuilder line = new StringBuilder();
    for (int column = 0; column < widths.length; column++) {
      line.append(Widths.pad(cells.apply(column), widths[column], right[column])).append(GAP);
    }
    out.append(line.toString().stripTrailing()).append('\n');
  }

  private int[] widths(Rows rows) {
    int[] widths = new int[rows.columns().size()];
    for (int column = 0; column < widths.length; column++) {
      widths[column] = Widths.of(heading(rows.columns().get(column)));
      for (int row = 0; row < rows.size(); row++) {
        for (String line : Widths.wrap(cell(rows, row, column), LONGEST_CELL)) {
          widths[column] = Math.max(widths[column], Widths.of(line));
        }
      }
    }
    return widths;
  }

  private static boolean isNumeric(Rows rows, int column) {
    return IntStream.range(0, rows.size())
        .mapToObj(row -> rows.value(row, column))
        .allMatch(value -> value == null || value instanceof Number);
  }

  private String heading(Column column) {
    return Widths.printable(
        codes ? column.name() : words.heading(column.label(), column.unit()));
  }

  private String cell(Rows rows, int row, int column) {
    Object value = rows.value(row, column);
    boolean asCode = codes
            && (value instanceof Coded
                || value instanceof Boolean
                || value instanceof Measure
                || value instanceof Metric);
    return Widths.printable(
        asCode ? PlainCells.text(value, words) : words.cell(rows, row, column));
  }
}
