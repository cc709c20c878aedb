package dev.servelens.internal.read.grid;

import dev.servelens.internal.read.Json;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * One table of a {@link Grid}.
 *
 * @param title the cell above it, or an empty one
 * @param name its title, where that tells it from the grid's other tables; else empty
 * @param heads for each column the cells that head it, from the top down
 * @param turned whether its rows were written as columns
 */
public record GridTable(
    GridCell title, String name, List<List<GridCell>> heads, List<GridRow> rows, boolean turned) {
  /** The table of records with any fields. */
  static GridTable of(List<Json> records) {
    Set<String> names = new LinkedHashSet<>();
    records.forEach(record -> names.addAll(record.fields().keySet()));
    return new GridTable(
        GridCell.EMPTY,
        "",
        names.stream().map(name -> List.of(GridCell.of(Json.string(0, name)))).toList(),
        records.stream()
            .map(
                record ->
                    new GridRow(
                        record.line(),
                        names.stream()
                            .map(
                                name ->
                                    GridCell.of(record.fields().getOrDefault(name, Json.MISSING)))
                            .toList()))
            .toList(),
        false);
  }

  /** The words of some cells as one name. */
  static String joined(List<GridCell> cells) {
    return cells.stream().map(GridCell::words).collect(Collectors.joining(" ")).strip();
  }

  List<String> names() {
    return heads.stream().map(GridTable::joined).toList();
  }

  List<GridCell> column(int index) {
    return rows.stream().map(row -> row.cell(index)).toList();
  }

  GridTable with(List<List<GridCell>> otherHeads, List<GridRow> otherRows) {
    return new GridTable(title, name, otherHeads, otherRows, turned);
  }

  /**
   * A row under some names. A column that has none is left out; of two with one, the first counts.
   */
  public static Json record(List<String> names, GridRow row) {
    Map<String, Json> fields = new LinkedHashMap<>();
    for (int i = 0; i < names.size(); i++) {
      fields.putIfAbsent(names.get(i), row.cell(i).value());
    }
    fields.remove("");
    return Json.object(row.line(), fields);
  }
}
