package dev.servelens.internal.render.chart;

import dev.servelens.internal.doc.Chart;
import dev.servelens.internal.render.Words;
import dev.servelens.internal.vocabulary.Message;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The keys that name a chart's series, each a drawing of its own so that they can flow. */
final class Legend {
  private static final int SWATCH_WIDTH = 22;
  private static final int SWATCH_HEIGHT = 12;
  private static final Ruler UNIT = Ruler.between(0, 1, List.of());

  private Legend() {}

  /** A key for each name, but none for a series that its panel's axis or title names already. */
  static List<Drawing> keys(List<Chart.Facet> panels, Palette palette, Words words, int width) {
    Map<Message, Set<LineMarks.Trace>> samples = new LinkedHashMap<>();
    for (Chart.Facet panel : panels) {
      boolean alone = panel.series().stream().map(Chart.Series::name).distinct().count() == 1;
      for (Chart.Series series : panel.series()) {
        Pen pen = palette.pen(series.name());
        boolean failed = series.style() == Chart.Style.FAILED;
        boolean named =
            series.name().equals(panel.y().label()) || series.name().equals(panel.title());
        if (failed && !pen.equals(Pen.PLAIN)) {
          samples.put(Message.of("chart.failed"), Set.of(sample(series.style(), Pen.PLAIN)));
        } else if (!(alone && named)) {
          samples
              .computeIfAbsent(series.name(), name -> new LinkedHashSet<>())
              .add(sample(series.style(), pen));
        }
      }
    }
    List<Drawing> keys = new ArrayList<>();
    samples.forEach(
        (name, traces) ->
            keys.add(
                key(
                    new LineMarks(SWATCH_WIDTH, SWATCH_HEIGHT, UNIT, UNIT, List.copyOf(traces)),
                    words.text(name),
                    width)));
    return keys;
  }

  /** A key for one shade of a heat map. */
  static Drawing shade(double shade, String text, int width) {
    List<TileMarks.Cell> cell = List.of(new TileMarks.Cell(0, 0, shade));
    return key(new TileMarks(SWATCH_WIDTH, SWATCH_HEIGHT + 2, 1, 1, cell), text, width);
  }

  static Drawing flow(List<Drawing> keys, int width) {
    return Drawing.flow(keys, width, 16, 2);
  }

  private static Drawing key(Marks swatch, String text, int width) {
    int left = SWATCH_WIDTH + 7;
    Drawing name =
        Drawing.text(ChartText.Ink.TEXT.wrap(text, width - left - 1, 3), ChartText.Ink.TEXT);
    return new Drawing.Builder()
        .add(swatch, 1, (ChartText.LINE - swatch.height() + 1) / 2)
        .add(name, left, 0)
        .build(left + name.width(), name.height());
  }

  private static LineMarks.Trace sample(Chart.Style style, Pen pen) {
    List<Chart.Dot> dots =
        switch (style) {
          case POINTS, FAILED -> List.of(Chart.Dot.at(0.5, 0.5));
          case LINE_AND_POINTS -> List.of(Chart.Dot.at(0.15, 0.5), Chart.Dot.at(0.85, 0.5));
          case LINE, REFERENCE -> List.of(Chart.Dot.at(0, 0.5), Chart.Dot.at(1, 0.5));
          case BAND -> List.of(new Chart.Dot(0, 0.5, 0, 1), new Chart.Dot(1, 0.5, 0, 1));
        };
    return new LineMarks.Trace(style, pen, dots, 0);
  }
}
