package dev.servelens.internal.energy;

import dev.servelens.internal.doc.Chart;
import dev.servelens.internal.evidence.Cell;
import dev.servelens.internal.evidence.Gauge;
import dev.servelens.internal.evidence.Ladder;
import dev.servelens.internal.evidence.Ranking;
import dev.servelens.internal.sketch.Sketch;
import dev.servelens.internal.study.gpu.LoadWindow;
import dev.servelens.internal.study.gpu.Series;
import dev.servelens.internal.vocabulary.Measure;
import dev.servelens.internal.vocabulary.Message;
import dev.servelens.internal.vocabulary.Metric;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/** Energy and cost against the load, and power against time. */
final class EnergyCharts {
  private static final int MOST_BARS = 20;
  private static final int MOST_DEVICES = 8;

  private EnergyCharts() {}

  /** A line per configuration where the load varies, and otherwise a bar. */
  static Optional<Chart> of(List<Cell> all, Message title, Message label, Gauge figure) {
    List<Cell> cells = all.stream().filter(cell -> figure.read(cell).isPresent()).toList();
    Chart.Axis axis = new Chart.Axis(label, figure.measure().metric().unit());
    List<Ladder> ladders = Ladder.among(cells);
    if (!ladders.isEmpty()) {
      return Optional.of(
          Sketch.of(title, Ladder.axis(ladders.get(0).axis()), axis)
              .draw(Ladder.lines(ladders, figure))
              .chart());
    }
    List<Chart.Bar> bars =
        Ranking.order(cells, figure).stream()
            .limit(MOST_BARS)
            .map(cell -> Ladder.bar(EnergyReport.nameOf(cell), cell, figure))
            .toList();
    return bars.size() < 2 ? Optional.empty() : Optional.of(new Chart.Bars(title, axis, 0, bars));
  }

  /** The recording that serves the first of the windows, from the first it serves to the last. */
  static Optional<Chart> power(List<RunEnergy> windows) {
    List<RunEnergy> sampled = windows.stream().filter(each -> !each.devices().isEmpty()).toList();
    if (sampled.isEmpty()) {
      return Optional.empty();
    }
    List<Series> devices = sampled.get(0).metered().devices();
    List<LoadWindow> served =
        sampled.stream()
            .filter(each -> each.metered().devices().contains(devices.get(0)))
            .map(each -> Objects.requireNonNull(each.metered().window()))
            .toList();
    long from = served.stream().mapToLong(LoadWindow::start).min().orElseThrow();
    long to = served.stream().mapToLong(LoadWindow::end).max().orElseThrow();
    String file = devices.get(0).reading(0).origin().file();
    Message title =
        Message.of("energy.chart.power")
            .with(
                "file",
                file.substring(Math.max(file.lastIndexOf('/'), file.lastIndexOf('\\')) + 1));
    Sketch sketch =
        Sketch.of(title, Chart.Axis.TIME, Chart.Axis.of(Measure.of(Metric.GPU_POWER_W)));
    for (Series device : devices.subList(0, Math.min(devices.size(), MOST_DEVICES))) {
      Series series = device.powered();
      sketch.samples(
          Message.of("energy.chart.gpu").with("device", device.device()),
          Math.max(0, series.atOrBefore(from)),
          Math.min(series.size(), series.atOrAfter(to) + 1),
          i -> (double) series.time(i),
          i -> series.reading(i).powerW());
    }
    return Optional.of(sketch.chart());
  }
}
