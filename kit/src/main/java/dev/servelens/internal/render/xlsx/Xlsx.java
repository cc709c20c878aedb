package dev.servelens.internal.render.xlsx;

import dev.servelens.internal.doc.Block;
import dev.servelens.internal.doc.Chart;
import dev.servelens.internal.doc.Document;
import dev.servelens.internal.doc.Rows;
import dev.servelens.internal.render.Words;
import dev.servelens.internal.render.chart.Palette;
import dev.servelens.internal.vocabulary.Message;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.poi.ss.SpreadsheetVersion;

/** Writes a document as a workbook. Threads may call it at once. */
public final class Xlsx {
  private Xlsx() {}

  /**
   * Writes a summary, the charts, a sheet for each table and a glossary; a document that is one
   * table is one sheet. Rows are streamed, the same document gives the same bytes, and {@code out}
   * stays open.
   */
  public static void write(Document document, List<Words> languages, OutputStream out)
      throws IOException {
    write(document, languages, out, SpreadsheetVersion.EXCEL2007.getMaxRows());
  }

  static void write(Document document, List<Words> languages, OutputStream out, int mostRows)
      throws IOException {
    Wording wording = new Wording(languages);
    List<Rows> tables = tables(document);
    Book book = new Book(wording, document.title());
    if (document.onlyTable().isPresent()) {
      Rows only = document.onlyTable().get();
      new TableSheet(book, book.sheet(wording.sheetName(only)), only, mostRows);
      book.save(out);
      return;
    }
    SummarySheet summary = new SummarySheet(book, document);
    List<Chart> charts = Block.charts(document.blocks()).stream().distinct().toList();
    Optional<ChartSheet> gallery =
        charts.isEmpty()
            ? Optional.empty()
            : Optional.of(new ChartSheet(book, charts, Palette.of(document)));
    gallery.ifPresent(sheet -> summary.list(sheet.name(), Message.of("book.charts")));
    for (Rows rows : tables) {
      summary.list(new TableSheet(book, book.sheet(wording.sheetName(rows)), rows, mostRows));
    }
    Rows glossary = Glossary.of(tables);
    summary.list(new TableSheet(book, book.namedSheet(glossary.title()), glossary, mostRows));
    gallery.ifPresent(sheet -> summary.list(sheet.draw(summary, mostRows)));
    summary.finish();
    book.save(out);
  }

  /** Whether this is a workbook of ours that no other program has saved since. */
  public static boolean isUntouched(Path file) throws IOException {
    return Book.isUntouched(file);
  }

  /** Loads POI, which takes as long as a small study's analysis, so that the two can overlap. */
  public static void preload() {
    new Book(new Wording(List.of(Words.ENGLISH)), Message.verbatim("")).sheet("any");
  }

  /** The document's full tables, and then those that stand only in its blocks. */
  private static List<Rows> tables(Document document) {
    List<Rows> tables = new ArrayList<>(document.tables());
    for (Rows rows : document.everyTable()) {
      if (document.table(rows.name()).isEmpty() && !tables.contains(rows)) {
        tables.add(rows);
      }
    }
    // An empty table gets no sheet, unless it is all there is.
    List<Rows> filled = tables.stream().filter(rows -> !rows.isEmpty()).toList();
    return filled.isEmpty() ? tables : filled;
  }
}
