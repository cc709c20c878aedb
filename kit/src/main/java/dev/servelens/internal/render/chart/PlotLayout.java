package dev.servelens.internal.render.chart;

import dev.servelens.internal.doc.Chart;
import dev.servelens.internal.record.Quantity;
import dev.servelens.internal.render.Words;
import dev.servelens.internal.vocabulary.Message;
import dev.servelens.internal.vocabulary.Unit;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;

/** Lays out a plot: one panel, small panels side by side, or panels stacked over one time axis. */
final class PlotLayout {
  private static final int MOST_PANELS = 18;
  private static final int MOST_SPOTS = 200;
  private static final int SPOT = 12;
  private static final double NUDGE = 2;
  private static final Set<Chart.Style> MARKED =
      Set.of(Chart.Style.POINTS, Chart.Style.LINE_AND_POINTS, Chart.Style.FAILED);
  private static final int RIGHT_MARGIN = 22;
  private static final int ROOM_FOR_AXIS = 42;
  private static final int ROOM_FOR_TICKS = 22;

  /** An interval may stretch its axis by this many times the points' own reach, and no further. */
  private static final double MOST_STRETCH = 1;

  private final Chart.Axis axis;
  private final List<Chart.Facet> panels;
  private final Palette palette;
  private final Words words;
  private final boolean stacked;
  private final int width;
  private final int height;
  private final Map<Chart.Axis, Ruler> upward = new HashMap<>();
  private final int left;
  private final Ruler across;

  private PlotLayout(
      Chart.Axis axis, List<Chart.Facet> all, Palette palette, Words words, int room) {
    this.axis = axis;
    this.palette = palette;
    this.words = words;
    stacked = axis.scale() == Chart.Scale.TIME && all.size() > 1;
    width = all.size() > 1 && !stacked ? Layout.NARROW : room;
    height = stacked ? 100 : width == Layout.NARROW ? 190 : 250;
    panels = all.stream().map(panel -> thinned(panel, axis.scale(), width / 2)).toList();
    panels.forEach(panel -> upward.computeIfAbsent(panel.y(), this::ruler));
    left =
        (int) upward.values().stream().mapToDouble(Ruler::widestLabel).max().orElse(0)
            + 9
            + Marks.OVERHANG;
    across = Rulers.across(axis, dots(panels).mapToDouble(Chart.Dot::x).toArray(), length());
  }

  static Layout of(Chart.Plot plot, Palette palette, Words words, int room) {
    List<Chart.Facet> all = Panels.of(plot);
    if (all.isEmpty()) {
      return Layout.EMPTY;
    }
    int cut = Math.max(0, all.size() - MOST_PANELS);
    Optional<Message> note =
        cut == 0 ? Optional.empty() : Optional.of(Message.of("chart.panels_cut").with("n", cut));
    PlotLayout layout =
        new PlotLayout(plot.x(), all.subList(0, all.size() - cut), palette, words, room);
    boolean shared = !layout.stacked && all.size() > 1 && Panels.shareLegend(all);
    List<Drawing> drawn = layout.drawPanels(!shared);
    return new Layout(
        shared ? Legend.keys(layout.panels, palette, words, layout.width) : List.of(),
        layout.stacked ? List.of(Drawing.stack(drawn, 8)) : drawn,
        note);
  }

  private static Chart.Facet thinned(Chart.Facet panel, Chart.Scale scale, int columns) {
    return new Chart.Facet(
        panel.title(),
        panel.y(),
        panel.series().stream()
            .map(
                series ->
                    new Chart.Series(
                        series.name(), series.style(), Thinning.of(series, scale, columns)))
            .toList());
  }

  private static Stream<Chart.Dot> dots(List<Chart.Facet> panels) {
    return panels.stream()
        .flatMap(panel -> panel.series().stream())
        .flatMap(series -> series.dots().stream());
  }

  /** One ruler for all the panels with this axis. */
  private Ruler ruler(Chart.Axis y) {
    List<Chart.Dot> dots =
        dots(panels.stream().filter(panel -> panel.y().equals(y)).toList()).toList();
    var points =
        dots.stream().mapToDouble(Chart.Dot::y).filter(Double::isFinite).summaryStatistics();
    double stretch = MOST_STRETCH * Math.max(Math.abs(points.getMin()), Math.abs(points.getMax()));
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
    boolean monitored =
        panels.stream()
            .flatMap(panel -> panel.series().stream())
            .anyMatch(series -> series.style() == Chart.Style.LINE);
    return Rulers.upward(y, values, height, stacked && monitored);
  }

  private int length() {
    return width - left - RIGHT_MARGIN;
  }

