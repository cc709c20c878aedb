package dev.servelens.internal.render.xlsx;

import dev.servelens.internal.doc.Document;
import dev.servelens.internal.render.Words;
import dev.servelens.internal.vocabulary.Message;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.List;
import org.apache.poi.ss.SpreadsheetVersion;

/** Writes a document as a workbook. Threads may call it at once. */
public final class Xlsx {
  private Xlsx() {}

  /**
   * Writes the decision page or a summary, the limits, the charts and a sheet for each table, with
   * at most ten in view; a document that is one table opens with that. Rows are streamed, the same
   * document gives the same bytes, and {@code out} stays open.
   */
  public static void write(Document document, List<Words> languages, OutputStream out)
      throws IOException {
    write(document, languages, out, SpreadsheetVersion.EXCEL2007.getMaxRows());
  }

  static void write(Document document, List<Words> languages, OutputStream out, int mostRows)
      throws IOException {
    Book book = new Book(new Wording(languages), document.title());
    Assembly assembly = new Assembly(book, document, mostRows);
    document.onlyTable().ifPresentOrElse(assembly::ofTable, assembly::ofDocument);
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
}
