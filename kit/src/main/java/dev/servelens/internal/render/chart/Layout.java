package dev.servelens.internal.render.chart;

import dev.servelens.internal.doc.Chart;
import dev.servelens.internal.render.Words;
import dev.servelens.internal.vocabulary.Message;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jfree.chart.LegendItem;

/**
 * A chart in parts that a page can arrange to suit its width.
 *
 * @param keys the legend that panels side by side share
 * @param panels all of one width
 * @param columns how many panels stand in a row where there is room
 * @param note what was left out
 */
record Layout(List<LegendItem> keys, List<Drawing> panels, int columns, Optional<Message> note) {
  static final int WIDE = 780;
  static final int NARROW = 356;
  private static final int TALLEST_PART = 860;

  /** A chart with nothing to draw says so. */
  static final Layout EMPTY =
      new Layout(List.of(), List.of(), 1, Optional.of(Message.of("chart.no_data")));

  static Layout of(Chart chart, Palette palette, Words words, int width) {
    if (chart instanceof Chart.Plot plot) {
      return PlotLayout.of(plot, palette, words, width);
    }
    return chart instanceof Chart.Bars bars
        ? BarsLayout.of(bars, palette, words, width)
        : HeatmapLayout.of((Chart.Heatmap) chart, words, width);
  }

  /** The note on this many parts that are not drawn, if there are any. */
  static Optional<Message> cut(Message note, int count) {
    return count > 0 ? Optional.of(note.with("n", count)) : Optional.empty();
  }

  /** At most two panels across, in as many parts as it takes for each to fit a sheet of paper. */
  List<Layout> parted() {
    int across = Math.min(2, columns);
    int tallest = panels.stream().mapToInt(Drawing::height).max().orElse(1);
    int most = across * Math.max(1, TALLEST_PART / tallest);
    List<Layout> parts = new ArrayList<>();
    for (int from = 0; from == 0 || from < panels.size(); from += most) {
      List<Drawing> part = panels.subList(from, Math.min(panels.size(), from + most));
      parts.add(new Layout(keys, part, across, note));
    }
    return parts;
  }

  /** The shared legend, if there is one, at this width. */
  Optional<Drawing> legend(int width) {
    return keys.isEmpty() ? Optional.empty() : Optional.of(Drawing.of(Legend.of(keys), width));
  }
}
