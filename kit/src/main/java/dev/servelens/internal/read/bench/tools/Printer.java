package dev.servelens.internal.read.bench.tools;

import dev.servelens.internal.read.grid.Row;
import dev.servelens.internal.source.Line;

/** Follows the lines of one file for one tool's output. */
interface Printer {
  /**
   * Sees every line, so it must turn most away cheaply.
   *
   * @param row the line's cells; none unless it is a table's row
   */
  void accept(Line line, Row row);

  /** Called after the last line. */
  void finish();
}
