package dev.servelens.internal.render.xlsx;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.apache.poi.ss.util.CellRangeAddress;
import org.apache.poi.xssf.usermodel.XSSFSheet;

/** A short sheet without grid lines, laid out from top to bottom. */
final class FreeSheet {
  private static final float TALLEST_ROW = 409;
  private static final float PADDING = 5;
  private static final double BOLD = 1.08;

  /** An entry that takes several columns. */
  record Spread(Entry entry, int columns) {}

  private record Filled(List<Entry> entries, float points) {}

  private final XSSFSheet sheet;
  private final List<Integer> widths;
  private final List<Filled> lines = new ArrayList<>();

  /**
   * Takes an empty sheet of the book.
   *
   * @param widths its columns', in characters
   */
  FreeSheet(Book book, XSSFSheet sheet, List<Integer> widths) {
    this.sheet = sheet;
    this.widths = widths;
    for (int i = 0; i < widths.size(); i++) {
      sheet.setColumnWidth(i, widths.get(i) * 256);
    }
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
    lines.add(new Filled(entries, Math.min(TALLEST_ROW, points)));
  }

  /** A row with an entry in each column, as tall as its text needs. */
  void row(List<Entry> entries) {
    spread(entries.stream().map(entry -> new Spread(entry, 1)).toList(), 0);
  }

  /** A row that is one entry. */
  void across(Entry entry) {
    spread(List.of(new Spread(entry, widths.size())), 0);
  }

  /** A row as tall as its text needs, and some points more. */
  void spread(List<Spread> spreads, float more) {
    List<Entry> entries = new ArrayList<>();
    float points = 0;
    for (Spread spread : spreads) {
      int first = entries.size();
      int end = first + spread.columns;
      Entry entry = spread.entry;
      entries.add(entry);
      entries.addAll(Collections.nCopies(spread.columns - 1, entry.emptied()));
      if (spread.columns > 1) {
        sheet.addMergedRegionUnsafe(new CellRangeAddress(next(), next(), first, end - 1));
      }
      int width = widths.subList(first, end).stream().mapToInt(each -> each).sum();
      float scale = entry.look().scale();
      // Bold letters are wider.
      double room =
          (width - (entry.finish().isRuled() ? 1 : 0)) / scale / (entry.look().isBold() ? BOLD : 1);
      int needed =
          entry.look().wraps() && entry.value() instanceof String
              ? Math.max(1, entry.lines(room))
              : 1;
      points = Math.max(points, needed * TableSheet.LINE_POINTS * scale);
    }
    add(entries, points + PADDING + more);
  }

  void skip(int rows) {
    for (int i = 0; i < rows; i++) {
      add(List.of(), TableSheet.LINE_POINTS);
    }
  }

  /** Sets the print area to all that it holds by now. */
  void print(Printing.Page page) {
    int columns = lines.stream().mapToInt(line -> line.entries.size()).max().orElse(0);
    Printing.set(sheet, page);
    Printing.area(sheet, Math.max(1, next()), Math.max(widths.size(), columns));
  }

  private void writeRows(RowWriter out) throws IOException {
    for (Filled line : lines) {
      for (int column = 0; column < line.entries.size(); column++) {
        out.put(column, line.entries.get(column));
      }
      out.endRow(line.points);
    }
  }
}
