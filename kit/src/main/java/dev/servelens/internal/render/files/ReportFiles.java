package dev.servelens.internal.render.files;

import dev.servelens.internal.doc.Document;
import dev.servelens.internal.render.AtomicFiles;
import dev.servelens.internal.render.StoredJson;
import dev.servelens.internal.render.Words;
import dev.servelens.internal.render.html.Html;
import dev.servelens.internal.render.markdown.MarkdownReport;
import dev.servelens.internal.render.xlsx.Xlsx;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Writes a report's files side by side, and puts none in place until all are complete. */
public final class ReportFiles {
  public static final String PAGE = "report.html";

  private static final String CHARTS = "report-charts";
  private static final Pattern CHART_FILE = Pattern.compile("chart-\\d+-(?:en|zh)\\.png");

  private ReportFiles() {}

  /** Returns the files written, without the charts that the Markdown shows. */
  public static List<Path> write(
      Document report, Document stored, List<Words> languages, Path folder) throws IOException {
    MarkdownReport markdown = MarkdownReport.of(report, languages, CHARTS);
    Map<String, AtomicFiles.Content> contents = new LinkedHashMap<>();
    // The slowest comes first.
    contents.put("report.xlsx", out -> Xlsx.write(report, languages, out));
    contents.put(PAGE, out -> AtomicFiles.text(Html.page(report, languages)).writeTo(out));
    contents.put("report.md", AtomicFiles.text(markdown.text()));
    contents.put("report.json", out -> StoredJson.write(stored, out));
    List<Path> written = contents.keySet().stream().sorted().map(folder::resolve).toList();
    markdown
        .pictures()
        .forEach((path, picture) -> contents.put(path, out -> out.write(picture.bytes())));
    try (AtomicFiles files = new AtomicFiles()) {
      files.stageAll(folder, contents);
      files.commit();
    }
    removeStaleCharts(folder.resolve(CHARTS), markdown.pictures().keySet());
    return written;
  }

  private static void removeStaleCharts(Path folder, Set<String> current) throws IOException {
    if (!Files.isDirectory(folder)) {
      return;
    }
    try (Stream<Path> files = Files.list(folder)) {
      for (Path file : files.toList()) {
        String name = String.valueOf(file.getFileName());
        if (CHART_FILE.matcher(name).matches() && !current.contains(CHARTS + "/" + name)) {
          Files.delete(file);
        }
      }
    }
  }
}
