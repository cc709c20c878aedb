package dev.servelens;

import dev.servelens.internal.render.ReportFiles;
import dev.servelens.internal.render.chart.Png;
import dev.servelens.internal.render.xlsx.Xlsx;
import dev.servelens.internal.report.ReportContent;
import dev.servelens.internal.study.Dataset;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;

/**
 * A study's report. In a notebook it shows its first screen.
 *
 * <pre>{@code
 * study.report().language(Language.CHINESE).redacted().writeTo("reports/today");
 * }</pre>
 */
public final class Report extends Result {
  private final Dataset data;
  private final ReportContent content;
  private final Language language;

  private Report(Dataset data, ReportContent content, Language language) {
    super(List.of(data), content::summary);
    this.data = data;
    this.content = content;
    this.language = language;
  }

  static Report of(Dataset data) {
    Background.start(Xlsx::preload);
    Background.start(Png::preload);
    return new Report(data, ServelensException.guard(() -> ReportContent.of(data)), Language.BOTH);
  }

  /** The same report, to be written in this language. The default is both. */
  public Report language(Language other) {
    return new Report(data, content, other);
  }

  /** The same report with placeholders for addresses, host names, user names and local paths. */
  @Override
  public Report redacted() {
    return new Report(data, content.shared(redaction()::of), language);
  }

  /**
   * Writes {@code report.html}, {@code report.md}, {@code report.xlsx} and {@code report.json}.
   *
   * @return the page's path
   * @throws ServelensException if one would replace a file that servelens did not write
   * @throws UncheckedIOException if they cannot be written; earlier files then stay as they were
   */
  public Path writeTo(String folder) {
    return writeTo(Path.of(folder));
  }

  /** As {@link #writeTo(String)}. */
  public Path writeTo(Path folder) {
    ServelensException.guard(
        () -> ReportFiles.write(content.document(), content.stored(), language.words(), folder));
    return folder.resolve(ReportFiles.PAGE);
  }
}
