package dev.servelens.internal.sketch;

import dev.servelens.internal.doc.Chart;
import dev.servelens.internal.vocabulary.Message;
import dev.servelens.internal.vocabulary.Unit;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.DoubleSummaryStatistics;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.IntToDoubleFunction;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Builds a plot from marks. Each goes into the panel that was named last.
 *
 * <pre>{@code
 * Sketch.of(title, x, y).line(name, dots).limit(label, 500).chart();
 * }</pre>
 */
public final class Sketch {
  private record Panel(@Nullable Message title, Chart.Axis y) {}

  private record Guide(Panel panel, Message name, double value, boolean upright) {}

  private final Message title;
  private final Chart.Axis x;
  private final Map<Panel, List<Chart.Series>> panels = new LinkedHashMap<>();
  private final List<Guide> guides = new ArrayList<>();
  private @Nullable Panel current;

  /** With no panel yet. */
  public Sketch(Message title, Chart.Axis x) {
    this.title = title;
    this.x = x;
  }

  /** With one panel. */
  public static Sketch of(Message title, Chart.Axis x, Chart.Axis y) {
    return new Sketch(title, x).panel(null, y);
  }

  /** Opens the panel with this title and axis, or returns to it. */
  public Sketch panel(@Nullable Message name, Chart.Axis y) {
    current = new Panel(name, y);
    return this;
  }

  public Sketch draw(List<Chart.Series> series) {
    series.stream()
        .filter(each -> !each.dots().isEmpty())
        .forEach(
            each ->
                panels
                    .computeIfAbsent(Objects.requireNonNull(current), key -> new ArrayList<>())
                    .add(each));
    return this;
  }

  public Sketch draw(Message name, Chart.Style style, List<Chart.Dot> dots) {
    return draw(List.of(new Chart.Series(name, style, dots)));
  }

  /** Points, joined in the order given. */
  public Sketch line(Message name, List<Chart.Dot> dots) {
    return draw(name, Chart.Style.LINE_AND_POINTS, dots);
  }

  public Sketch scatter(Message name, List<Chart.Dot> dots) {
    return draw(name, Chart.Style.POINTS, dots);
  }

  /** A long series of samples, of which each stretch keeps its lowest and its highest. */
  public Sketch samples(
      Message name, int from, int to, IntToDoubleFunction at, IntToDoubleFunction value) {
    return draw(
        name,
        Chart.Style.LINE,
        Pauses.thinned(
            from, to, at, value, x.scale() == Chart.Scale.TIME || x.unit() == Unit.SECONDS));
  }

  /** The counts between some edges, as a shaded outline. */
  public Sketch histogram(Message name, double[] edges, int[] counts) {
    List<Chart.Dot> outline = new ArrayList<>(List.of(new Chart.Dot(edges[0], 0, 0, 0)));
    for (int bin = 0; bin < counts.length; bin++) {
      outline.add(new Chart.Dot(edges[bin], counts[bin], 0, counts[bin]));
      outline.add(new Chart.Dot(edges[bin + 1], counts[bin], 0, counts[bin]));
    }
    outline.add(new Chart.Dot(edges[counts.length], 0, 0, 0));
    return draw(name, Chart.Style.BAND, outline);
  }

  /** The share of some values, in ascending order, that are at most x. */
  public Sketch ecdf(Message name, double[] sorted) {
    List<Chart.Dot> steps = new ArrayList<>();
    for (int i = 0; i < sorted.length; i++) {
      steps.add(Chart.Dot.at(sorted[i], (double) i / sorted.length));
      steps.add(Chart.Dot.at(sorted[i], (i + 1.0) / sorted.length));
    }
    return draw(name, Chart.Style.LINE, steps);
  }

  /** The line through the points of a {@link Front}. */
  public Sketch front(List<Chart.Dot> dots, Chart.Style style) {
    return draw(
        Message.of("check.pareto.front"),
        style,
        dots.stream().sorted(Comparator.comparingDouble(Chart.Dot::x)).toList());
  }

  /** A level line across the panel. */
  public Sketch limit(Message name, double y) {
    guides.add(new Guide(Objects.requireNonNull(current), name, y, false));
    return this;
  }

  /** An upright line through the panel. */
  public Sketch limitAt(Message name, double at) {
    guides.add(new Guide(Objects.requireNonNull(current), name, at, true));
    return this;
  }

  /** The line on which y equals x, under some points. */
  public Sketch diagonal(Message name, List<Chart.Dot> dots) {
    DoubleSummaryStatistics span = dots.stream().mapToDouble(Chart.Dot::x).summaryStatistics();
    return draw(
        name,
        Chart.Style.REFERENCE,
        List.of(
            Chart.Dot.at(span.getMin(), span.getMin()),
            Chart.Dot.at(span.getMax(), span.getMax())));
  }

  public boolean isEmpty() {
    return panels.isEmpty();
  }

  /** A panel with no mark is left out. */
  public Chart chart() {
    List<Chart.Facet> facets = new ArrayList<>();
    panels.forEach(
        (panel, series) -> {
          Stream<Chart.Series> lines =
              guides.stream()
                  .filter(guide -> guide.panel.equals(panel))
                  .distinct()
                  .map(this::drawn);
          facets.add(
              new Chart.Facet(
                  panel.title, panel.y, Stream.concat(series.stream(), lines).toList()));
        });
    return new Chart.Plot(title, x, facets);
  }

  /** It spans the marks of all the panels that share its axis. */
  private Chart.Series drawn(Guide guide) {
    DoubleSummaryStatistics span =
        panels.entrySet().stream()
            .filter(each -> !guide.upright || each.getKey().y.equals(guide.panel.y))
            .flatMap(each -> each.getValue().stream())
            .flatMap(series -> series.dots().stream())
            .mapToDouble(guide.upright ? Chart.Dot::y : Chart.Dot::x)
            .filter(value -> !Double.isNaN(value))
            .summaryStatistics();
    return new Chart.Series(
        guide.name,
        Chart.Style.REFERENCE,
        DoubleStream.of(span.getMin(), span.getMax())
            .mapToObj(
                end ->
                    guide.upright ? Chart.Dot.at(guide.value, end) : Chart.Dot.at(end, guide.value))
            .toList());
  }
}
