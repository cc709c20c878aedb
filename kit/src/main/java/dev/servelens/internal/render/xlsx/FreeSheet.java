package dev.servelens.internal.render.xlsx;

import dev.servelens.internal.core.Message;
import java.util.ArrayList;
import java.util.List;
import org.apache.poi.ss.usermodel.Row;
import org.apache.poi.ss.usermodel.Sheet;
import org.apache.poi.xssf.streaming.DeferredSXSSFSheet;

/** A short sheet without grid lines, laid out from top to bottom. */
final class FreeSheet {
  private static final float TALLEST_ROW = 409;

  private final Book book;
  private final DeferredSXSSFSheet sheet;
  private final List<Line> lines = new ArrayList<>();

  private record Line(List<Entry> entries, float points) {}

  FreeSheet(Book book, Message name) {
    this.book = book;
    sheet = book.namedSheet(name);
    sheet.setDisplayGridlines(false);
    sheet.setRowGenerator(this::writeRows);
  }

  DeferredSXSSFSheet sheet() {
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

  private void writeRows(Sheet out) {
    for (int i = 0; i < lines.size(); i++) {
      Row row = out.createRow(i);
      row.setHeightInPoints(lines.get(i).points());
      List<Entry> entries = lines.get(i).entries();
      for (int column = 0; column < entries.size(); column++) {
        if (!"".equals(entries.get(column).value())) {
          book.put(row, column, entries.get(column));
        }
      }
    }
  }
}
