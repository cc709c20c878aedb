package dev.servelens;

import dev.servelens.internal.doc.Document;
import dev.servelens.internal.doc.Rows;
import dev.servelens.internal.plot.PlotData;
import dev.servelens.internal.plot.PlotSpec;
import dev.servelens.internal.plot.TableData;
import dev.servelens.internal.render.Csv;
import dev.servelens.internal.render.JsonRows;
import dev.servelens.internal.render.Markdown;
import dev.servelens.internal.render.SingleFile;
import dev.servelens.internal.render.Text;
import dev.servelens.internal.render.Words;
import dev.servelens.internal.report.Redaction;
import dev.servelens.internal.study.Dataset;
import dev.servelens.internal.vocabulary.Message;
import java.io.IOException;
import java.io.StringWriter;
import java.io.Writer;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Supplier;
import tech.tablesaw.api.Table;

/** The outcome of an analysis. As a notebook cell's last expression it shows itself. */
public class Result {
  private final List<Dataset> studies;
  private final Supplier<Document> document;
  private final Supplier<List<Message>> warnings;

  /**
   * A result whose document is made when it is first shown.
   *
   * @param studies those that it speaks of, which tell redaction their hosts and users
   */
  Result(List<Dataset> studies, Supplier<Document> document) {
    this(studies, document, List::of);
  }

  Result(List<Dataset> studies, Supplier<Document> document, Supplier<List<Message>> warnings) {
    this.studies = studies;
    this.document = new Lazy<>(document);
    this.warnings = warnings;
  }

  /** The names that {@link #table} and {@link #only} take, the main table first. */
  public List<String> tableNames() {
    return document().tables().stream().map(Rows::name).toList();
  }

  /** A fresh copy of one of the tables behind this result. */
  public Table table(String name) {
    return ServelensException.guard(() -> Tablesaw.of(rows(name), studies));
  }

  /** A fresh copy of its main table. */
  public Table table() {
    return Tablesaw.of(mainTable(), studies);
  }

  /** A plot of its main table's rows. Those of a study's table may use their runs' settings too. */
  public Plot plot() {
    return new Plot(studies, this::plotData, PlotSpec.NONE);
  }

  /**
   * Saves it as one file, by the name's ending: {@code .xlsx}, {@code .html}, {@code .md}, {@code
   * .pdf} or {@code .docx} in both languages, or its charts as {@code .svg} or {@code .png} in
   * English, or its main table with typed columns as {@code .parquet}.
   *
   * @throws ServelensException if that would replace a file that servelens did not write
   * @throws java.io.UncheckedIOException if it cannot be written
   */
  public Path save(String file) {
    return save(file, Language.BOTH);
  }

  /** As {@link #save(String)}, in this language. */
  public Path save(String file, Language language) {
    return ServelensException.guard(
        () -> SingleFile.write(saved(), language.words(), Path.of(file)));
  }

  /** One of its tables as a result by itself, to show or to print. */
  public Result only(String table) {
    return only(() -> rows(table));
  }

  /** The same with placeholders for addresses, host names, user names and local paths. */
  public Result redacted() {
    return new Result(
        studies,
        () -> redaction().of(document()),
        () -> warnings.get().stream().map(redaction()::of).toList());
  }

  /**
   * What someone who takes only its tables should know, a sentence each: a study's damaged files,
   * what reshaping it left undone, or what weakens a comparison or a fit. {@link Language#BOTH}
   * gives English.
   */
  public List<String> warnings(Language language) {
    return ServelensException.guard(warnings::get).stream().map(language::say).toList();
  }

  /** The result as the command line prints it. */
  public String toText(Language language) {
    return toText(Format.TEXT, language);
  }

  /** The result as the command line prints it with {@code --format}. */
  public String toText(Format format, Language language) {
    StringWriter out = new StringWriter();
    print(format, language, out);
    return out.toString();
  }

  /**
   * Writes {@link #toText(Format, Language)} row by row, which suits a large table. CSV and JSON
   * have room for one language, so {@link Language#BOTH} gives English.
   *
   * @throws java.io.UncheckedIOException if the writer fails
   */
  public void print(Format format, Language language, Writer out) {
    ServelensException.guard(
        () -> {
          switch (format) {
            case TEXT, WIDE_TEXT -> printText(format == Format.WIDE_TEXT, language, out);
            case MARKDOWN -> out.write(Markdown.of(document(), language.words()));
            case CSV -> Csv.write(mainTable(), language.first(), out);
            case JSON -> JsonRows.write(mainTable(), language.first(), out);
          }
          return out;
        });
  }

  @Override
  public String toString() {
    return toText(Language.ENGLISH);
  }

  Document document() {
    return document.get();
  }

  /** What a file of it holds. */
  Document saved() {
    return document();
  }

  List<Dataset> studies() {
    return studies;
  }

  PlotData plotData() {
    return new TableData(
        mainTable(), studies.stream().filter(any -> studies.size() == 1).findFirst());
  }

  Rows rows(String name) {
    return document().required(name);
  }

  /** Another result about the same studies. */
  Result showing(Supplier<Document> other) {
    return new Result(studies, other);
  }

  Result only(ServelensException.Work<Rows> table) {
    Rows rows = ServelensException.guard(table);
    return new Result(studies, () -> Document.of(rows), warnings);
  }

  Redaction redaction() {
    return redaction(studies);
  }

  static Redaction redaction(List<Dataset> studies) {
    return new Redaction(studies.stream().map(Dataset::whole).distinct().toList());
  }

  private void printText(boolean wide, Language language, Writer out) throws IOException {
    String between = "";
    for (Words words : language.words()) {
      out.write(between);
      Text.write(document(), words, wide, out);
      between = "\n";
    }
  }

  private Rows mainTable() {
    Document whole = document();
    return whole.tables().isEmpty()
        ? Rows.of("", whole.title(), List.of()).build()
        : whole.tables().get(0);
  }
}