  /** Panels side by side get heads of one height, so that their scales line up. */
  private List<Drawing> drawPanels(boolean ownLegends) {
    List<Drawing> heads = panels.stream().map(panel -> head(panel, ownLegends)).toList();
    int tallest = heads.stream().mapToInt(Drawing::height).max().orElse(0);
    List<Drawing> drawn = new ArrayList<>();
    for (int i = 0; i < panels.size(); i++) {
      int top = (stacked ? heads.get(i).height() : tallest) + 6 + Marks.OVERHANG;
      drawn.add(panel(panels.get(i), heads.get(i), top, !stacked || i == panels.size() - 1));
    }
    return drawn;
  }

  /** The title, the legend and the name of the y axis, which stands upright above its ticks. */
  private Drawing head(Chart.Facet panel, boolean ownLegend) {
    Message title = panel.title();
    List<String> titled =
        title == null || title.equals(panel.y().label())
            ? List.of()
            : ChartText.Ink.TITLE.wrap(words.heading(title), width, 3);
    ChartText.Ink ink =
        titled.isEmpty() && upward.size() > 1 ? ChartText.Ink.TITLE : ChartText.Ink.SOFT;
    Drawing name =
        Drawing.text(ink.wrap(words.heading(panel.y().label(), panel.y().unit()), width, 2), ink);
    List<Drawing> keys = ownLegend ? Legend.keys(List.of(panel), palette, words, width) : List.of();
    List<Drawing> parts =
        stacked
            ? List.of(Legend.flow(Stream.concat(Stream.of(name), keys.stream()).toList(), width))
            : List.of(Legend.flow(keys, width), name);
    return Drawing.stack(
        List.of(Drawing.text(titled, ChartText.Ink.TITLE), Drawing.stack(parts, 7)), 2);
  }

  private Drawing panel(Chart.Facet panel, Drawing head, int top, boolean namesAxis) {
    Ruler up = Objects.requireNonNull(upward.get(panel.y()));
    LineMarks marks = new LineMarks(length(), height, across, up, traces(panel));
    Drawing.Builder drawing =
        new Drawing.Builder()
            .add(head, 0, 0)
            .add(marks, left, top)
            .ticksBeside(up, left - Marks.OVERHANG, height, top)
            .ticksUnder(across, left, length(), top + height + 6);
    spots(panel, marks).forEach(spot -> drawing.add(spot.moved(left, top)));
    if (namesAxis) {
      drawing.nameUnder(axisName(), left, length(), top + height + 6);
    }
    return drawing.build(width, top + height + 6 + (namesAxis ? ROOM_FOR_AXIS : ROOM_FOR_TICKS));
  }

  private List<LineMarks.Trace> traces(Chart.Facet panel) {
    boolean fitted = panel.series().stream().anyMatch(series -> series.style() == Chart.Style.BAND);
    List<Message> nudged =
        fitted || dots(List.of(panel)).noneMatch(dot -> dot.low() < dot.high())
            ? List.of()
            : Panels.names(List.of(panel));
    List<LineMarks.Trace> traces = new ArrayList<>();
    for (Chart.Series series : panel.series()) {
      int index = nudged.indexOf(series.name());
      double nudge = index < 0 ? 0 : (index - (nudged.size() - 1) / 2.0) * NUDGE;
      traces.add(
          new LineMarks.Trace(series.style(), palette.pen(series.name()), series.dots(), nudge));
    }
    return traces;
  }

  /** A spot for each marker, unless there are too many to point at. */
  private List<Spot> spots(Chart.Facet panel, LineMarks marks) {
    List<Spot> spots = new ArrayList<>();
    for (int i = 0; i < panel.series().size(); i++) {
      Chart.Series series = panel.series().get(i);
      LineMarks.Trace trace = marks.traces().get(i);
      for (Chart.Dot dot : MARKED.contains(series.style()) ? series.dots() : List.<Chart.Dot>of()) {
        if (!Double.isNaN(marks.down(trace, dot))) {
          spots.add(
              new Spot(
                  marks.across(trace, dot),
                  marks.down(trace, dot),
                  SPOT,
                  SPOT,
                  tip(series, dot, panel.y()),
                  dot.origins()));
        }
      }
    }
    return spots.size() > MOST_SPOTS ? List.of() : spots;
  }

  private String tip(Chart.Series series, Chart.Dot dot, Chart.Axis y) {
    Object at =
        axis.scale() == Chart.Scale.TIME
            ? ClockTicks.moment(dot.x())
            : dot.x() == Math.rint(dot.x()) && !axis.unit().hasSymbol()
                ? Rulers.label(dot.x(), axis)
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
        ClockTicks.day(first)
            .map(day -> Message.of("chart.time_from").with("name", axis.label()).with("date", day))
            .orElse(axis.label()));
  }
}
