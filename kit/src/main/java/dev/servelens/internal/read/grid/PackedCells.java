package dev.servelens.internal.read.grid;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Unpacks the cells at the left of a table that say two things, so that each has a column. */
final class PackedCells {
  private static final int LEFT = 3;

  private static final Pattern GLOSSED =
      Pattern.compile(
          "(?<value>\\d[\\d.,]{0,12}+[kK]?) ?\\((?<gloss>(?=[^()]{0,40}?\\p{L}{2})[^()]{2,40}+)\\)");
  private static final Pattern LENGTHS =
      Pattern.compile("(?i)\\b(in(?:put)?|isl) ?- ?(out(?:put)?|osl)\\b");
  private static final Pattern PAIR = Pattern.compile("(\\d++[kK]?) ?- ?(\\d++[kK]?)");

  private PackedCells() {}

  static GridTable unpacked(GridTable whole) {
    GridTable table = whole;
    for (int column = Math.min(LEFT, table.heads().size() - 1) - 1; column >= 0; column--) {
      table = withGlossApart(withLengths(table, column), column);
    }
    return table;
  }

  /** Under "Input-output", 1000-200 is no range. */
  private static GridTable withLengths(GridTable table, int column) {
    if (!LENGTHS.matcher(GridTable.joined(table.heads().get(column))).find()) {
      return table;
    }
    List<List<GridCell>> heads = new ArrayList<>(table.heads());
    heads.set(column, heads.get(column).stream().map(head -> slashed(head, LENGTHS)).toList());
    return table.with(
        heads,
        table.rows().stream()
            .map(row -> row.with(column, slashed(row.cell(column), PAIR)))
            .toList());
  }

  private static GridCell slashed(GridCell cell, Pattern pair) {
    return cell.holding(pair.matcher(cell.words()).replaceFirst("$1/$2"));
  }

  /** Of "4 (main)" and "4 (patched)" the words name the rows, since the number cannot. */
  private static GridTable withGlossApart(GridTable table, int column) {
    List<GridCell> cells = table.column(column);
    if (cells.stream().noneMatch(cell -> GLOSSED.matcher(cell.words()).matches())
        || cells.stream().map(cell -> part(cell, "value").words()).distinct().count()
            == cells.stream().map(GridCell::words).distinct().count()) {
      return table;
    }
    List<List<GridCell>> heads = new ArrayList<>(table.heads());
    heads.add(column, List.of());
    List<GridRow> rows = new ArrayList<>();
    for (GridRow row : table.rows()) {
      GridCell cell = row.cell(column);
      GridCell value = part(cell, "value");
      List<GridCell> wider = new ArrayList<>(row.with(column, value).cells());
      wider.add(column, value.equals(cell) ? GridCell.EMPTY : part(cell, "gloss"));
      rows.add(new GridRow(row.line(), wider));
    }
    return table.with(heads, rows);
  }

  private static GridCell part(GridCell cell, String group) {
    Matcher glossed = GLOSSED.matcher(cell.words());
    return glossed.matches() ? cell.holding(glossed.group(group)) : cell;
  }
}
