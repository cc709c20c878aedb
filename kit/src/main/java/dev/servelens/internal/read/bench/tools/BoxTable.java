package dev.servelens.internal.read.bench.tools;

import dev.servelens.internal.read.Json;
import dev.servelens.internal.read.bench.Results;
import dev.servelens.internal.read.grid.Row;
import dev.servelens.internal.vocabulary.Message;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Follows printed tables, whose headings may wrap over several lines, row by row. */
final class BoxTable {
  // A heading may be a rank, such as 99%.
  private static final Pattern AMOUNT = Pattern.compile("-?\\d[\\d,.]{0,30}+(?:…| .{1,20}+)?");
  private static final int LONGEST_GAP = 12;

  private Row header = new Row(0, List.of());
  private boolean inHeader;
  private int last;

  /** A row of figures under its table's headings; missing for any other line. */
  Json record(Row row) {
    if (row.cells().size() < 2 || BoxLine.isRule(row)) {
      return Json.MISSING;
    }
    boolean fits = row.cells().size() == header.cells().size() && row.line() <= last + LONGEST_GAP;
    boolean wraps = fits && inHeader && row.line() == last + 1;
    inHeader = row.cells().stream().noneMatch(cell -> AMOUNT.matcher(cell).matches());
    last = fits || inHeader ? row.line() : last;
    if (inHeader) {
      header = wraps ? joined(header, row) : row;
    }
    return fits && !inHeader ? row.under(header) : Json.MISSING;
  }

  /** The headings of the last row, and the line on which they begin. */
  Row header() {
    return header;
  }

  /** A row with the rest of its cells, which were wrapped onto the next line. */
  static Row joined(Row above, Row below) {
    return new Row(
        above.line(),
        IntStream.range(0, above.cells().size())
            .mapToObj(i -> (above.cell(i) + " " + below.cell(i)).strip())
            .toList());
  }

  /** Says so if a narrow terminal has cut short a row's cells, which then read as no figures. */
  static void noteCuts(Row row, Results out) {
    if (row.cells().stream().anyMatch(cell -> cell.contains("…"))) {
      out.sink().damaged(out.origin(row.line()), Message.of("bench.cells_cut"));
    }
  }
}
