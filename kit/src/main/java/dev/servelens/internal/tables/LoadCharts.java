package dev.servelens.internal.tables;

import dev.servelens.internal.doc.Chart;
import dev.servelens.internal.evidence.Cell;
import dev.servelens.internal.evidence.Field;
import dev.servelens.internal.evidence.Gauge;
import dev.servelens.internal.evidence.Ladder;
import dev.servelens.internal.evidence.Performance;
import dev.servelens.internal.evidence.Ranking;
import dev.servelens.internal.record.Figure;
import dev.servelens.internal.record.Settings;
import dev.servelens.internal.sketch.Sketch;
import dev.servelens.internal.vocabulary.Measure;
import dev.servelens.internal.vocabulary.Message;
import dev.servelens.internal.vocabulary.Metric;
import dev.servelens.internal.vocabulary.Setting;
import dev.servelens.internal.vocabulary.Stat;
import dev.servelens.internal.vocabulary.Tone;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Charts of a measure against the load, or by configuration where each had one load. */
final class LoadCharts {
  private static final int MOST_FACETS = 6;
  private static final int MOST_LINES = 24;
  private static final int MOST_BARS = 20;

  private LoadCharts() {}

  /** A chart for each load setting that some configuration was swept over. */
  static List<Chart> againstLoad(List<Field> fields, Gauge gauge) {
    List<Chart> charts = new ArrayList<>();
    for (String load : Ladder.LOADS) {
      Sketch sketch =
          new Sketch(
              Message.of("load.chart")
                  .with("measure", gauge.label())
                  .with("load", Setting.label(load)),
              Ladder.axis(load));
      int panels = 0;
      for (Field field : fields) {
        List<Chart.Series> lines =
            Ladder.lines(
                Ladder.along(load, field.cells()).stream().limit(MOST_LINES).toList(), gauge);
        if (!lines.isEmpty() && panels++ < MOST_FACETS) {
          Settings title = field.among(fields);
          sketch
              .panel(
                  title.isEmpty() ? null : Message.verbatim(title.toString()),
                  Ladder.upward(gauge.label(), gauge.measure().metric().unit(), lines))
              .draw(lines);
        }
      }
      if (!sketch.isEmpty()) {
        charts.add(sketch.chart());
      }
    }
    return charts;
  }

  /** Each configuration's best, where there are several. */
  static Optional<Chart> peaks(Ranking ranking) {
    Gauge gauge = ranking.gauge();
    List<Chart.Bar> bars =
        ranking.leaders().stream()
            .limit(MOST_BARS)
            .map(best -> Ladder.bar(Message.verbatim(best.config()), best, gauge))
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
}
