package dev.servelens.internal.read.bench;

import dev.servelens.internal.read.bench.run.Records;
import dev.servelens.internal.read.bench.run.Results;
import dev.servelens.internal.read.table.Notation;
import dev.servelens.internal.read.table.Row;
import java.util.List;

/** Finds the tables in rows of cells, and reads each of their rows as a record. */
final class Grid {
  private Grid() {}

  static void read(List<Row> rows, Shapes shapes, Results out) {
    Notation notation = Notation.of(rows.stream().flatMap(row -> row.cells().stream()).toList());
    Row header = null;
    for (Row row : rows) {
      boolean words = row.cells().stream().allMatch(cell -> notation.plain(cell).isEmpty());
      if (words && shapes.recognise(Records.of(row, new Row(row.line(), List.of()), notation))) {
        header = row;
      } else if (header != null && row.filled() > 1) {
        shapes.read(Records.of(header, row, notation));
      }
    }
  }
}
