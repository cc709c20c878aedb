package dev.servelens.internal.tables;

import dev.servelens.internal.doc.Chart;
import dev.servelens.internal.evidence.Derived;
import dev.servelens.internal.evidence.Interval;
import dev.servelens.internal.evidence.Performance;
import dev.servelens.internal.record.Figure;
import dev.servelens.internal.record.Quantity;
import dev.servelens.internal.record.Run;
import dev.servelens.internal.record.Settings;
import dev.servelens.internal.study.Point;
import dev.servelens.internal.vocabulary.Measure;
import dev.servelens.internal.vocabulary.Message;
import dev.servelens.internal.vocabulary.Metric;
import dev.servelens.internal.vocabulary.Setting;
import dev.servelens.internal.vocabulary.Stat;
import dev.servelens.internal.vocabulary.Tone;
import dev.servelens.internal.vocabulary.Unit;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** Charts of a measure against the load, or by configuration where each had one load. */
final class LoadCharts {
  private static final int MOST_FACETS = 6;
  private static final int MOST_LINES = 24;
  private static final int MOST_BARS = 20;

  private LoadCharts() {}

  /** A chart for each load setting that some configuration was swept over. */
  static List<Chart> againstLoad(List<List<Curve>> fields, Measure measure) {
    List<Chart> charts = new ArrayList<>();
    for (String load : List.of(Setting.CONCURRENCY, Setting.REQUEST_RATE)) {
      List<String> telling = LoadReport.telling(fields);
      List<Chart.Facet> facets = new ArrayList<>();
      for (List<Curve> field : fields) {
        List<Chart.Series> lines = lines(field, load, measure);
        if (!lines.isEmpty() && facets.size() < MOST_FACETS) {
          Settings title = field.get(0).settings().only(telling::contains);
          facets.add(
              new Chart.Facet(
                  title.isEmpty() ? null : Message.verbatim(title.toString()),
                  axis(measure, lines),
                  lines));
        }
      }
      if (!facets.isEmpty()) {
        charts.add(
            new Chart.Plot(
                Message.of("load.chart").with("measure", measure).with("load", Setting.label(load)),
                new Chart.Axis(
                    Setting.label(load),
                    load.equals(Setting.CONCURRENCY) ? Unit.COUNT : Unit.REQUESTS_PER_S,
                    Chart.Scale.LOG2),
                facets));
      }
    }
    return charts;
  }

  /** Latencies that span decades are flat lines on a linear axis. */
  private static Chart.Axis axis(Measure measure, List<Chart.Series> lines) {
    double[] values =
        lines.stream()
            .flatMap(line -> line.dots().stream())
            .mapToDouble(Chart.Dot::y)
            .filter(Double::isFinite)
            .sorted()
            .toArray();
    boolean wide =
        measure.metric().unit() == Unit.MS
            && values.length > 0
            && values[0] > 0
            && values[values.length - 1] > 30 * values[0];
    return new Chart.Axis(
        measure.label(), measure.metric().unit(), wide ? Chart.Scale.LOG10 : Chart.Scale.LINEAR);
  }

  /** A line joins points that differ in this load setting alone. */
  private static List<Chart.Series> lines(List<Curve> field, String load, Measure measure) {
    List<Chart.Series> lines = new ArrayList<>();
    for (Curve curve : field) {
      List<List<Point>> sweeps =
          Performance.grouped(
                  curve.points().stream().filter(point -> x(point, load) > 0).toList(),
                  point ->
                      Performance.shownLoad(point.settings())
                          .only(name -> !name.equals(load))
                          .values())
              .stream()
              .filter(
                  points ->
                      points.stream().mapToDouble(point -> x(point, load)).distinct().count() > 1)
              .toList();
      for (List<Point> sweep : sweeps) {
        Settings held =
            Performance.shownLoad(sweep.get(0).settings()).only(name -> !name.equals(load));
        String name =
            curve.config() + (sweeps.size() > 1 && !held.isEmpty() ? " (" + held + ")" : "");
        if (lines.size() < MOST_LINES) {
          lines.addAll(series(Message.verbatim(name), sweep, load, measure));
        }
      }
    }
    return lines;
  }

  private static List<Chart.Series> series(
      Message name, List<Point> sweep, String load, Measure measure) {
    List<Chart.Dot> clean = new ArrayList<>();
    List<Chart.Dot> failed = new ArrayList<>();
    for (Point point : sweep) {
      double y = Derived.median(point, measure).map(Quantity::value).orElse(Double.NaN);
      Optional<Interval> interval = Curve.interval(point, measure);
      if (point.status() != Run.Status.OK) {
        failed.add(Chart.Dot.at(x(point, load), y));
      } else if (!Double.isNaN(y)) {
        clean.add(new Chart.Dot(x(point, load), y, low(interval), high(interval)));
      }
    }
    clean.sort(Comparator.comparingDouble(Chart.Dot::x));
    Chart.Series line = new Chart.Series(name, Chart.Style.LINE_AND_POINTS, clean);
    if (clean.isEmpty()) {
      return List.of();
    }
    return failed.isEmpty()
        ? List.of(line)
        : List.of(line, new Chart.Series(name, Chart.Style.FAILED, failed));
  }

  /** Each configuration's best, for a field with several; the curves come ranked. */
  static Optional<Chart> peaks(List<Curve> field, Measure measure) {
    List<Chart.Bar> bars = new ArrayList<>();
    for (Curve curve : field) {
      Point best = curve.best(measure).orElse(null);
      if (best != null && bars.size() < MOST_BARS) {
        Optional<Interval> interval = Curve.interval(best, measure);
        double peak = curve.peak(measure).orElseThrow().value();
        bars.add(
            new Chart.Bar(
                Message.verbatim(curve.config()),
                peak,
                low(interval),
                high(interval),
                Tone.NEUTRAL));
      }
    }
    Message title =
        Message.of(field.size() > MOST_BARS ? "load.chart.top" : "load.chart.peaks")
            .with("measure", measure)
            .with("count", bars.size());
    return bars.size() < 2
        ? Optional.empty()
        : Optional.of(new Chart.Bars(title, Chart.Axis.of(measure), 0, bars));
  }

  /** One point's latency percentiles, for a study that has nothing to set side by side. */
  static Optional<Chart> spread(Point point) {
    for (Metric metric : Performance.LATENCIES) {
      List<Chart.Bar> bars = new ArrayList<>();
      point.runs().stream()
          .flatMap(run -> run.figures().stream())
          .filter(figure -> figure.metric().equals(metric) && !figure.stat().equals(Stat.STD))
          .map(Figure::measure)
          .distinct()
          .sorted()
          .forEach(
              measure ->
                  point
                      .median(measure)
                      .ifPresent(
                          value ->
                              bars.add(
                                  new Chart.Bar(
                                      measure.label(),
                                      value.value(),
                                      Double.NaN,
                                      Double.NaN,
                                      Tone.NEUTRAL))));
      if (bars.size() > 1) {
        Message title = Message.of("load.chart.spread").with("metric", metric);
        return Optional.of(new Chart.Bars(title, Chart.Axis.of(Measure.of(metric)), 0, bars));
      }
    }
    return Optional.empty();
  }

  private static double x(Point point, String load) {
    return Performance.shownLoad(point.settings()).number(load).orElse(Double.NaN);
  }

  private static double low(Optional<Interval> interval) {
    return interval.map(Interval::low).orElse(Double.NaN);
  }

  private static double high(Optional<Interval> interval) {
    return interval.map(Interval::high).orElse(Double.NaN);
  }
}
