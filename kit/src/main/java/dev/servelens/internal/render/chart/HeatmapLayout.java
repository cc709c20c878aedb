package dev.servelens.internal.render.chart;

import dev.servelens.internal.doc.Chart;
import dev.servelens.internal.render.Numbers;
import dev.servelens.internal.render.Words;
import java.awt.Color;
import java.awt.Font;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Optional;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import org.jfree.chart.LegendItem;
import org.jfree.chart.annotations.XYTextAnnotation;
import org.jfree.chart.axis.SymbolAxis;
import org.jfree.chart.plot.XYPlot;
import org.jfree.chart.renderer.LookupPaintScale;
import org.jfree.chart.renderer.PaintScale;
import org.jfree.chart.renderer.xy.XYBlockRenderer;
import org.jfree.chart.title.Title;
import org.jfree.chart.ui.RectangleInsets;
import org.jfree.data.xy.DefaultXYZDataset;

/** A heat map, with each cell's value written in it where they all fit. */
final class HeatmapLayout {
  private static final int WIDEST_CELL = 104;
  private static final int TALLEST_CELL = 36;
  private static final int TALLEST_GRID = 440;
  private static final int ROOM_FOR_AXIS = 42;
  private static final int SMALLEST_TYPE = 9;

  /** Marks a predicted cell that has no room for its value. */
  private static final String PREDICTED = "•";

  private static final double DARK = 0.62;
  private static final Color FAILED = new Color(0xeceef1);

  /** ColorBrewer's yellow-green-blue, whose lightness falls steadily. */
  private static final int[] RAMP = {0xffffd9, 0xc7e9b4, 0x7fcdbb, 0x2f9fc2, 0x225ea8, 0x1c2d83};

  private static final int SHADES_A_STOP = 20;

  private final Chart.Heatmap chart;
  private final Words words;
  private final int width;
  private final double[] columns;
  private final double[] rows;
  private final DoubleSummaryStatistics range;
  private final PaintScale shades = shades();

  private HeatmapLayout(Chart.Heatmap chart, Words words, int width) {
    this.chart = chart;
    this.words = words;
    this.width = width;
    columns = chart.columns();
    rows = chart.rows();
    range =
        Stream.concat(chart.tiles().stream().map(Chart.Tile::value), chart.value().span().stream())
            .mapToDouble(Double::doubleValue)
            .filter(Double::isFinite)
            .summaryStatistics();
  }

  static Layout of(Chart.Heatmap chart, Words words, int width) {
    return chart.tiles().isEmpty()
        ? Layout.EMPTY
        : new Layout(
            List.of(),
            List.of(new HeatmapLayout(chart, words, width).drawing()),
            1,
            Optional.empty());
  }

  private Drawing drawing() {
    SymbolAxis up = levels(rows, chart.y());
    SymbolAxis across = levels(columns, chart.x());
    double left = Stream.of(up.getSymbols()).mapToDouble(Ink.SOFT::width).max().orElse(0) + 8;
    double length = Math.min(width - left - 4, WIDEST_CELL * Math.max(2, columns.length));
    int height = Math.min(TALLEST_GRID, TALLEST_CELL * rows.length);
    across.setLabel(Ink.SOFT.wrap(name(chart.x()), length + 24, 1));

    XYBlockRenderer renderer = new XYBlockRenderer();
    renderer.setBlockWidth(Math.max(0.5, 1 - 3.5 * columns.length / length));
    renderer.setBlockHeight(Math.max(0.5, 1 - 3.5 * rows.length / height));
    renderer.setPaintScale(shades);
    DefaultXYZDataset data = new DefaultXYZDataset();
    double[][] cells = {
      chart.tiles().stream().mapToDouble(tile -> Arrays.binarySearch(columns, tile.x())).toArray(),
      chart.tiles().stream().mapToDouble(tile -> Arrays.binarySearch(rows, tile.y())).toArray(),
      chart.tiles().stream().mapToDouble(tile -> shade(tile.value())).toArray()
    };
    data.addSeries("", cells);
    XYPlot plot = new XYPlot(data, across, up, renderer);
    plot.setDomainGridlinesVisible(false);
    plot.setRangeGridlinesVisible(false);
    plot.setInsets(new RectangleInsets(2, 0, 0, width - left - length));

    Optional<Font> fitting = fitting(length / columns.length, (double) height / rows.length);
    for (int i = 0; i < chart.tiles().size(); i++) {
      Chart.Tile tile = chart.tiles().get(i);
      String mark = tile.measured() ? "" : PREDICTED;
      String text = fitting.isPresent() || Double.isNaN(tile.value()) ? value(tile) : mark;
      XYTextAnnotation label = new XYTextAnnotation(text, cells[0][i], cells[1][i]);
      label.setFont(fitting.orElse(Ink.TEXT.font()));
      label.setPaint(cells[2][i] > DARK ? Color.WHITE : Ink.TEXT.colour());
      plot.addAnnotation(label, false);
    }
    return Drawing.of(
        titles(fitting.isPresent()),
        plot,
        width,
        height + ROOM_FOR_AXIS + Ruler.turn(across, chart.x(), length));
  }

