package dev.servelens.internal.render.xlsx;

import dev.servelens.internal.doc.Column;
import dev.servelens.internal.doc.Rows;
import dev.servelens.internal.record.Origin;
import dev.servelens.internal.vocabulary.Message;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.poi.ss.SpreadsheetVersion;
import org.apache.poi.ss.util.CellRangeAddress;
import org.apache.poi.ss.util.CellReference;
import org.apache.poi.xssf.usermodel.XSSFSheet;
import org.apache.poi.xssf.usermodel.XSSFWorkbook;

/**
 * A table on a sheet of its own. Its header is the first row, unless a note on what was left out
 * stands above it. The columns that are printed come first.
 */
final class TableSheet {
  static final float LINE_POINTS = 13.5f;

  private static final int MOST_COLUMNS = SpreadsheetVersion.EXCEL2007.getMaxColumns() - 1;
  private static final int SOURCE_WIDTH = 60;
  private static final int WIDEST_UPRIGHT = 125;
  private static final int WIDEST_FROZEN = 44;
  private static final int MOST_SOURCES = 12;
  private static final int MOST_LINES = 12;
  private static final int MOST_PRINTED_ROWS = 250;

  private static final Entry MISSING = Entry.text("", Look.EXACT).ruled();

  /** A table that is alone keeps its columns' order, and prints all its rows. */
  enum Role {
    ALONE,
    VISIBLE,
    HIDDEN
  }

  private final Book book;
  private final XSSFSheet sheet;
  private final Rows rows;
  private final Role role;
  private final List<SheetColumn> columns = new ArrayList<>();

  /** The table's columns from left to right, and the place of each. */
  private final List<Integer> order = new ArrayList<>();

  private final int[] places;
  private final List<Integer> widths = new ArrayList<>();
  private final List<Message> notes = new ArrayList<>();
  private final boolean sourced;
  private final int size;
  private final int printedRows;
  private final int printedColumns;

  /** Lays the sheet out, so that formulas can refer to it; {@link #fill} gives it its rows. */
  TableSheet(Book book, XSSFSheet sheet, Rows all, int mostRows, Role role) {
    this.book = book;
    this.sheet = sheet;
    this.role = role;
    rows = withinColumnLimit(all.detailsLast());
    boolean tooLong = rows.size() > mostRows - headerRow() - 1;
    size = tooLong ? mostRows - headerRow() - 2 : rows.size();
    if (tooLong) {
      notes.add(cut("book.rows_cut", size, rows.size()));
    }
    int count = rows.columns().size();
    IntStream.range(0, count).forEach(i -> columns.add(new SheetColumn(rows, i, book.wording())));
    int[] own = columns.stream().mapToInt(SheetColumn::width).toArray();
    printedRows = role == Role.ALONE ? size : Math.min(size, MOST_PRINTED_ROWS);
    Set<Integer> first = new LinkedHashSet<>();
    if (role == Role.VISIBLE && count > 0) {
      first.addAll(PrintedColumns.of(rows.head(printedRows), i -> own[i]));
    } else {
      IntStream.range(0, count)
          .filter(i -> i == 0 || !rows.columns().get(i).detail())
          .forEach(first::add);
    }
    printedColumns = first.size();
    IntStream.range(0, count).forEach(first::add);
    order.addAll(first);
    places = new int[count];
    for (int place = 0; place < count; place++) {
      places[order.get(place)] = place;
      widths.add(own[order.get(place)]);
    }
    sourced =
        rows.indexOf("file") < 0
            && IntStream.range(0, size).anyMatch(row -> !sources(row).isEmpty());
    if (sourced) {
      widths.add(SOURCE_WIDTH);
    }
  }

  String name() {
    return sheet.getSheetName();
  }

  Rows rows() {
    return rows;
  }

  /** How many of the table's rows it holds. */
  int size() {
    return size;
  }

  boolean isCut() {
    return !notes.isEmpty();
  }

  boolean isVisible() {
    return role != Role.HIDDEN;
  }

  /** A reference from another sheet to some of the table's rows in one of its columns. */
  String range(int first, int last, int column) {
    int top = headerRow() + 1;
    return Calc.on(name())
        + Calc.fixed(top + first, places[column])
        + (last == first ? "" : ":" + Calc.fixed(top + last, places[column]));
  }

  /** The table's title and length, and what the sheet leaves out. */
  Message description() {
    Message entry =
        Message.of("book.sheet_entry").with("title", rows.title()).with("n", rows.size());
    return notes.isEmpty()
        ? entry
        : Message.of("book.sentences").with("first", entry).with("rest", notes);
  }

  void fill(Referents referents) {
    XSSFWorkbook workbook = sheet.getWorkbook();
    workbook.setSheetHidden(workbook.getSheetIndex(sheet), !isVisible());
    if (!widths.isEmpty()) {
      frame(referents);
      // LibreOffice prints a hidden sheet that has a print area.
      if (isVisible()) {
        print();
      }
    }
    Formulas formulas = new Formulas(rows, referents);
    book.fill(sheet, out -> writeRows(out, formulas));
  }

  /** Counted from 0. */
  private int headerRow() {
    return notes.size();
  }

  private Rows withinColumnLimit(Rows all) {
    if (all.columns().size() <= MOST_COLUMNS) {
      return all;
    }
    notes.add(cut("book.columns_cut", MOST_COLUMNS, all.columns().size()));
    Set<Column> kept = new HashSet<>(all.columns().subList(0, MOST_COLUMNS));
    return all.keep(kept::contains);
  }

