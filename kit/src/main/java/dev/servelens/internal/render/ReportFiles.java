package dev.servelens.internal.render;

import dev.servelens.internal.doc.Document;
import dev.servelens.internal.render.html.Html;
import dev.servelens.internal.render.xlsx.Xlsx;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Writes a report's files side by side, and puts none in place until all are complete. */
public final class ReportFiles {
  public static final String PAGE = "report.html";

  static final String MARKDOWN = "report.md";

  private static final String CHARTS = "report-charts";
  private static final Pattern CHART_FILE = Pattern.compile("chart-\\d+-(?:en|zh)\\.png");

  private ReportFiles() {}

  /**
   * Returns the files written, without the charts that the Markdown shows.
   *
   * @throws InputException before writing anything, when a file that is not ours is in the way
   */
  public static List<Path> write(
      Document report, Document stored, List<Words> languages, Path folder) throws IOException {
    MarkdownReport markdown = MarkdownReport.of(report, languages, CHARTS);
    Map<String, AtomicFiles.Content> contents = new LinkedHashMap<>();
    // The slowest comes first.
    contents.put("report.xlsx", out -> Xlsx.write(report, languages, out));
    contents.put(PAGE, out -> AtomicFiles.text(Html.page(report, languages)).writeTo(out));
    contents.put(MARKDOWN, AtomicFiles.text(markdown.text()));
    contents.put("report.json", out -> StoredJson.write(stored, out));
    List<Path> written = contents.keySet().stream().sorted().map(folder::resolve).toList();
    markdown
        .pictures()
        .forEach((path, picture) -> contents.put(path, out -> out.write(picture.bytes())));
    contents.replaceAll(OwnFiles::sealed);
    List<Path> targets = contents.keySet().stream().map(folder::resolve).toList();
    OwnFiles.requireReplaceable(targets);
    List<Path> stale = ownCharts(folder).stream().filter(file -> !targets.contains(file)).toList();
    try (AtomicFiles files = new AtomicFiles()) {
      files.stageAll(folder, contents);
      files.commit();
    }
    for (Path chart : stale) {
      Files.deleteIfExists(chart);
    }
    return written;
  }

  private static List<Path> ownCharts(Path folder) throws IOException {
    if (!Files.isDirectory(folder.resolve(CHARTS))) {
      return List.of();
    }
    try (Stream<Path> files = Files.list(folder.resolve(CHARTS))) {
      return files
          .filter(file -> CHART_FILE.matcher(String.valueOf(file.getFileName())).matches())
          .filter(OwnFiles::isOurs)
          .toList();
    }
  }
}