  /** The largest type in which every value fits its cell. */
  private Optional<Font> fitting(double cellWidth, double cellHeight) {
    double widest =
        chart.tiles().stream().mapToDouble(tile -> Ink.TEXT.width(value(tile))).max().orElse(0);
    Font usual = Ink.TEXT.font();
    double share = Math.min(1, Math.min((cellWidth - 4) / widest, cellHeight / Ink.LINE));
    float size = (float) Math.floor(share * usual.getSize());
    return size < SMALLEST_TYPE ? Optional.empty() : Optional.of(usual.deriveFont(size));
  }

  private List<Title> titles(boolean withValues) {
    List<LegendItem> keys = new ArrayList<>();
    double middle = (range.getMin() + range.getMax()) / 2;
    DoubleStream marks = DoubleStream.of(range.getMin(), middle, range.getMax());
    for (double value : marks.filter(Double::isFinite).distinct().toArray()) {
      String text = Numbers.inUnit(value, chart.value().unit());
      keys.add(Legend.shade(shades.getPaint(shade(value)), text, width));
    }
    if (chart.tiles().stream().anyMatch(tile -> Double.isNaN(tile.value()))) {
      keys.add(Legend.shade(FAILED, "× " + words.text("chart.failed"), width));
    }
    List<Title> titles =
        new ArrayList<>(List.of(Ink.TEXT.title(name(chart.value()), width, 1), Legend.of(keys)));
    if (chart.tiles().stream().anyMatch(tile -> !tile.measured() && !Double.isNaN(tile.value()))) {
      String key =
          withValues ? words.text("chart.predicted") : PREDICTED + " " + words.text("chart.dotted");
      titles.add(Ink.SOFT.title(key, width, 1));
    }
    titles.add(Ink.SOFT.title(name(chart.y()), width, 1));
    return titles;
  }

  /** From 0 to 1, and below that for a failure. */
  private double shade(double value) {
    double span = range.getMax() - range.getMin();
    return Double.isNaN(value)
        ? -1
        : span > 0 ? Math.max(0, Math.min(1, (value - range.getMin()) / span)) : 0.4;
  }

  private String value(Chart.Tile tile) {
    String number = Numbers.inUnit(tile.value(), chart.value().unit());
    return Double.isNaN(tile.value()) ? "×" : tile.measured() ? number : "(" + number + ")";
  }

  private String name(Chart.Axis axis) {
    return words.heading(axis.label(), axis.unit());
  }

  private static SymbolAxis levels(double[] values, Chart.Axis meaning) {
    SymbolAxis axis =
        new SymbolAxis(
            null,
            Arrays.stream(values)
                .mapToObj(value -> Ruler.label(value, meaning))
                .toArray(String[]::new));
    axis.setGridBandsVisible(false);
    axis.setRange(-0.5, values.length - 0.5);
    return Ink.SOFT.labelling(axis);
  }

  private static PaintScale shades() {
    LookupPaintScale scale = new LookupPaintScale(0, 1, FAILED);
    int steps = (RAMP.length - 1) * SHADES_A_STOP;
    for (int step = 0; step < steps; step++) {
      float[] mixed = new Color(RAMP[step / SHADES_A_STOP]).getRGBColorComponents(null);
      float[] next = new Color(RAMP[step / SHADES_A_STOP + 1]).getRGBColorComponents(null);
      for (int part = 0; part < mixed.length; part++) {
        mixed[part] += (next[part] - mixed[part]) * (step % SHADES_A_STOP) / SHADES_A_STOP;
      }
      scale.add((double) step / steps, new Color(mixed[0], mixed[1], mixed[2]));
    }
    return scale;
  }
}
