package dev.servelens.internal.cli;

import dev.servelens.internal.doc.Document;
import dev.servelens.internal.doc.Rows;
import dev.servelens.internal.render.Csv;
import dev.servelens.internal.render.JsonRows;
import dev.servelens.internal.render.Text;
import dev.servelens.internal.render.Words;
import dev.servelens.internal.render.markdown.Markdown;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** The flags of every command that prints a document. */
final class OutputOptions {
  /** The forms in which a document is printed. */
  enum Format {
    TEXT,
    MD,
    CSV,
    JSON
  }

  @Spec(Spec.Target.MIXEE)
  CommandSpec command;

  /** Set in place of {@link #command} by {@link PlainTable}. */
  @Nullable Main plain;

  @Option(
      names = "--format",
      paramLabel = "FORMAT",
      description = "text (default), md, csv or json.")
  Format format = Format.TEXT;

  @Option(
      names = "--show",
      paramLabel = "TABLE",
      description = "Print this table of the result alone.")
  @Nullable String show;

  @Option(names = "--wide", description = "In text, show every column and every folded table.")
  boolean wide;

  /** Prints the document, or for CSV and JSON its main table; {@code --show} picks another. */
  void print(Document whole) {
    Main main = plain != null ? plain : Main.of(command);
    Document document = main.shareable(show == null ? whole : Document.of(whole.required(show)));
    PrintWriter out = main.terminal().out();
    try {
      switch (format) {
        case TEXT -> printText(document, main.languages(Words.ENGLISH), out);
        case MD -> out.write(Markdown.of(document, main.languages(Words.ENGLISH)));
        case CSV -> Csv.write(mainTable(document), main.words(), out);
        case JSON -> JsonRows.write(mainTable(document), main.words(), out);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private void printText(Document document, List<Words> languages, PrintWriter out)
      throws IOException {
    String between = "";
    for (Words words : languages) {
      out.write(between);
      Text.write(document, words, wide, out);
      between = "\n";
    }
  }

  private static Rows mainTable(Document document) {
    return document.tables().isEmpty()
        ? Rows.of("", document.title(), List.of()).build()
        : document.tables().get(0);
  }
}
