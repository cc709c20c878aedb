package dev.servelens.internal.tables;

import dev.servelens.internal.doc.Column;
import dev.servelens.internal.doc.Rows;
import dev.servelens.internal.evidence.Columns;
import dev.servelens.internal.evidence.Derived;
import dev.servelens.internal.evidence.Performance;
import dev.servelens.internal.evidence.Score;
import dev.servelens.internal.record.Quantity;
import dev.servelens.internal.record.Run;
import dev.servelens.internal.record.Stated;
import dev.servelens.internal.study.Dataset;
import dev.servelens.internal.study.Point;
import dev.servelens.internal.study.Wishes;
import dev.servelens.internal.vocabulary.Measure;
import dev.servelens.internal.vocabulary.Message;
import dev.servelens.internal.vocabulary.Metric;
import dev.servelens.internal.vocabulary.Setting;
import dev.servelens.internal.vocabulary.Unit;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;

/** The {@code throughput} table: each configuration's best rates, and the load of each. */
public final class ThroughputTable {
  private ThroughputTable() {}

  public static Rows of(Dataset data) {
    return of(Curve.all(data), data.wishes());
  }

  static Rows of(List<Curve> curves, Wishes wishes) {
    Rows.Builder<Curve> rows =
        Rows.of("throughput", Message.of("load.title.throughput"), ranked(curves))
            .add(Columns.CONFIG, Curve::config)
            .add(Columns.TOOL, curve -> curve.first().tool());
    Columns.addSettingsBehindName(rows, Curve::settings);
    boolean allHaveOutput = curves.stream().allMatch(curve -> curve.best(Curve.OUTPUT).isPresent());
    addPeak(rows, Metric.OUTPUT_TPS, true);
    addPeak(rows, Metric.INPUT_TPS, false);
    addPeak(rows, Metric.TOTAL_TPS, false);
    boolean severalGpus = curves.stream().anyMatch(curve -> Derived.gpus(curve.settings()) > 1);
    rows.add(
            Column.number("output_tps_per_gpu", "load.per_gpu", Unit.TOKENS_PER_S)
                .asDetail(!severalGpus),
            curve -> curve.peak(Measure.of(Derived.OUTPUT_TPS_PER_GPU)))
        .add(
            Column.metric(Metric.USER_OUTPUT_TPS).asDetail(allHaveOutput),
            curve -> curve.peak(Measure.of(Metric.USER_OUTPUT_TPS)))
        .add(
            Column.metric(Metric.REQUESTS_PER_S).asDetail(allHaveOutput),
            curve -> curve.peak(Measure.of(Metric.REQUESTS_PER_S)))
        .add(Column.metric(Metric.CACHE_HIT_RATE), ThroughputTable::hitRateAtPeak)
        .add(Column.metric(Metric.SCORE), curve -> curve.peak(Measure.of(Metric.SCORE)));
    List<Score> scores = Score.all(wishes);
    scores.forEach(score -> addScore(rows, score, false));
    if (scores.isEmpty()) {
      addScore(rows, Score.parse(Score.WEIGHTED_TPS, Stated.typed(Score.WEIGHTED_TPS)), true);
    }
    return rows.add(
            Columns.STATUS.asDetail(
                curves.stream().allMatch(curve -> status(curve) == Run.Status.OK)),
            ThroughputTable::status)
        .add(Columns.DEFINITION.asDetail(), curve -> Curve.definitionOf(curve.first()))
        .add(Columns.RUNS, curve -> Columns.ids(curve.runs()))
        .build();
  }

  /** The fastest first within each set that may be ranked; the sets keep their order. */
  static List<Curve> ranked(List<Curve> curves) {
    List<Curve> ranked = new ArrayList<>();
    for (List<Curve> field : Performance.grouped(curves, Curve::field)) {
      Measure measure = leading(field).orElse(Curve.OUTPUT);
      IdentityHashMap<Curve, Double> peaks = new IdentityHashMap<>();
      field.forEach(
          curve -> peaks.put(curve, curve.peak(measure).map(Quantity::value).orElse(0.0)));
      field.stream()
          .sorted(Comparator.comparingDouble(curve -> -peaks.getOrDefault(curve, 0.0)))
          .forEach(ranked::add);
    }
    return ranked;
  }

  /** The rate that speaks for these curves: output throughput wherever any has it. */
  static Optional<Measure> leading(List<Curve> curves) {
    return curves.stream()
        .flatMap(curve -> curve.points().stream())
        .flatMap(point -> Performance.leading(point).stream())
        .min(Comparator.comparingInt(measure -> Performance.THROUGHPUTS.indexOf(measure.metric())));
  }

  private static void addPeak(Rows.Builder<Curve> rows, Metric metric, boolean showLoad) {
    Measure measure = Measure.of(metric);
    rows.add(
        Column.of(
            metric.name(),
            Message.of("load.best").with("metric", metric),
            Column.Type.NUMBER,
            metric.unit()),
        curve -> curve.peak(measure));
    for (String load : List.of(Setting.CONCURRENCY, Setting.REQUEST_RATE)) {
      Message label =
          Message.of(showLoad ? "load.at" : "load.at_best")
              .with("load", Setting.label(load))
              .with("metric", metric);
      boolean stated =
          rows.items().stream()
              .flatMap(curve -> curve.points().stream())
              .anyMatch(point -> Performance.shownLoad(point.settings()).has(load));
      rows.add(
          Column.of(metric.name() + "_" + load, label, Column.Type.SETTING, Unit.NONE)
              .asDetail(!showLoad || !stated),
          curve -> curve.best(measure).map(point -> point.settings().value(load)));
    }
  }

  /** A score at the load where it is highest, beside its terms there, which a workbook weighs. */
  private static void addScore(Rows.Builder<Curve> rows, Score score, boolean detail) {
    String name = "score:" + score.name();
    List<Column.Formula.Term> terms = new ArrayList<>();
    for (Score.Term term : score.terms()) {
      String column = name + ":" + term.column();
      Message label =
          Message.of("load.score_term").with("name", score.name()).with("term", term.label());
      terms.add(new Column.Formula.Term(column, term.weight()));
      rows.add(
          Column.of(column, label, Column.Type.NUMBER, term.measure().metric().unit()).asDetail(),
          curve -> curve.best(score::of).flatMap(term::of));
    }
    rows.add(
        Column.of(
                name,
                Message.of("load.score").with("name", score.name()),
                Column.Type.NUMBER,
                Unit.NONE)
            .asDetail(detail)
            .computedAs(new Column.Formula.WeightedSum(terms)),
        curve -> curve.best(score::of).flatMap(score::of));
  }

  private static Optional<Quantity> hitRateAtPeak(Curve curve) {
    return leading(List.of(curve))
        .flatMap(curve::best)
        .flatMap(point -> Derived.median(point, Measure.of(Metric.CACHE_HIT_RATE)));
  }

  private static Run.Status status(Curve curve) {
    return curve.points().stream().map(Point::status).min(Comparator.naturalOrder()).orElseThrow();
  }
}
