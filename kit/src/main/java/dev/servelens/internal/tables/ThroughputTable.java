package dev.servelens.internal.tables;

import dev.servelens.internal.doc.Column;
import dev.servelens.internal.doc.Rows;
import dev.servelens.internal.evidence.Cell;
import dev.servelens.internal.evidence.Columns;
import dev.servelens.internal.evidence.Curve;
import dev.servelens.internal.evidence.Evidence;
import dev.servelens.internal.evidence.Field;
import dev.servelens.internal.evidence.Gauge;
import dev.servelens.internal.evidence.Ladder;
import dev.servelens.internal.evidence.Performance;
import dev.servelens.internal.evidence.Score;
import dev.servelens.internal.record.BenchRun;
import dev.servelens.internal.record.Quantity;
import dev.servelens.internal.study.Dataset;
import dev.servelens.internal.study.Derived;
import dev.servelens.internal.vocabulary.Message;
import dev.servelens.internal.vocabulary.Metric;
import dev.servelens.internal.vocabulary.Setting;
import dev.servelens.internal.vocabulary.Unit;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** The {@code throughput} table: each configuration's best rates, and the load of each. */
public final class ThroughputTable {
  private record Row(Field field, Curve curve) {
    Optional<Quantity> peak(Metric metric) {
      return curve.peak(Gauge.of(metric));
    }

    Optional<Cell> fastest() {
      return curve.best(Field.speedOf(curve.cells()));
    }

    BenchRun.Status status() {
      return curve.cells().stream().map(Cell::status).min(Comparator.naturalOrder()).orElseThrow();
    }
  }

  private ThroughputTable() {}

  /** The main field first, and in each the fastest first. */
  public static Rows of(Dataset data) {
    List<Row> items =
        Evidence.of(data).fields().stream()
            .flatMap(field -> field.curves().stream().map(curve -> new Row(field, curve)))
            .toList();
    Rows.Builder<Row> rows =
        Rows.of("throughput", Message.of("load.title.throughput"), items)
            .add(Columns.CONFIG, row -> row.curve.config())
            .add(Columns.TOOL, row -> row.curve.first().tool());
    Columns.addSettingsBehindName(rows, row -> row.curve.settings());
    boolean allHaveOutput = items.stream().allMatch(row -> row.peak(Metric.OUTPUT_TPS).isPresent());
    addPeak(rows, Metric.OUTPUT_TPS, true);
    rows.add(
        Column.text("place", "evidence.place"),
        row -> row.field.ranking().flatMap(ranking -> ranking.place(row.curve.config())));
    addPeak(rows, Metric.INPUT_TPS, false);
    addPeak(rows, Metric.TOTAL_TPS, false);
    boolean severalGpus = items.stream().anyMatch(row -> Derived.gpus(row.curve.settings()) > 1);
    rows.add(
            Column.number("output_tps_per_gpu", "load.per_gpu", Unit.TOKENS_PER_S)
                .asMedian()
                .asDetail(!severalGpus),
            row -> row.peak(Derived.OUTPUT_TPS_PER_GPU))
        .add(
            Column.metric(Metric.USER_OUTPUT_TPS).asMedian().asDetail(allHaveOutput),
            row -> row.peak(Metric.USER_OUTPUT_TPS))
        .add(
            Column.metric(Metric.REQUESTS_PER_S).asMedian().asDetail(allHaveOutput),
            row -> row.peak(Metric.REQUESTS_PER_S))
        .add(
            Column.metric(Metric.CACHE_HIT_RATE).asMedian(),
            row -> row.fastest().flatMap(cell -> cell.median(Metric.CACHE_HIT_RATE)))
        .add(Column.metric(Metric.SCORE).asMedian(), row -> row.peak(Metric.SCORE));
    List<Score> scores = Score.all(data.wishes());
    scores.forEach(score -> addScore(rows, score, false));
    if (scores.isEmpty()) {
      Score.shipped().forEach(score -> addScore(rows, score, true));
    }
    Columns.addSetAside(
        rows,
        row -> row.fastest().stream().flatMap(cell -> cell.setAside(row.field.speed()).stream()));
    return rows.add(
            Columns.STATUS.asDetail(
                items.stream().allMatch(row -> row.status() == BenchRun.Status.OK)),
            Row::status)
        .add(Columns.DEFINITION.asDetail(), row -> row.curve.first().definition(Performance.OUTPUT))
        .add(Columns.RUNS, row -> Columns.ids(row.curve.runs()))
        .build();
  }

  private static void addPeak(Rows.Builder<Row> rows, Metric metric, boolean showLoad) {
    rows.add(
        Column.of(
                metric.name(),
                Message.of("load.best").with("metric", metric),
                Column.Type.NUMBER,
                metric.unit())
            .asMedian(),
        row -> row.peak(metric));
    for (String load : Ladder.LOADS) {
      Message label =
          Message.of(showLoad ? "load.at" : "load.at_best")
              .with("load", Setting.label(load))
              .with("metric", metric);
      boolean stated =
          rows.items().stream()
              .flatMap(row -> row.curve.cells().stream())
              .anyMatch(cell -> Performance.shownLoad(cell.settings()).has(load));
      rows.add(
          Column.of(metric.name() + "_" + load, label, Column.Type.SETTING, Unit.NONE)
              .asDetail(!showLoad || !stated),
          row -> row.curve.best(Gauge.of(metric)).map(cell -> cell.settings().value(load)));
    }
  }

  /** A score at the load where it is highest, beside its terms there, which a workbook weighs. */
  private static void addScore(Rows.Builder<Row> rows, Score score, boolean detail) {
    String name = "score:" + score.name();
    List<Column.Formula.Term> terms = new ArrayList<>();
    for (Score.Term term : score.terms()) {
      String column = name + ":" + term.measure().column();
      Message label =
          Message.of("load.score_term")
              .with("name", score.name())
              .with("term", term.gauge().label());
      terms.add(new Column.Formula.Term(column, term.weight()));
      rows.add(
          Column.of(column, label, Column.Type.NUMBER, term.measure().metric().unit())
              .medianOf(term.measure().column())
              .asDetail(),
          row -> row.curve.best(score).flatMap(term.gauge()::read));
    }
    rows.add(
        Column.of(
                name,
                Message.of("load.score").with("name", score.name()),
                Column.Type.NUMBER,
                Unit.NONE)
            .asDetail(detail)
            .computedAs(new Column.Formula.WeightedSum(terms)),
        row -> row.curve.peak(score));
  }
}
