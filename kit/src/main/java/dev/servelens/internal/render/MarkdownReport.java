package dev.servelens.internal.render;

import dev.servelens.internal.doc.Block;
import dev.servelens.internal.doc.Chart;
import dev.servelens.internal.doc.Document;
import dev.servelens.internal.doc.Section;
import dev.servelens.internal.render.chart.Palette;
import dev.servelens.internal.render.chart.Png;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Markdown that fits a pull request, and the pictures it refers to.
 *
 * @param pictures by their path relative to the text; each is drawn when its bytes are asked for
 */
public record MarkdownReport(String text, Map<String, Png> pictures) {
  private static final int MOST_CHARTS = 4;

  /**
   * Shows the charts of the lead and the first of each section, a few in all.
   *
   * @param folder where the pictures go, relative to the text
   */
  public static MarkdownReport of(Document document, List<Words> languages, String folder) {
    List<Chart> chosen = new ArrayList<>(Block.charts(document.lead()));
    for (Section section : document.sections()) {
      Block.charts(section.blocks()).stream().findFirst().ifPresent(chosen::add);
    }
    return showing(
        chosen.stream().distinct().limit(MOST_CHARTS).toList(), document, languages, folder);
  }

  /** As {@link #of}, with every chart. */
  static MarkdownReport whole(Document document, List<Words> languages, String folder) {
    return showing(
        Block.charts(document.blocks()).stream().distinct().toList(), document, languages, folder);
  }

  /** Adds the text under this name, and its pictures. */
  void addTo(Map<String, AtomicFiles.Content> contents, String name) {
    contents.put(name, AtomicFiles.text(text));
    pictures.forEach((path, picture) -> contents.put(path, out -> out.write(picture.bytes())));
  }

  private static MarkdownReport showing(
      List<Chart> shown, Document document, List<Words> languages, String folder) {
    Markdown.Pictures paths =
        (chart, words) ->
            Optional.of(shown.indexOf(chart)).filter(i -> i >= 0).map(i -> path(folder, i, words));
    String text = Markdown.fitted(document, languages, paths);
    Palette palette = Palette.of(document);
    Map<String, Png> pictures = new LinkedHashMap<>();
    for (Words words : languages) {
      for (int i = 0; i < shown.size(); i++) {
        pictures.put(path(folder, i, words), Png.of(shown.get(i), palette, words));
      }
    }
    return new MarkdownReport(text, Collections.unmodifiableMap(pictures));
  }

  private static String path(String folder, int index, Words words) {
    return folder + "/chart-" + (index + 1) + "-" + words.code() + ".png";
  }
}
