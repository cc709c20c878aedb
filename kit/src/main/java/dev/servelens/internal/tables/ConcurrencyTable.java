package dev.servelens.internal.tables;

import dev.servelens.internal.doc.Column;
import dev.servelens.internal.doc.Rows;
import dev.servelens.internal.evidence.Cell;
import dev.servelens.internal.evidence.Columns;
import dev.servelens.internal.evidence.Curve;
import dev.servelens.internal.evidence.Evidence;
import dev.servelens.internal.evidence.Field;
import dev.servelens.internal.evidence.Interval;
import dev.servelens.internal.evidence.Performance;
import dev.servelens.internal.record.BenchRun;
import dev.servelens.internal.record.Figure;
import dev.servelens.internal.record.Quantity;
import dev.servelens.internal.study.Dataset;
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

  /** People see the first of each list that any cell has. */
  private static final List<List<String>> SHOWN =
      List.of(
          List.of("user_output_tps"),
          List.of("ttft_ms_p50", "ttft_ms"),
          List.of("ttft_ms_p99", "ttft_ms_p95", "ttft_ms_p90"),
          List.of("itl_ms_p99", "tpot_ms_p99", "itl_ms_p90", "e2e_ms_p99", "e2e_ms_p90", "e2e_ms"),
          List.of("score"));

  private record Row(Cell cell, Optional<Cell> lowest) {
    Optional<Quantity> lowestOutput() {
      return lowest.flatMap(base -> base.median(Performance.OUTPUT));
    }

    double scaling() {
      return cell.load().isEmpty()
          ? Double.NaN
          : ratio(
              cell.value(Performance.OUTPUT),
              lowestOutput().map(Quantity::value).orElse(Double.NaN));
    }

    /**
     * Scaling over the rise in concurrency: 1 when each further request costs the others nothing.
     */
    double efficiency() {
      double base = lowest.map(ConcurrencyTable::concurrency).orElse(Double.NaN);
      return ratio(scaling(), ratio(concurrency(cell), base));
    }
  }

  private ConcurrencyTable() {}

  public static Rows of(Dataset data) {
    List<Curve> curves = Evidence.of(data).curves();
    List<Row> items = new ArrayList<>();
    for (Curve curve : curves) {
      Optional<Cell> lowest = curve.lowest();
      curve.cells().forEach(cell -> items.add(new Row(cell, lowest)));
    }
    List<Cell> cells = items.stream().map(Row::cell).toList();
    boolean allClean = cells.stream().allMatch(cell -> cell.status() == BenchRun.Status.OK);
    Rows.Builder<Row> rows =
        Rows.of("concurrency", Message.of("load.title.concurrency"), items)
            .add(Columns.CONFIG, row -> row.cell().config())
            .add(Columns.TOOL, row -> row.cell().tool());
    Columns.addSettingsBehindName(rows, row -> row.cell().settings());
    rows.add(Column.integer("repeats", "load.repeats"), row -> row.cell().repeats().size())
        .add(Columns.STATUS.asDetail(allClean), row -> row.cell().status())
        .add(
            Column.measure(Performance.OUTPUT).asMedian(),
            row -> row.cell().median(Performance.OUTPUT))
        .add(
            Column.number("output_tps_low", "load.low", Unit.TOKENS_PER_S),
            row -> row.cell().interval(Performance.OUTPUT).map(Interval::low))
        .add(
            Column.number("output_tps_high", "load.high", Unit.TOKENS_PER_S),
            row -> row.cell().interval(Performance.OUTPUT).map(Interval::high))
        .add(
            Column.number("scaling", "load.scaling", Unit.TIMES)
                .asDetail(curves.stream().allMatch(curve -> curve.cells().size() == 1))
                .computedAs(new Column.Formula.Ratio("output_tps", "lowest_load_output_tps", 0)),
            Row::scaling);
    addMeasures(rows, cells);
    for (Metric own : data.wishes().metrics()) {
      rows.addUnlessTaken(Column.metric(own).asMedian(), row -> row.cell().median(own));
    }
    Columns.addSetAside(
        rows, row -> row.cell().setAside(Field.speedOf(List.of(row.cell()))).stream());
    return rows.add(
            Column.number("scaling_efficiency", "load.efficiency", Unit.SHARE).asDetail(),
            Row::efficiency)
        .add(
            Column.number("lowest_load_output_tps", "load.lowest", Unit.TOKENS_PER_S)
                .asDetail()
                .computedAs(new Column.Formula.MedianOfRuns("output_tps", "")),
            Row::lowestOutput)
        .add(Columns.DEFINITION.asDetail(), row -> row.cell().definition(Performance.OUTPUT))
        .add(Columns.RUNS, row -> row.cell().ids())
        .build();
  }

  private static void addMeasures(Rows.Builder<Row> rows, List<Cell> cells) {
    Set<Measure> measures = new TreeSet<>();
    STANDARD.forEach(name -> measures.add(Measure.parse(name).orElseThrow()));
    cells.stream()
        .flatMap(cell -> cell.runs().stream())
        .flatMap(run -> run.figures().stream())
        .filter(
            figure ->
                Performance.LATENCIES.contains(figure.metric())
                    || figure.metric().equals(Metric.SCORE))
        .map(Figure::measure)
        .distinct()
        .forEach(measures::add);
    Set<Measure> shown = new HashSet<>();
    SHOWN.forEach(choices -> firstMeasured(choices, cells).ifPresent(shown::add));
    // Where output throughput is missing, the rates that were measured stand in for it.
    cells.stream().flatMap(cell -> cell.leading().stream()).forEach(shown::add);
    if (cells.stream()
        .anyMatch(
            cell ->
                cell.definition(Performance.OUTPUT).equals(Figure.PHASE_ONLY)
                    || !cell.figures(Measure.of(Metric.INPUT_TPS)).isEmpty())) {
      shown.add(Measure.of(Metric.INPUT_TPS));
    }
    for (Measure measure : measures) {
      rows.add(
          Column.measure(measure).asMedian().asDetail(!shown.contains(measure)),
          row -> row.cell().median(measure));
    }
  }

  /** The first of these columns that any of the cells has. */
  static Optional<Measure> firstMeasured(List<String> columns, List<Cell> cells) {
    return columns.stream()
        .map(name -> Measure.parse(name).orElseThrow())
        .filter(measure -> cells.stream().anyMatch(cell -> cell.median(measure).isPresent()))
        .findFirst();
  }

  private static double concurrency(Cell cell) {
    return cell.settings().number(Setting.CONCURRENCY).orElse(Double.NaN);
  }

  private static double ratio(double a, double b) {
    return Double.isFinite(a / b) ? a / b : Double.NaN;
  }
}
