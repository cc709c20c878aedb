package dev.servelens.internal.tables;

import dev.servelens.internal.doc.Chart;
import dev.servelens.internal.evidence.Cell;
import dev.servelens.internal.evidence.Curve;
import dev.servelens.internal.evidence.Field;
import dev.servelens.internal.evidence.Gauge;
import dev.servelens.internal.evidence.Interval;
import dev.servelens.internal.evidence.Performance;
import dev.servelens.internal.evidence.Ranking;
import dev.servelens.internal.record.Figure;
import dev.servelens.internal.record.Run;
import dev.servelens.internal.record.Settings;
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
import java.util.stream.Stream;

/** Charts of a measure against the load, or by configuration where each had one load. */
final class LoadCharts {
  private static final int MOST_FACETS = 6;
  private static final int MOST_LINES = 24;
  private static final int MOST_BARS = 20;

  private LoadCharts() {}

  /** A chart for each load setting that some configuration was swept over. */
  static List<Chart> againstLoad(List<Field> fields, Measure measure) {
    List<Chart> charts = new ArrayList<>();
    for (String load : List.of(Setting.CONCURRENCY, Setting.REQUEST_RATE)) {

      List<Chart.Facet> facets = new ArrayList<>();
      for (Field field : fields) {
        List<Chart.Series> lines = lines(field.curves(), load, measure);
        if (!lines.isEmpty() && facets.size() < MOST_FACETS) {
          Settings title = field.among(fields);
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

  /** A line joins cells that differ in this load setting alone. */
  private static List<Chart.Series> lines(List<Curve> field, String load, Measure measure) {
    List<Chart.Series> lines = new ArrayList<>();
    for (Curve curve : field) {
      List<List<Cell>> sweeps =
          Performance.grouped(
                  curve.cells().stream().filter(cell -> x(cell, load) > 0).toList(),
                  cell ->
                      Performance.shownLoad(cell.settings())
                          .only(name -> !name.equals(load))
                          .values())
              .stream()
              .filter(
                  cells -> cells.stream().mapToDouble(cell -> x(cell, load)).distinct().count() > 1)
              .toList();
      for (List<Cell> sweep : sweeps) {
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
      Message name, List<Cell> sweep, String load, Measure measure) {
    List<Chart.Dot> clean = new ArrayList<>();
    List<Chart.Dot> failed = new ArrayList<>();
    for (Cell cell : sweep) {
      double y = cell.value(measure);
      Optional<Interval> interval = cell.interval(measure);
      if (cell.status() != Run.Status.OK) {
        failed.add(Chart.Dot.at(x(cell, load), y));
      } else if (!Double.isNaN(y)) {
        clean.add(new Chart.Dot(x(cell, load), y, low(interval), high(interval)));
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

  static boolean isSwept(Curve curve, Measure measure) {
    return Stream.of(Setting.CONCURRENCY, Setting.REQUEST_RATE)
        .anyMatch(load -> !lines(List.of(curve), load, measure).isEmpty());
  }

  /** Each configuration's best, where there are several. */
  static Optional<Chart> peaks(Ranking ranking) {
    Gauge gauge = ranking.gauge();
    List<Chart.Bar> bars =
        ranking.leaders().stream()
            .limit(MOST_BARS)
            .map(
                best ->
                    new Chart.Bar(
                        Message.verbatim(best.config()),
                        gauge.read(best).orElseThrow().value(),
                        low(best.interval(gauge)),
                        high(best.interval(gauge)),
                        Tone.NEUTRAL))
            .toList();
    Message title =
        Message.of(ranking.leaders().size() > MOST_BARS ? "load.chart.top" : "load.chart.peaks")
            .with("measure", gauge.measure())
            .with("count", bars.size());
    return bars.size() < 2
        ? Optional.empty()
        : Optional.of(new Chart.Bars(title, Chart.Axis.of(gauge.measure()), 0, bars));
  }

  /** One cell's latency percentiles, for a study that has nothing to set side by side. */
  static Optional<Chart> spread(Cell cell) {
    for (Metric metric : Performance.LATENCIES) {
      List<Chart.Bar> bars = new ArrayList<>();
      cell.runs().stream()
          .flatMap(run -> run.figures().stream())
          .filter(figure -> figure.metric().equals(metric) && !figure.stat().equals(Stat.STD))
          .map(Figure::measure)
          .distinct()
          .sorted()
          .forEach(
              measure ->
                  cell.median(measure)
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

  private static double x(Cell cell, String load) {
    return Performance.shownLoad(cell.settings()).number(load).orElse(Double.NaN);
  }

  private static double low(Optional<Interval> interval) {
    return interval.map(Interval::low).orElse(Double.NaN);
  }

  private static double high(Optional<Interval> interval) {
    return interval.map(Interval::high).orElse(Double.NaN);
  }
}
