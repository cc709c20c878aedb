package dev.servelens.internal.render.chart;

import dev.servelens.internal.doc.Chart;
import dev.servelens.internal.render.Words;
import dev.servelens.internal.vocabulary.Message;
import java.util.List;
import java.util.Optional;

/**
 * A chart in parts that a page can arrange to suit its width.
 *
 * @param keys the legend that the panels share
 * @param panels all of one width
 * @param note what was left out
 */
record Layout(List<Drawing> keys, List<Drawing> panels, Optional<Message> note) {
  static final int WIDE = 780;
  static final int NARROW = 356;

  private static final int BETWEEN_PANELS = 14;

  /** A chart with nothing to draw says so. */
  static final Layout EMPTY =
      new Layout(List.of(), List.of(), Optional.of(Message.of("chart.no_data")));

  static Layout of(Chart chart, Palette palette, Words words, int width) {
    if (chart instanceof Chart.Plot plot) {
      return PlotLayout.of(plot, palette, words, width);
    }
    return chart instanceof Chart.Bars bars
        ? BarsLayout.of(bars, words, width)
        : HeatmapLayout.of((Chart.Heatmap) chart, words, width);
  }

  /** Whether the panels are small ones that stand side by side where there is room. */
  boolean isGrid() {
    return panels.size() > 1;
  }

  /** How many panels stand in a row where there is room: three, but four make a square. */
  int columns() {
    return panels.size() == 4 ? 2 : Math.min(3, panels.size());
  }

  /** Everything in one drawing. */
  Drawing whole(Words words) {
    int width =
        panels.isEmpty()
            ? NARROW
            : columns() * (panels.get(0).width() + BETWEEN_PANELS) - BETWEEN_PANELS;
    List<String> small =
        note.map(text -> ChartText.Ink.SOFT.wrap(words.text(text), width, 2)).orElse(List.of());
    return Drawing.stack(
        List.of(
            Legend.flow(keys, width),
            Drawing.flow(panels, width, BETWEEN_PANELS, BETWEEN_PANELS),
            Drawing.text(small, ChartText.Ink.SOFT)),
        8);
  }
}
