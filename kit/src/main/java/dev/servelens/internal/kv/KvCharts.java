package dev.servelens.internal.kv;

import dev.servelens.internal.doc.Chart;
import dev.servelens.internal.record.Figure;
import dev.servelens.internal.record.Settings;
import dev.servelens.internal.sketch.Sketch;
import dev.servelens.internal.vocabulary.Measure;
import dev.servelens.internal.vocabulary.Message;
import dev.servelens.internal.vocabulary.Metric;
import dev.servelens.internal.vocabulary.Setting;
import dev.servelens.internal.vocabulary.Tone;
import dev.servelens.internal.vocabulary.Unit;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** Charts of capacity: against each setting that moves it, or else by configuration. */
final class KvCharts {
  private static final int MOST_LINES = 6;
  private static final int MOST_BARS = 16;
  private static final Chart.Axis CAPACITY = Chart.Axis.of(Measure.of(Metric.KV_CAPACITY_TOKENS));

  private KvCharts() {}

  static List<Chart> of(List<Pool> pools, List<CapacityTrend> trends) {
    List<Chart> charts = new ArrayList<>();
    for (String axis : CapacityTrend.AXES) {
      List<CapacityTrend> along =
          trends.stream().filter(trend -> trend.setting().equals(axis)).toList();
      if (!along.stream().allMatch(CapacityTrend::isFlat)) {
        charts.add(lines(axis, along));
      }
    }
    if (charts.isEmpty()) {
      bars(pools, Metric.KV_CAPACITY_TOKENS)
          .or(() -> bars(pools, Metric.KV_CACHE_GIB))
          .ifPresent(charts::add);
    }
    return charts;
  }

  private static Chart lines(String axis, List<CapacityTrend> trends) {
    List<CapacityTrend> shown =
        trends.stream()
            .sorted(Comparator.comparingInt(trend -> -trend.pools().size()))
            .limit(MOST_LINES)
            .toList();
    List<String> varying = Settings.varying(shown.stream().map(CapacityTrend::held).toList());
    boolean doubling = axis.equals(Setting.MAX_NUM_BATCHED_TOKENS);
    Sketch sketch =
        new Sketch(
            Message.of("kv.chart.against").with("setting", Setting.label(axis)),
            new Chart.Axis(
                Setting.label(axis), Unit.NONE, doubling ? Chart.Scale.LOG2 : Chart.Scale.LINEAR));
    // Counts that mean different things never share an axis.
    int rules =
        (int)
            shown.stream()
                .map(trend -> Optional.ofNullable(trend.first().rule()))
                .distinct()
                .count();
    for (CapacityTrend trend : shown) {
      Settings own = trend.held().only(varying::contains);
      sketch
          .panel(null, axisFor(Optional.ofNullable(trend.first().rule()), rules))
          .line(
              own.isEmpty() ? CAPACITY.label() : Message.verbatim(own.toString()),
              trend.pools().stream().map(pool -> dot(trend, pool)).toList());
    }
    return sketch.chart();
  }

  private static Chart.Axis axisFor(Optional<CountRule> rule, int rules) {
    return rules == 1 || rule.isEmpty()
        ? CAPACITY
        : new Chart.Axis(rule.get().label(), Unit.TOKENS);
  }

  private static Chart.Dot dot(CapacityTrend trend, Pool pool) {
    List<Figure> all = pool.capacities();
    return all.size() < 2
        ? Chart.Dot.at(trend.valueAt(pool), pool.tokens())
        : new Chart.Dot(
            trend.valueAt(pool),
            pool.tokens(),
            all.get(0).value(),
            all.get(all.size() - 1).value());
  }

  /** Empty when the bars would all be equal, or would set different meanings side by side. */
  private static Optional<Chart> bars(List<Pool> pools, Metric metric) {
    List<Chart.Bar> bars = new ArrayList<>();
    for (Pool pool : pools) {
      Tone tone = pool.failure().isPresent() ? Tone.BAD : Tone.NEUTRAL;
      Message name = Message.verbatim(pool.config());
      pool.figure(metric)
          .map(figure -> new Chart.Bar(name, figure.value(), Double.NaN, Double.NaN, tone))
          .ifPresent(bars::add);
    }
    boolean mixed = metric.equals(Metric.KV_CAPACITY_TOKENS) && !Pools.findings(pools).isEmpty();
    if (mixed || bars.stream().map(Chart.Bar::value).distinct().count() < 2) {
      return Optional.empty();
    }
    bars.sort(Comparator.comparingDouble(bar -> -bar.value()));
    Message title =
        Message.of(bars.size() > MOST_BARS ? "kv.chart.largest" : "kv.chart.by_config")
            .with("metric", metric)
            .with("count", MOST_BARS);
    return Optional.of(
        new Chart.Bars(
            title, Chart.Axis.of(Measure.of(metric)), 0, bars.stream().limit(MOST_BARS).toList()));
  }
}
