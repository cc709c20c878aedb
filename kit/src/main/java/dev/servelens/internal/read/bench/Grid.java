package dev.servelens.internal.read.bench;

import dev.servelens.internal.read.bench.tools.GuideLlmRows;
import dev.servelens.internal.read.grid.Row;
import dev.servelens.internal.vocabulary.Message;
import dev.servelens.internal.vocabulary.Notation;
import dev.servelens.internal.vocabulary.PrintedLabel;
import dev.servelens.internal.vocabulary.Stat;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Finds the tables in rows of cells, and reads each of their rows as a record. */
final class Grid {
  private static final int ROWS_OF_GUIDELLMS_HEADER = 3;
  private static final int ROWS_ABOVE_A_HEADER = 200;

  private final List<Row> rows;
  private final Notation notation;
  private final Shapes shapes;
  private final Results out;

  private Grid(List<Row> rows, Notation notation, Shapes shapes, Results out) {
    this.rows = rows;
    this.notation = notation;
    this.shapes = shapes;
    this.out = out;
  }

  /** Titles and notes may stand around the tables, and a table may have its names down the side. */
  static void read(List<Row> rows, Notation notation, Shapes shapes, Results out) {
    if (!new Grid(rows, notation, shapes, out).tables()) {
      Sideways.read(rows, notation, shapes);
    }
  }

  private boolean tables() {
    Row header = null;
    Shape shape = null;
    for (int i = 0; i < rows.size() && (shape != null || i < ROWS_ABOVE_A_HEADER); i++) {
      Row row = rows.get(i);
      int height = row.filled() > 1 && isWords(row) ? heightAt(i) : 0;
      Row names = height > 1 ? joined(rows.subList(i, i + height)) : row;
      Optional<Shape> known =
          height == 0
              ? Optional.empty()
              : shapes.of(Records.of(names, new Row(row.line(), List.of()), notation));
      if (known.isPresent()) {
        header = names;
        shape = known.get();
        shape.announce(out);
        i += height - 1;
      } else if (header != null
          && shape != null
          && row.filled() > 1
          && !row.cell(0).startsWith("#")) {
        if (isNewTable(header, i)) {
          header = null;
        } else if (isSound(header, row)) {
          shape.read(Records.of(header, row, notation), out);
        }
      }
    }
    return shape != null;
  }

  /**
   * After a gap, a row of words heads some other table, whose numbers must not be read as these.
   */
  private boolean isNewTable(Row header, int index) {
    Row row = rows.get(index);
    boolean afterGap =
        row.line() > rows.get(index - 1).line() + 1 || rows.get(index - 1).filled() == 1;
    return isWords(row)
        && afterGap
        && index + 1 < rows.size()
        && !isWords(rows.get(index + 1))
        && row.cells().stream()
            .noneMatch(cell -> cell.matches("(?i).{0,40}(?:fail|oom|error|skip).{0,80}"))
        && !row.cells().equals(header.cells());
  }

  /** A row that is wider than its header has slipped; a number that reads two ways is left out. */
  private boolean isSound(Row header, Row row) {
    int width = header.cells().size();
    if (row.cells().size() > width
        && row.cells().subList(width, row.cells().size()).stream()
            .anyMatch(cell -> notation.plain(cell).isPresent())) {
      out.sink()
          .damaged(
              out.origin(row.line()),
              Message.of("bench.row_too_wide")
                  .with("cells", row.cells().size())
                  .with("columns", width));
      return false;
    }
    row.cells().stream()
        .filter(notation::isAmbiguous)
        .findFirst()
        .ifPresent(
            cell ->
                out.sink()
                    .damaged(
                        out.origin(row.line()),
                        Message.of("bench.which_decimal").with("cell", cell)));
    return true;
  }

  /** A header has a second row where that holds statistics or units under merged cells. */
  private int heightAt(int index) {
    if (rows.get(index).cell(0).equalsIgnoreCase(GuideLlmRows.FIRST_GROUP)) {
      return Math.min(ROWS_OF_GUIDELLMS_HEADER, rows.size() - index);
    }
    if (index + 1 == rows.size() || !isWords(rows.get(index + 1))) {
      return 1;
    }
    Row below = rows.get(index + 1);
    long qualifiers =
        below.cells().stream()
            .filter(
                cell ->
                    Stat.spelt(PrintedLabel.of(cell).name()).isPresent()
                        || cell.matches("(?i)[(\\[]?(?:m?s|%|[a-z]{1,8}/s)[)\\]]?"))
            .count();
    return qualifiers * 2 > below.filled() ? 2 : 1;
  }

  private static Row joined(List<Row> header) {
    List<String> names = new ArrayList<>();
    String group = "";
    int width = header.stream().mapToInt(row -> row.cells().size()).max().orElse(0);
    for (int i = 0; i < width; i++) {
      group = header.get(0).cell(i).isEmpty() ? group : header.get(0).cell(i);
      StringBuilder name =
          new StringBuilder(
              header.get(0).cell(i).isEmpty() && header.get(1).cell(i).isEmpty() ? "" : group);
      for (Row row : header.subList(1, header.size())) {
        name.append(row.cell(i).isEmpty() ? "" : " " + row.cell(i));
      }
      names.add(name.toString().strip());
    }
    return new Row(header.get(0).line(), names);
  }

  private boolean isWords(Row row) {
    return row.cells().stream()
        .noneMatch(
            cell ->
                !cell.isEmpty()
                    && (notation.plain(cell).isPresent() || notation.isAmbiguous(cell)));
  }
}
