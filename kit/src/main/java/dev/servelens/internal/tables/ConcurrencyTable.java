package dev.servelens.internal.tables;

import dev.servelens.internal.doc.Column;
import dev.servelens.internal.doc.Rows;
import dev.servelens.internal.evidence.Columns;
import dev.servelens.internal.evidence.Derived;
import dev.servelens.internal.evidence.Interval;
import dev.servelens.internal.evidence.Performance;
import dev.servelens.internal.record.Figure;
import dev.servelens.internal.record.Quantity;
import dev.servelens.internal.record.Run;
import dev.servelens.internal.study.Dataset;
import dev.servelens.internal.study.Point;
import dev.servelens.internal.vocabulary.Measure;
import dev.servelens.internal.vocabulary.Message;
import dev.servelens.internal.vocabulary.Metric;
import dev.servelens.internal.vocabulary.Setting;
import dev.servelens.internal.vocabulary.Unit;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;

/** The {@code concurrency} table: a configuration at one load, each figure a median of repeats. */
public final class ConcurrencyTable {
  /** Always there; other latency columns appear where a run has them. */
  private static final List<String> STANDARD =
      List.of(
          "user_output_tps",
          "input_tps",
          "total_tps",
          "requests_per_s",
          "ttft_ms",
          "ttft_ms_p50",
          "ttft_ms_p90",
          "ttft_ms_p99",
          "tpot_ms",
          "tpot_ms_p99",
          "itl_ms",
          "itl_ms_p99",
          "e2e_ms",
          "e2e_ms_p99",
          "success_rate",
          "cache_hit_rate");

  /** People see the first of each list that any point has. */
  private static final List<List<String>> SHOWN =
      List.of(
          List.of("user_output_tps"),
          List.of("ttft_ms_p50", "ttft_ms"),
          List.of("ttft_ms_p99", "ttft_ms_p95", "ttft_ms_p90"),
          List.of("itl_ms_p99", "tpot_ms_p99", "itl_ms_p90", "e2e_ms_p99", "e2e_ms_p90", "e2e_ms"),
          List.of("score"));

  private record Row(Point point, Optional<Point> lowest) {
    Optional<Quantity> lowestOutput() {
      return lowest.flatMap(base -> Derived.median(base, Curve.OUTPUT));
    }

    double scaling() {
      return point.load().isEmpty()
          ? Double.NaN
          : ratio(
              Derived.median(point, Curve.OUTPUT).map(Quantity::value).orElse(Double.NaN),
              lowestOutput().map(Quantity::value).orElse(Double.NaN));
    }

    /**
     * Scaling over the rise in concurrency: 1 when each further request costs the others nothing.
     */
    double efficiency() {
      double base = lowest.map(ConcurrencyTable::concurrency).orElse(Double.NaN);
      return ratio(scaling(), ratio(concurrency(point), base));
    }
  }

  private ConcurrencyTable() {}

  public static Rows of(Dataset data) {
    return of(Curve.all(data));
  }

  static Rows of(List<Curve> curves) {
    List<Row> items = new ArrayList<>();
    for (Curve curve : curves) {
      Optional<Point> lowest = curve.lowest();
      curve.points().forEach(point -> items.add(new Row(point, lowest)));
    }
    List<Point> points = items.stream().map(Row::point).toList();
    boolean allClean = points.stream().allMatch(point -> point.status() == Run.Status.OK);
    Rows.Builder<Row> rows =
        Rows.of("concurrency", Message.of("load.title.concurrency"), items)
            .add(Columns.CONFIG, row -> row.point().config())
            .add(Columns.TOOL, row -> row.point().tool());
    Columns.addSettingsBehindName(rows, row -> row.point().settings());
    rows.add(Column.integer("repeats", "load.repeats"), row -> Derived.counted(row.point()).size())
        .add(Columns.STATUS.asDetail(allClean), row -> row.point().status())
        .add(Column.measure(Curve.OUTPUT), row -> Derived.median(row.point(), Curve.OUTPUT))
        .add(
            Column.number("output_tps_low", "load.low", Unit.TOKENS_PER_S),
            row -> Curve.interval(row.point(), Curve.OUTPUT).map(Interval::low))
        .add(
            Column.number("output_tps_high", "load.high", Unit.TOKENS_PER_S),
            row -> Curve.interval(row.point(), Curve.OUTPUT).map(Interval::high))
        .add(
            Column.number("scaling", "load.scaling", Unit.TIMES)
                .asDetail(curves.stream().allMatch(curve -> curve.points().size() == 1))
                .computedAs(new Column.Formula.Ratio("output_tps", "lowest_load_output_tps", 0)),
            Row::scaling);
    addMeasures(rows, points);
    return rows.add(
            Column.number("scaling_efficiency", "load.efficiency", Unit.SHARE).asDetail(),
            Row::efficiency)
        .add(
            Column.number("lowest_load_output_tps", "load.lowest", Unit.TOKENS_PER_S).asDetail(),
            Row::lowestOutput)
        .add(Columns.DEFINITION.asDetail(), row -> Curve.definitionOf(row.point()))
        .add(Columns.RUNS, row -> Columns.ids(row.point().runs()))
        .build();
  }

  private static void addMeasures(Rows.Builder<Row> rows, List<Point> points) {
    Set<Measure> measures = new TreeSet<>();
    STANDARD.forEach(name -> measures.add(Measure.parse(name).orElseThrow()));
    points.stream()
        .flatMap(point -> point.runs().stream())
        .flatMap(run -> run.figures().stream())
        .filter(
            figure ->
                Performance.LATENCIES.contains(figure.metric())
                    || figure.metric().equals(Metric.SCORE))
        .map(Figure::measure)
        .distinct()
        .forEach(measures::add);
    Set<Measure> shown = new HashSet<>();
    SHOWN.forEach(choices -> firstMeasured(choices, points).ifPresent(shown::add));
    // Where output throughput is missing, the rates that were measured stand in for it.
    points.stream().flatMap(point -> Performance.leading(point).stream()).forEach(shown::add);
    if (points.stream()
        .anyMatch(
            point ->
                Curve.definitionOf(point).equals(Figure.PHASE_ONLY)
                    || !point.figures(Measure.of(Metric.INPUT_TPS)).isEmpty())) {
      shown.add(Measure.of(Metric.INPUT_TPS));
    }
    for (Measure measure : measures) {
      rows.add(
          Column.measure(measure).asDetail(!shown.contains(measure)),
          row -> Derived.median(row.point(), measure));
    }
  }

  /** The first of these columns that any of the points has. */
  static Optional<Measure> firstMeasured(List<String> columns, List<Point> points) {
    return columns.stream()
        .map(name -> Measure.parse(name).orElseThrow())
        .filter(
            measure ->
                points.stream().anyMatch(point -> Derived.median(point, measure).isPresent()))
        .findFirst();
  }

  private static double concurrency(Point point) {
    return point.settings().number(Setting.CONCURRENCY).orElse(Double.NaN);
  }

  private static double ratio(double a, double b) {
    return Double.isFinite(a / b) ? a / b : Double.NaN;
  }
}