  private static Message cut(String key, int shown, int total) {
    return Message.of(key)
        .with("shown", shown)
        .with("total", total)
        .with("command", "--format csv");
  }

  private void frame(Referents referents) {
    for (int i = 0; i < widths.size(); i++) {
      sheet.setColumnWidth(i, widths.get(i) * 256);
    }
    sheet.createFreezePane(widths.get(0) <= WIDEST_FROZEN ? 1 : 0, headerRow() + 1);
    // A filter's button also sorts, which would put other runs under the formulas.
    if (referents.runs().isEmpty() || !rows.name().equals(RunCells.TABLE)) {
      sheet.setAutoFilter(
          new CellRangeAddress(headerRow(), headerRow() + size, 0, widths.size() - 1));
    }
    for (int row = 0; row < notes.size() && widths.size() > 1; row++) {
      sheet.addMergedRegion(new CellRangeAddress(row, row, 0, Math.min(8, widths.size() - 1)));
    }
    for (int i = 0; i < columns.size() && size > 0; i++) {
      if (rows.columns().get(i).formula() instanceof Column.Formula.PassMark) {
        new PassMarks(referents.editables(), book.wording())
            .colour(
                sheet,
                new CellRangeAddress(headerRow() + 1, headerRow() + size, places[i], places[i]));
      }
    }
  }

  private void print() {
    int width = widths.subList(0, printedColumns).stream().mapToInt(each -> each).sum();
    Printing.Page page = width <= WIDEST_UPRIGHT ? Printing.Page.UPRIGHT : Printing.Page.WIDE;
    Printing.set(sheet, page);
    Printing.area(sheet, headerRow() + 1 + printedRows, printedColumns);
    sheet.setFitToPage(width <= PrintedColumns.WIDEST);

    sheet.setRepeatingRows(new CellRangeAddress(headerRow(), headerRow(), -1, -1));
    List<Message> foot = new ArrayList<>();
    if (printedRows < rows.size() || printedColumns < columns.size()) {
      foot.add(
          Message.of("book.printed")
              .with("rows", printedRows)
              .with("all_rows", rows.size())
              .with("columns", printedColumns)
              .with("all_columns", columns.size()));
    }
    if (rows.columns().stream().anyMatch(column -> column.formula() != null)) {
      foot.add(Message.of("book.printed.live"));
    }
    if (!foot.isEmpty()) {
      Message text = Message.of("book.printed.all").with("items", foot);
      Printing.foot(sheet, book.wording().lines(words -> words.text(text)));
    }
  }

  private void writeRows(RowWriter out, Formulas formulas) throws IOException {
    for (Message note : notes) {
      out.put(0, Entry.text(book.wording().lines(words -> words.text(note)), Look.WARN));
      out.endRow(3 * LINE_POINTS);
    }
    writeHeader(out);
    Formulas.Line line = column -> CellReference.convertNumToColString(places[column]) + out.line();
    for (int row = 0; row < size; row++) {
      writeRow(out, row, formulas, line);
    }
  }

  private void writeHeader(RowWriter out) throws IOException {
    String source = book.wording().lines(words -> words.heading(Message.of("book.source")));
    int lines = 1;
    for (int i = 0; i < widths.size(); i++) {
      Entry heading =
          i < columns.size()
              ? columns.get(order.get(i)).heading()
              : Entry.text(source, Look.HEADER);
      out.put(i, heading);
      lines = Math.max(lines, heading.lines(widths.get(i) - 1.5));
    }
    out.endRow(Math.min(MOST_LINES, lines) * LINE_POINTS + 10);
  }

  private void writeRow(RowWriter out, int row, Formulas formulas, Formulas.Line line)
      throws IOException {
    int lines = 1;
    for (int place = 0; place < columns.size(); place++) {
      int column = order.get(place);
      Entry entry = columns.get(column).entry(row);
      if (entry == null) {
        if (isVisible() && row < MOST_PRINTED_ROWS && place < printedColumns) {
          out.put(place, MISSING);
        }
        continue;
      }
      out.put(place, formulas.live(row, column, entry, line, book.wording()).ruled());
      // A sentence that is not printed does not make the printed row taller.
      if (entry.look() == Look.WRAPPED && (place < printedColumns || role != Role.VISIBLE)) {
        lines = Math.max(lines, entry.lines(widths.get(place) - 1));
      }
    }
    if (sourced) {
      writeSources(out, sources(row));
    }
    out.endRow(Math.min(MOST_LINES, lines) * LINE_POINTS + 1);
  }

  private void writeSources(RowWriter out, List<Origin> sources) {
    if (sources.isEmpty()) {
      return;
    }
    String text =
        sources.stream()
            .limit(MOST_SOURCES)
            .map(Origin::toString)
            .collect(Collectors.joining("; "));
    Message more = Message.of("book.more_places").with("n", sources.size() - MOST_SOURCES);
    String rest =
        sources.size() > MOST_SOURCES
            ? "; " + book.wording().inline(words -> words.text(more))
            : "";
    out.put(columns.size(), Entry.text(text + rest, Look.UNWRAPPED));
  }

  /** The first place in each file that the row's cells were read from, figures before settings. */
  private List<Origin> sources(int row) {
    Map<String, Origin> byFile = new LinkedHashMap<>();
    for (boolean settings : List.of(false, true)) {
      for (int column = 0; column < columns.size(); column++) {
        if (settings == (rows.columns().get(column).type() == Column.Type.SETTING)) {
          rows.origins(row, column).stream()
              .filter(Origin::isKnown)
              .forEach(origin -> byFile.putIfAbsent(origin.file(), origin));
        }
      }
    }
    return List.copyOf(byFile.values());
  }
}
