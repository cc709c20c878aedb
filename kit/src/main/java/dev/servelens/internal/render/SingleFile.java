package dev.servelens.internal.render;

import dev.servelens.internal.doc.Block;
import dev.servelens.internal.doc.Document;
import dev.servelens.internal.record.InputException;
import dev.servelens.internal.render.chart.Png;
import dev.servelens.internal.render.chart.Poster;
import dev.servelens.internal.render.html.Html;
import dev.servelens.internal.render.xlsx.Xlsx;
import dev.servelens.internal.vocabulary.Message;
import java.io.IOException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.apache.commons.io.FilenameUtils;

/** Saves a document as one file, of the type that its name ends in. */
public final class SingleFile {
  private static final List<String> TYPES =
      List.of("svg", "png", "html", "md", "xlsx", "pdf", "docx", "parquet");

  private SingleFile() {}

  /**
   * A picture or a Parquet table is in the first of the languages. Markdown's charts go into a
   * folder beside it.
   *
   * @throws InputException before writing anything, when a file that is not ours is in the way
   */
  public static Path write(Document document, List<Words> languages, Path file) throws IOException {
    String name = String.valueOf(file.getFileName());
    String type = FilenameUtils.getExtension(name).toLowerCase(Locale.ROOT);
    if (!TYPES.contains(type)) {
      throw new InputException(
          Message.of("plot.file_type").with("file", file.toString()).with("types", TYPES));
    }
    if (TYPES.indexOf(type) < 2 && Block.charts(document.blocks()).isEmpty()) {
      throw new InputException(Message.of("plot.no_chart").with("file", file.toString()));
    }
    if (type.equals("parquet") && document.tables().isEmpty()) {
      throw new InputException(Message.of("source.no_table").with("file", file.toString()));
    }
    Map<String, AtomicFiles.Content> contents = new LinkedHashMap<>();
    switch (type) {
      case "svg" ->
          contents.put(name, AtomicFiles.text(Poster.of(document, languages.get(0)).svg()));
      case "png" ->
          contents.put(
              name, out -> out.write(new Png(Poster.of(document, languages.get(0))).bytes()));
      case "html" -> contents.put(name, AtomicFiles.text(Html.page(document, languages)));
      case "xlsx" -> contents.put(name, out -> Xlsx.write(document, languages, out));
      case "pdf", "docx", "parquet" ->
          contents.put(name, PrintedType.named(type).of(document, languages));
      default ->
          MarkdownReport.whole(document, languages, FilenameUtils.getBaseName(name) + "-charts")
              .addTo(contents, name);
    }
    OwnFiles.replace(file.resolveSibling(""), contents);
    return file;
  }
}
