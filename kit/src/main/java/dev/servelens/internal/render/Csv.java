package dev.servelens.internal.render;

import dev.servelens.internal.doc.Rows;
import dev.servelens.internal.vocabulary.Values;
import java.io.IOException;
import java.io.Writer;

/** A table as RFC 4180 CSV, with the contract's column names. */
public final class Csv {
  private static final String FORMULA_STARTS = "=+-@\t\r";

  private Csv() {}

  public static void write(Rows rows, Words words, Writer out) throws IOException {
    int width = rows.columns().size();
    for (int column = 0; column < width; column++) {
      out.write(field(rows.columns().get(column).name()));
      out.write(column + 1 < width ? ',' : '\n');
    }
    for (int row = 0; row < rows.size(); row++) {
      for (int column = 0; column < width; column++) {
        Object value = PlainCells.plain(rows.value(row, column), words);
        if (value != null) {
          out.write(value instanceof String text ? field(text) : Values.text(value));
        }
        out.write(column + 1 < width ? ',' : '\n');
      }
    }
  }

  /** Text that a spreadsheet would run as a formula gets a leading apostrophe. */
  private static String field(String text) {
    String start = text.stripLeading();
    boolean risky =
        !start.isEmpty()
            && (FORMULA_STARTS.indexOf(start.charAt(0)) >= 0
                || FORMULA_STARTS.indexOf(text.charAt(0)) >= 0);
    String safe = risky ? "'" + text : text;
    boolean needsQuotes =
        safe.chars()
            .anyMatch(c -> c == ',' || c == '"' || c == '\n' || c == '\r' || c == ';' || c == '\t');
    return needsQuotes ? '"' + safe.replace("\"", "\"\"") + '"' : safe;
  }
}
