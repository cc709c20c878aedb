package dev.servelens.internal.render.xlsx;

import dev.servelens.internal.doc.Column;
import dev.servelens.internal.doc.Rows;
import dev.servelens.internal.record.Origin;
import dev.servelens.internal.vocabulary.Message;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.poi.ss.SpreadsheetVersion;
import org.apache.poi.ss.util.CellRangeAddress;
import org.apache.poi.xssf.usermodel.XSSFSheet;

/**
 * A table on a sheet of its own. Its header is the first row, unless there are weights to edit or a
 * note on what was left out, which stand above it.
 */
final class TableSheet {
  static final float LINE_POINTS = 15.5f;

  private static final int MOST_COLUMNS = SpreadsheetVersion.EXCEL2007.getMaxColumns() - 1;
  private static final int SOURCE_WIDTH = 60;
  private static final int CAPTION_WIDTH = 28;
  private static final int WIDEST_ON_ONE_PAGE = 240;
  private static final int WIDEST_FROZEN = 44;
  private static final int MOST_SOURCES = 12;
  private static final int MOST_LINES = 12;

  private final Book book;
  private final XSSFSheet sheet;
  private final Rows rows;
  private final Formulas formulas;
  private final List<SheetColumn> columns = new ArrayList<>();
  private final List<Integer> widths = new ArrayList<>();
  private final List<Message> notes = new ArrayList<>();
  private final boolean sourced;
  private final int size;

  TableSheet(Book book, XSSFSheet sheet, Rows all, int mostRows) {
    this.book = book;
    this.sheet = sheet;
    rows = withinColumnLimit(all.detailsLast());
    formulas = new Formulas(rows);
    boolean tooLong = rows.size() > mostRows - headerRow() - 1;
    size = tooLong ? mostRows - headerRow() - 2 : rows.size();
    if (tooLong) {
      notes.add(cut("book.rows_cut", size, rows.size()));
    }
    for (int i = 0; i < rows.columns().size(); i++) {
      columns.add(new SheetColumn(rows, i, book.wording()));
      widths.add(
          Math.max(columns.get(i).width(), formulas.scores().contains(i) ? CAPTION_WIDTH : 0));
    }
    sourced =
        rows.indexOf("file") < 0
            && IntStream.range(0, size).anyMatch(row -> !sources(row).isEmpty());
    if (sourced) {
      widths.add(SOURCE_WIDTH);
    }
    frame();
    book.fill(sheet, this::writeRows);
  }

  String name() {
    return sheet.getSheetName();
  }

  /** The table's title and length, and what the sheet leaves out. */
  Message description() {
    Message entry =
        Message.of("book.sheet_entry").with("title", rows.title()).with("n", rows.size());
    return Message.of("book.sentences").with("first", entry).with("rest", notes);
  }

  /** Counted from 0. */
  private int headerRow() {
    return formulas.scores().size() + notes.size();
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

  private void frame() {
    if (widths.isEmpty()) {
      return;
    }
    for (int i = 0; i < widths.size(); i++) {
      sheet.setColumnWidth(i, widths.get(i) * 256);
    }
    sheet.setFitToPage(widths.stream().mapToInt(width -> width).sum() <= WIDEST_ON_ONE_PAGE);
    sheet.createFreezePane(widths.get(0) <= WIDEST_FROZEN ? 1 : 0, headerRow() + 1);
    sheet.setAutoFilter(
        new CellRangeAddress(headerRow(), headerRow() + size, 0, widths.size() - 1));
    sheet.setRepeatingRows(new CellRangeAddress(headerRow(), headerRow(), -1, -1));
    for (int i = 0; i < notes.size() && widths.size() > 1; i++) {
      int row = formulas.scores().size() + i;
      sheet.addMergedRegion(new CellRangeAddress(row, row, 0, Math.min(8, widths.size() - 1)));
    }
  }

  private void writeRows(RowWriter out) throws IOException {
    for (int score : formulas.scores()) {
      writeWeights(out, score);
    }
    for (Message note : notes) {
      out.put(0, Entry.text(book.wording().lines(words -> words.text(note)), Look.WARN));
      out.endRow(3 * LINE_POINTS);
    }
    writeHeader(out);
    for (int row = 0; row < size; row++) {
      writeRow(out, row);
    }
  }

  /** Each weight stands over the column that it multiplies, and their caption over the score. */
  private void writeWeights(RowWriter out, int score) throws IOException {
    Entry caption =
        Entry.text(book.wording().lines(words -> words.text("book.weights")), Look.NOTE);
    SortedMap<Integer, Entry> entries = new TreeMap<>(Map.of(score, caption));
    formulas
        .weights(score)
        .forEach((column, weight) -> entries.put(column, Entry.number(weight, Look.WEIGHT)));
    entries.forEach(out::put);
    out.endRow(book.wording().languages().size() * LINE_POINTS);
  }

  private void writeHeader(RowWriter out) throws IOException {
    String source = book.wording().lines(words -> words.heading(Message.of("book.source")));
    int lines = 1;
    for (int i = 0; i < widths.size(); i++) {
      Entry heading =
          i < columns.size() ? columns.get(i).heading() : Entry.text(source, Look.HEADER);
      out.put(i, heading);
      lines = Math.max(lines, heading.lines(widths.get(i) - 3));
    }
    out.endRow(Math.min(MOST_LINES, lines) * LINE_POINTS + 6);
  }

  private void writeRow(RowWriter out, int row) throws IOException {
    int lines = 1;
    for (int i = 0; i < columns.size(); i++) {
      Entry entry = columns.get(i).entry(row);
      if (entry == null) {
        continue;
      }
      Optional<String> formula = formulas.at(row, i, out.line());
      if (formula.isPresent()) {
        out.put(i, formula.get(), entry);
      } else {
        out.put(i, entry);
      }
      lines = entry.look() == Look.WRAPPED ? Math.max(lines, entry.lines(widths.get(i))) : lines;
    }
    if (sourced) {
      writeSources(out, sources(row));
    }
    out.endRow(Math.min(MOST_LINES, lines) * LINE_POINTS);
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
