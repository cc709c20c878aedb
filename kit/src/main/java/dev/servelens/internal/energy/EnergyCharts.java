package dev.servelens.internal.energy;

import dev.servelens.internal.doc.Chart;
import dev.servelens.internal.evidence.Cell;
import dev.servelens.internal.evidence.Gauge;
import dev.servelens.internal.evidence.Ranking;
import dev.servelens.internal.study.gpu.LoadWindow;
import dev.servelens.internal.study.gpu.Series;
import dev.servelens.internal.vocabulary.Measure;
import dev.servelens.internal.vocabulary.Message;
import dev.servelens.internal.vocabulary.Metric;
import dev.servelens.internal.vocabulary.Setting;
import dev.servelens.internal.vocabulary.Tone;
import dev.servelens.internal.vocabulary.Unit;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;

/** Energy and cost against the load, and power against time. */
final class EnergyCharts {
  private static final int MOST_BARS = 20;
  private static final int MOST_DEVICES = 8;
  private static final int BUCKETS = 400;

  private EnergyCharts() {}

  /** A line per configuration where the load varies, and otherwise a bar. */
  static Optional<Chart> of(List<Cell> all, Message title, Chart.Axis axis, Gauge figure) {
    List<Cell> cells = all.stream().filter(each -> figure.read(each).isPresent()).toList();
    ToDoubleFunction<Cell> value = each -> figure.read(each).orElseThrow().value();
    if (cells.size() < 2) {
      return Optional.empty();
    }
    for (String load : List.of(Setting.CONCURRENCY, Setting.REQUEST_RATE)) {
      double[] loads = cells.stream().mapToDouble(each -> loadOf(each, load)).toArray();
      boolean unique =
          cells.stream().map(each -> List.of(each.config(), loadOf(each, load))).distinct().count()
              == cells.size();
      if (unique
          && Arrays.stream(loads).allMatch(x -> x > 0 && Double.isFinite(x))
          && Arrays.stream(loads).distinct().count() > 1) {
        return Optional.of(lines(cells, load, title, axis, value));
      }
    }
    List<Chart.Bar> bars =
        Ranking.order(cells, figure).stream()
            .limit(MOST_BARS)
            .map(
                each ->
                    new Chart.Bar(
                        EnergyReport.nameOf(each),
                        value.applyAsDouble(each),
                        Double.NaN,
                        Double.NaN,
                        Tone.NEUTRAL))
            .toList();
    return Optional.of(new Chart.Bars(title, axis, 0, bars));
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
    List<Chart.Series> lines =
        devices.stream()
            .limit(MOST_DEVICES)
            .map(
                series ->
                    new Chart.Series(
                        Message.of("energy.chart.gpu").with("device", series.device()),
                        Chart.Style.LINE,
                        dots(series.powered(), from, to)))
            .toList();
    String file = devices.get(0).reading(0).origin().file();
    Message title =
        Message.of("energy.chart.power")
            .with(
                "file",
                file.substring(Math.max(file.lastIndexOf('/'), file.lastIndexOf('\\')) + 1));
    return Optional.of(
        new Chart.Plot(
            title,
            new Chart.Axis(Message.of("chart.time"), Unit.NONE, Chart.Scale.TIME),
            List.of(new Chart.Facet(null, Chart.Axis.of(Measure.of(Metric.GPU_POWER_W)), lines))));
  }

  /** Each stretch of a long series keeps its lowest and its highest reading. */
  private static List<Chart.Dot> dots(Series series, long from, long to) {
    int first = Math.max(0, series.atOrBefore(from));
    int end = Math.min(series.size(), series.atOrAfter(to) + 1);
    int step = (end - first) / BUCKETS + 1;
    Comparator<Integer> byPower = Comparator.comparingDouble(i -> series.reading(i).powerW());
    Set<Integer> kept = new TreeSet<>();
    for (int at = first; at < end; at += step) {
      List<Integer> stretch = IntStream.range(at, Math.min(end, at + step)).boxed().toList();
      kept.add(Collections.min(stretch, byPower));
      kept.add(Collections.max(stretch, byPower));
    }
    return kept.stream()
        .map(i -> Chart.Dot.at((double) series.time(i), series.reading(i).powerW()))
        .toList();
  }

  private static Chart lines(
      List<Cell> cells, String load, Message title, Chart.Axis axis, ToDoubleFunction<Cell> value) {
    Map<String, List<Chart.Dot>> byConfig = new LinkedHashMap<>();
    cells.forEach(
        each ->
            byConfig
                .computeIfAbsent(each.config(), absent -> new ArrayList<>())
                .add(Chart.Dot.at(loadOf(each, load), value.applyAsDouble(each))));
    List<Chart.Series> series = new ArrayList<>();
    byConfig.forEach(
        (config, dots) ->
            series.add(
                new Chart.Series(
                    Message.verbatim(config),
                    Chart.Style.LINE_AND_POINTS,
                    dots.stream().sorted(Comparator.comparingDouble(Chart.Dot::x)).toList())));
    return new Chart.Plot(
        title,
        new Chart.Axis(Setting.label(load), Unit.NONE, Chart.Scale.LOG2),
        List.of(new Chart.Facet(null, axis, series)));
  }

  private static double loadOf(Cell each, String load) {
    return each.settings().number(load).orElse(Double.NaN);
  }
}
