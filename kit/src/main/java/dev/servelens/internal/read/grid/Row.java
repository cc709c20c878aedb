package dev.servelens.internal.read.grid;

import dev.servelens.internal.read.Json;
import dev.servelens.internal.vocabulary.Notation;
import java.util.List;
import java.util.stream.IntStream;

/**
 * One row of a table, its cells stripped of the space around them.
 *
 * @param line the 1-based line on which it begins, or its number in a sheet
 * @param columns where in the line each cell begins, in a worklog; else none
 */
public record Row(int line, List<String> cells, List<Integer> columns) {
  public Row(int line, List<String> cells) {
    this(line, cells, List.of());
  }

  public Row {
    cells = List.copyOf(cells);
  }

  /** The cell at a 0-based position; empty when the row has none there. */
  public String cell(int index) {
    return index >= 0 && index < cells.size() ? cells.get(index) : "";
  }

  /** A row that a tool printed, as a record with the header's names. */
  public Json under(Row header) {
    return GridTable.record(header.cells, placed(Notation.POINT));
  }

  GridRow placed(Notation notation) {
    return new GridRow(
        line,
        IntStream.range(0, cells.size())
            .mapToObj(i -> GridCell.of(cell(i), line, column(i), notation))
            .toList());
  }

  private int column(int index) {
    return index < columns.size() ? columns.get(index) : 0;
  }

  /** How many cells are not empty. */
  public int filled() {
    return (int) cells.stream().filter(cell -> !cell.isEmpty()).count();
  }
}
