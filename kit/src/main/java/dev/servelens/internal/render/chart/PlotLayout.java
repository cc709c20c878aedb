package dev.servelens.internal.render.chart;

import dev.servelens.internal.doc.Chart;
import dev.servelens.internal.record.Quantity;
import dev.servelens.internal.render.Words;
import dev.servelens.internal.vocabulary.Message;
import dev.servelens.internal.vocabulary.Unit;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import org.jfree.chart.LegendItem;
import org.jfree.chart.plot.DatasetRenderingOrder;
import org.jfree.chart.plot.XYPlot;
import org.jfree.chart.title.Title;
import org.jfree.chart.ui.RectangleInsets;
import org.jfree.data.xy.XYDataset;
import org.jfree.data.xy.YIntervalSeries;
import org.jfree.data.xy.YIntervalSeriesCollection;

/** A plot as one panel, small panels side by side, or panels stacked over one span of time. */
final class PlotLayout {
  private static final int MOST_PANELS = 18;
  private static final int MOST_SPOTS = 200;
  private static final int ROOM_FOR_TICKS = 30;
  private static final int ROOM_FOR_NAME = 20;
  private static final int STACKED_INDENT = 58;

  /** Pixels between series, so that their intervals at one x do not hide each other. */
  private static final double NUDGE = 2;

  /** Bands lie at the back and failures in front. */
  private static final Map<Chart.Style, Integer> DEPTH =
      Map.of(Chart.Style.BAND, -2, Chart.Style.REFERENCE, -1, Chart.Style.FAILED, 1);

  private final Chart.Axis axis;
  private final List<Chart.Facet> panels;
  private final Palette palette;
  private final Words words;
  private final boolean stacked;
  private final int width;

  private PlotLayout(
      Chart.Axis axis, List<Chart.Facet> all, Palette palette, Words words, int room) {
    this.axis = axis;
    this.palette = palette;
    this.words = words;
    stacked =
        all.size() > 1
            && (axis.scale() == Chart.Scale.TIME
                || (series(all)
                        .allMatch(
                            each ->
                                each.style() == Chart.Style.LINE
                                    || each.style() == Chart.Style.REFERENCE)
                    && all.stream().map(Chart.Facet::y).distinct().count() > 1));
    width = all.size() > 1 && !stacked ? Layout.NARROW : room;
    panels = all.stream().limit(MOST_PANELS).map(this::thinned).toList();
  }

  static Layout of(Chart.Plot plot, Palette palette, Words words, int room) {
    List<Chart.Facet> all = Panels.of(plot);
    if (all.isEmpty()) {
      return Layout.EMPTY;
    }
    PlotLayout layout = new PlotLayout(plot.x(), all, palette, words, room);
    // Three panels make a row, but four a square.
    int columns = layout.stacked ? 1 : all.size() == 4 ? 2 : Math.min(3, all.size());
    boolean shared = columns > 1 && Panels.shareLegend(all);
    return new Layout(
        shared ? Legend.keys(layout.panels, palette, words, layout.width) : List.of(),
        layout.drawings(!shared),
        columns,
        Layout.cut(Message.of("chart.panels_cut"), all.size() - MOST_PANELS));
  }

  private Chart.Facet thinned(Chart.Facet panel) {
    List<Chart.Series> thinned = new ArrayList<>();
    for (Chart.Series series : panel.series()) {
      List<Chart.Dot> dots = Thinning.of(series, axis.scale(), width / 2);
      thinned.add(new Chart.Series(series.name(), series.style(), dots));
    }
    return new Chart.Facet(panel.title(), panel.y(), thinned);
  }

  private static Stream<Chart.Series> series(List<Chart.Facet> panels) {
    return panels.stream().flatMap(panel -> panel.series().stream());
  }

  private static Stream<Chart.Dot> dots(List<Chart.Facet> panels) {
    return series(panels).flatMap(series -> series.dots().stream());
  }

  /** Panels side by side get heads of one height, so that their scales line up. */
  private List<Drawing> drawings(boolean ownLegends) {
    List<List<Title>> heads = panels.stream().map(panel -> head(panel, ownLegends)).toList();
    int tallest = heads.stream().mapToInt(head -> Drawing.heightOf(head, width)).max().orElse(0);
    List<Drawing> drawings = new ArrayList<>();
    for (int i = 0; i < panels.size(); i++) {
      XYPlot plot = plot(panels.get(i));
      int gap = 4 + (stacked ? 0 : tallest - Drawing.heightOf(heads.get(i), width));
      plot.setInsets(new RectangleInsets(gap, 0, 6, 14));
      int height = gap + ROOM_FOR_TICKS + (stacked ? 108 : width == Layout.NARROW ? 202 : 264);
      height += Ruler.turn(plot.getDomainAxis(), axis, width - STACKED_INDENT);
      if (!stacked || i == panels.size() - 1) {
        plot.getDomainAxis().setLabel(Ink.SOFT.wrap(axisName(), width - STACKED_INDENT - 14, 1));
        height += ROOM_FOR_NAME;
      }
      drawings.add(Drawing.of(heads.get(i), plot, width, height));
    }
    return drawings;
  }

  /** The title, the legend and the name of the y axis, which stands upright above its ticks. */
  private List<Title> head(Chart.Facet panel, boolean ownLegend) {
    List<Title> head = new ArrayList<>();
    Message title = panel.title();
    if (title != null && !title.equals(panel.y().label())) {
      head.add(Ink.TITLE.title(words.heading(title), width, 3));
    }
    boolean namesPanel =
        head.isEmpty() && panels.stream().anyMatch(other -> !other.y().equals(panel.y()));
    head.add(
        (namesPanel ? Ink.TITLE : Ink.SOFT)
            .title(words.heading(panel.y().label(), panel.y().unit()), width, 2));
    List<LegendItem> keys =
        ownLegend ? Legend.keys(List.of(panel), palette, words, width) : List.of();
    if (!keys.isEmpty()) {
      head.add(head.size() - (namesPanel ? 0 : 1), Legend.of(keys));
    }
    return head;
  }

