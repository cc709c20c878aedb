package dev.servelens.internal.render.xlsx;

import dev.servelens.internal.vocabulary.Message;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.poi.xssf.usermodel.XSSFSheet;

/** A short sheet without grid lines, laid out from top to bottom. */
final class FreeSheet {
  private static final float TALLEST_ROW = 409;

  private final XSSFSheet sheet;
  private final List<Line> lines = new ArrayList<>();

  private record Line(List<Entry> entries, float points) {}

  FreeSheet(Book book, Message name) {

    sheet = book.namedSheet(name);
    sheet.setDisplayGridlines(false);
    book.fill(sheet, this::writeRows);
  }

  XSSFSheet sheet() {
    return sheet;
  }

  /** The row that comes next, counted from 0. */
  int next() {
    return lines.size();
  }

  void add(List<Entry> entries, float points) {
    lines.add(new Line(entries, Math.min(TALLEST_ROW, points)));
  }

  void skip(int rows) {
    for (int i = 0; i < rows; i++) {
      add(List.of(), TableSheet.LINE_POINTS);
    }
  }

  private void writeRows(RowWriter out) throws IOException {
    for (Line line : lines) {
      List<Entry> entries = line.entries();
      for (int column = 0; column < entries.size(); column++) {
        if (!"".equals(entries.get(column).value())) {
          out.put(column, entries.get(column));
        }
      }
      out.endRow(line.points());
    }
  }
}
