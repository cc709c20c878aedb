package dev.servelens.internal.read.bench.run;

import dev.servelens.internal.read.json.Json;
import dev.servelens.internal.read.table.Notation;
import dev.servelens.internal.read.table.Row;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/** Turns cells into values and rows into records, so that a table reads as JSON does. */
public final class Records {
  private static final Set<String> BLANKS =
      Set.of("", "-", "--", "—", "–", "/", "n/a", "na", "#n/a", "null", "none", "nan");

  private Records() {}

  /**
   * A row under its header. A column that has no name is left out; of two with one, the first
   * counts.
   */
  public static Json of(Row header, Row row, Notation notation) {
    Map<String, Json> fields = new LinkedHashMap<>();
    for (int i = 0; i < header.cells().size(); i++) {
      if (!header.cell(i).isEmpty()) {
        fields.putIfAbsent(header.cell(i), value(row.line(), row.cell(i), notation));
      }
    }
    return Json.object(row.line(), fields);
  }

  /** A number where the cell holds one, else its text. */
  public static Json value(int line, String cell, Notation notation) {
    if (BLANKS.contains(cell.toLowerCase(Locale.ROOT))) {
      return Json.MISSING;
    }
    return notation
        .plain(cell)
        .map(digits -> Json.number(line, Double.parseDouble(digits), digits))
        .orElseGet(() -> Json.string(line, cell));
  }

  /** A value as a tool prints it, with a decimal point. */
  public static Json printed(int line, String text) {
    return value(line, text.strip(), Notation.POINT);
  }
}