  private XYPlot plot(Chart.Facet panel) {
    Ruler x = Ruler.across(axis, dots(panels).mapToDouble(Chart.Dot::x).toArray());
    Ruler y = upward(panel.y());
    y.axis().setFixedDimension(stacked ? STACKED_INDENT : 0);
    XYPlot plot = new XYPlot(null, x.axis(), y.axis(), null);
    plot.setDomainGridlinePaint(Drawing.FAINT_GRID);
    plot.setRangeGridlinePaint(Drawing.GRID);
    plot.setDomainGridlineStroke(Drawing.HAIRLINE);
    plot.setRangeGridlineStroke(Drawing.HAIRLINE);
    plot.setDatasetRenderingOrder(DatasetRenderingOrder.FORWARD);

    boolean fitted = panel.series().stream().anyMatch(series -> series.style() == Chart.Style.BAND);
    List<Message> nudged =
        fitted || dots(List.of(panel)).noneMatch(dot -> dot.low() < dot.high())
            ? List.of()
            : Panels.names(List.of(panel));
    boolean tipped =
        panel.series().stream()
                .filter(series -> Pen.isMarked(series.style()))
                .mapToInt(series -> series.dots().size())
                .sum()
            <= MOST_SPOTS;
    DotLabels labels = new DotLabels(words);
    plot.addAnnotation(labels, false);
    int layer = 0;
    for (Chart.Series series :
        panel.series().stream()
            .sorted(Comparator.comparing(each -> DEPTH.getOrDefault(each.style(), 0)))
            .toList()) {
      int index = nudged.indexOf(series.name());
      double nudge = index < 0 ? 0 : (index - (nudged.size() - 1) / 2.0) * NUDGE / width;
      XYDataset placed = dataset(series, x, y, nudge);
      labels.add(series, placed);
      plot.setDataset(layer, placed);
      plot.setRenderer(
          layer++,
          Trace.of(
              series,
              palette.pen(series.name()),
              tipped ? dot -> tip(series, dot, panel.y()) : null));
    }
    return plot;
  }

  /** One range for all panels with this axis. An interval may double the points' reach, no more. */
  private Ruler upward(Chart.Axis y) {
    List<Chart.Dot> dots =
        dots(panels.stream().filter(panel -> panel.y().equals(y)).toList()).toList();
    var points =
        dots.stream().mapToDouble(Chart.Dot::y).filter(Double::isFinite).summaryStatistics();
    double stretch = Math.max(Math.abs(points.getMin()), Math.abs(points.getMax()));
    // The interval of two noisy repeats can reach below zero, where no amount lies.
    boolean amounts = points.getMin() >= 0 && y.unit() != Unit.CHANGE;
    double floor =
        !amounts
            ? points.getMin() - stretch
            : y.scale() == Chart.Scale.LINEAR ? 0 : points.getMin() / 4;
    double[] values =
        dots.stream()
            .flatMapToDouble(dot -> DoubleStream.of(dot.y(), dot.low(), dot.high()))
            .filter(Double::isFinite)
            .map(value -> Math.max(floor, Math.min(points.getMax() + stretch, value)))
            .toArray();
    return Ruler.upward(
        y,
        values,
        stacked && series(panels).anyMatch(series -> series.style() == Chart.Style.LINE));
  }

  private static XYDataset dataset(Chart.Series series, Ruler x, Ruler y, double nudge) {
    YIntervalSeries points = new YIntervalSeries("", false, true);
    for (Chart.Dot dot : series.dots()) {
      boolean onAxis = series.style() == Chart.Style.FAILED && Double.isNaN(dot.y());
      double up = onAxis ? y.foot() : y.place(dot.y());
      boolean ranged = dot.low() < dot.high();
      points.add(
          x.beyond(x.place(dot.x()), nudge),
          up,
          ranged ? y.place(dot.low()) : up,
          ranged ? y.place(dot.high()) : up);
    }
    YIntervalSeriesCollection data = new YIntervalSeriesCollection();
    data.addSeries(points);
    return data;
  }

  private String tip(Chart.Series series, Chart.Dot dot, Chart.Axis y) {
    Object at =
        axis.scale() == Chart.Scale.TIME
            ? ClockAxis.moment(dot.x())
            : dot.x() == Math.rint(dot.x()) && !axis.unit().hasSymbol()
                ? Ruler.label(dot.x(), axis)
                : Quantity.of(dot.x(), axis.unit());
    Object value =
        series.style() == Chart.Style.FAILED
            ? Message.of("chart.failed")
            : Spot.figure(dot.y(), dot.low(), dot.high(), y.unit());
    return words.heading(series.name())
        + "\n"
        + words.heading(
            Message.of("chart.tip_point")
                .with("x", axis.label())
                .with("at", at)
                .with("value", value));
  }

  private String axisName() {
    if (axis.scale() != Chart.Scale.TIME) {
      return words.heading(axis.label(), axis.unit());
    }
    double first = dots(panels).mapToDouble(Chart.Dot::x).min().orElse(0);
    return words.heading(
        ClockAxis.day(first)
            .map(day -> Message.of("chart.time_from").with("name", axis.label()).with("date", day))
            .orElse(axis.label()));
  }
}
