package dev.servelens.internal.render.chart;

import dev.servelens.internal.doc.Chart;
import dev.servelens.internal.render.Numbers;
import dev.servelens.internal.render.Words;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Optional;
import java.util.stream.DoubleStream;

/** Lays out a heat map, with each cell's value written in it where they all fit. */
final class HeatmapLayout {
  private static final int WIDEST_CELL = 104;
  private static final int TALLEST_CELL = 36;
  private static final int TALLEST_GRID = 440;
  private static final int TOP = ChartText.LINE + 6;
  private static final int ROOM_FOR_AXIS = 42;

  private final Chart.Heatmap chart;
  private final Words words;
  private final double[] columns;
  private final double[] rows;
  private final DoubleSummaryStatistics range;

  private HeatmapLayout(Chart.Heatmap chart, Words words) {
    this.chart = chart;
    this.words = words;
    columns = chart.tiles().stream().mapToDouble(Chart.Tile::x).distinct().sorted().toArray();
    rows = chart.tiles().stream().mapToDouble(Chart.Tile::y).distinct().sorted().toArray();
    range =
        chart.tiles().stream()
            .mapToDouble(Chart.Tile::value)
            .filter(Double::isFinite)
            .summaryStatistics();
  }

  static Layout of(Chart.Heatmap chart, Words words, int width) {
    if (chart.tiles().isEmpty()) {
      return Layout.EMPTY;
    }
    HeatmapLayout layout = new HeatmapLayout(chart, words);
    return new Layout(layout.keys(width), List.of(layout.grid(width)), Optional.empty());
  }

  private List<Drawing> keys(int width) {
    List<Drawing> keys = new ArrayList<>();
    keys.add(
        text(
            words.heading(chart.value().label(), chart.value().unit()), ChartText.Ink.TEXT, width));
    if (range.getCount() > 0) {
      DoubleStream.of(range.getMin(), (range.getMin() + range.getMax()) / 2, range.getMax())
          .distinct()
          .forEach(
              value ->
                  keys.add(
                      Legend.shade(
                          shade(value), Numbers.inUnit(value, chart.value().unit()), width)));
    }
    if (chart.tiles().stream().anyMatch(tile -> Double.isNaN(tile.value()))) {
      keys.add(Legend.shade(Double.NaN, "× " + words.text("chart.failed"), width));
    }
    if (chart.tiles().stream().anyMatch(tile -> !tile.measured() && !Double.isNaN(tile.value()))) {
      keys.add(text(words.text("chart.predicted"), ChartText.Ink.SOFT, width));
    }
    return keys;
  }

  private Drawing grid(int width) {
    int height = Math.min(TALLEST_GRID, TALLEST_CELL * rows.length);
    Ruler up = levels(rows, chart.y(), 1 + rows.length * ChartText.LINE / (height + 1));
    int left = (int) up.widestLabel() + 9;
    int length = Math.min(width - left - 4, WIDEST_CELL * Math.max(2, columns.length));
    Ruler all = levels(columns, chart.x(), 1);
    Ruler across = Ruler.between(all.low(), all.high(), Rulers.thinned(all.ticks(), all, length));
    List<TileMarks.Cell> cells = chart.tiles().stream().map(this::cell).toList();
    Drawing.Builder drawing =
        new Drawing.Builder()
            .add(
                text(words.heading(chart.y().label(), chart.y().unit()), ChartText.Ink.SOFT, width),
                0,
                0)
            .add(new TileMarks(length, height, columns.length, rows.length, cells), left, TOP)
            .ticksBeside(up, left, height, TOP)
            .ticksUnder(across, left, length, TOP + height)
            .nameUnder(
                words.heading(chart.x().label(), chart.x().unit()), left, length, TOP + height);
    boolean fit =
        height / rows.length >= ChartText.LINE
            && chart.tiles().stream()
                .allMatch(
                    tile ->
                        ChartText.Ink.TEXT.width(value(tile)) + 3
                            < (double) length / columns.length);
    for (int i = 0; i < cells.size(); i++) {
      TileMarks.Cell cell = cells.get(i);
      Chart.Tile tile = chart.tiles().get(i);
      if (fit || Double.isNaN(tile.value()) || !tile.measured()) {
        drawing.lines(
            List.of(fit || Double.isNaN(tile.value()) ? value(tile) : "( )"),
            left + across.fraction(cell.column()) * length,
            TOP + (1 - up.fraction(cell.row())) * height,
            ChartText.Anchor.MIDDLE,
            cell.isDark() ? ChartText.Ink.ON_DARK : ChartText.Ink.TEXT);
      }
    }
    return drawing.build(width, TOP + height + ROOM_FOR_AXIS);
  }

  private TileMarks.Cell cell(Chart.Tile tile) {
    return new TileMarks.Cell(
        Arrays.binarySearch(columns, tile.x()),
        Arrays.binarySearch(rows, tile.y()),
        shade(tile.value()));
  }

  private double shade(double value) {
    double span = range.getMax() - range.getMin();
    return Double.isNaN(value)
        ? value
        : span > 0 ? Math.max(0, Math.min(1, (value - range.getMin()) / span)) : 0.4;
  }

  private String value(Chart.Tile tile) {
    String number = Numbers.inUnit(tile.value(), chart.value().unit());
    return Double.isNaN(tile.value()) ? "×" : tile.measured() ? number : "(" + number + ")";
  }

  private static Ruler levels(double[] values, Chart.Axis axis, int stride) {
    List<Ruler.Tick> ticks = new ArrayList<>();
    for (int i = 0; i < values.length; i += stride) {
      ticks.add(new Ruler.Tick(i, Rulers.label(values[i], axis)));
    }
    return Ruler.between(-0.5, values.length - 0.5, ticks);
  }

  private static Drawing text(String text, ChartText.Ink ink, int width) {
    return Drawing.text(ink.wrap(text, width, 1), ink);
  }
}
