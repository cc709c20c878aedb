package dev.servelens.internal.read.grid;

import java.util.ArrayList;
import java.util.List;

/** One row of a {@link Grid}, by its 1-based line or its number in a sheet. */
public record GridRow(int line, List<GridCell> cells) {
  /** The cell at a 0-based position; an empty one where the row has none. */
  public GridCell cell(int index) {
    return index >= 0 && index < cells.size() ? cells.get(index) : GridCell.EMPTY;
  }

  /** The cells that hold something, a merged one counted once. */
  List<GridCell> filled() {
    return cells.stream()
        .filter(cell -> !cell.isEmpty() && cell.span() != GridCell.Span.FROM_LEFT)
        .toList();
  }

  /** Whether it holds no bare number, and mostly words after its first cell. */
  boolean isWords() {
    List<GridCell> filled = filled();
    return filled.stream().noneMatch(cell -> cell.value().isNumber())
        && filled.stream().skip(1).filter(GridCell::isAmount).count() * 2
            < Math.max(1, filled.size() - 1);
  }

  GridRow with(int index, GridCell cell) {
    List<GridCell> changed = new ArrayList<>(cells);
    while (changed.size() <= index) {
      changed.add(GridCell.EMPTY);
    }
    changed.set(index, cell);
    return new GridRow(line, changed);
  }
}
