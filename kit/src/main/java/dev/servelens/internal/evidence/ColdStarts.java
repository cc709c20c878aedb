package dev.servelens.internal.evidence;

import dev.servelens.internal.record.BenchRun;
import dev.servelens.internal.record.Doubt;
import dev.servelens.internal.record.Figure;
import dev.servelens.internal.record.Percentiles;
import dev.servelens.internal.record.Quantity;
import dev.servelens.internal.study.Dataset;
import dev.servelens.internal.study.Derived;
import dev.servelens.internal.vocabulary.Direction;
import dev.servelens.internal.vocabulary.Measure;
import dev.servelens.internal.vocabulary.Message;
import dev.servelens.internal.vocabulary.Metric;
import dev.servelens.internal.vocabulary.Setting;
import dev.servelens.internal.vocabulary.Unit;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Finds first runs that met a cold server. */
final class ColdStarts {
  static final String FIRST_REPEAT = "cold_first_repeat";

  /** How many standard deviations of the later repeats set the first one apart. */
  private static final double APART_IN_SD = 4;

  /** TTFT is noisier than throughput, so a cold start must move it this many times as far. */
  private static final double TTFT_ROOM = 5;

  private static final int FEWEST_FREEDOM = 2;

  /** A first run with less than this share of the later speed did other work. */
  private static final double SLOWEST = 0.25;

  private final Dataset data;
  private final List<Cell> cells;
  private final double threshold;
  private final Map<Measure, Noise> laterNoise = new HashMap<>();

  ColdStarts(Dataset data, List<Cell> cells) {
    this.data = data;
    this.cells = cells;
    this.threshold = Threshold.COLD_FIRST.in(data.wishes());
  }

  List<Cases> checks() {
    Cases cold = new Cases(FIRST_REPEAT, Doubt.Severity.WARNING, Performance.ALL);
    for (Cell cell : cells) {
      if (cell.status() == BenchRun.Status.OK
          && cell.repeats().size() > 1
          && mayBeCold(cell)
          && cell.leading().filter(measure -> cold(cell, measure, cold)).isEmpty()) {
        cold(cell, Measure.of(Metric.TTFT_MS), cold);
      }
    }
    return List.of(cold, coldRow());
  }

  /**
   * A cold run comes just before the others, and is slower than they are, but not by a multiple.
   */
  private static boolean mayBeCold(Cell cell) {
    BenchRun first = cell.repeats().get(0);
    double speed =
        cell.leading()
            .filter(measure -> LogSample.admits(later(cell, measure)))
            .map(
                measure ->
                    first.value(measure).orElse(Double.NaN)
                        / Percentiles.median(later(cell, measure)))
            .orElse(Double.NaN);
    return RepeatOrder.areConsecutive(first, cell.repeats().get(1))
        && (Double.isNaN(speed) || (speed < 1 && speed > SLOWEST));
  }

  private boolean cold(Cell cell, Measure measure, Cases cases) {
    BenchRun first = cell.repeats().get(0);
    double[] later = later(cell, measure);
    Optional<Figure> figure = first.figure(measure).filter(each -> each.value() > 0);
    if (figure.isEmpty() || !LogSample.admits(later)) {
      return false;
    }
    boolean lower = measure.metric().direction() == Direction.LOWER;
    double centre = Percentiles.median(later);
    double change = figure.get().value() / centre - 1;
    double loss = lower ? change / TTFT_ROOM : -change;
    Noise own = LogSample.of(later).noise();
    Noise study =
        laterNoise.computeIfAbsent(
            measure,
            key ->
                Noise.pooled(
                    cells.stream()
                        .filter(each -> each.status() == BenchRun.Status.OK)
                        .map(each -> later(each, key))));
    if (loss <= threshold
        || (!own.isKnown() && study.freedom() < FEWEST_FREEDOM)
        || Math.abs(Math.log1p(change)) <= APART_IN_SD * Math.max(own.sd(), study.sd())) {
      return false;
    }
    cases.add(
        first,
        loss,
        Message.of("validity.cold_first_repeat")
            .with("measure", measure)
            .with("first", figure.get().quantity())
            .with("later", Quantity.of(centre, measure.metric().unit())));
    return true;
  }

  private static double[] later(Cell cell, Measure measure) {
    return cell.repeats().stream()
        .skip(1)
        .flatMapToDouble(run -> run.value(measure).stream())
        .toArray();
  }

  /** Prefill speed hardly depends on the batch, so a slow first row of a batched table is cold. */
  private Cases coldRow() {
    Cases cases =
        new Cases(
            "cold_first_row",
            Doubt.Severity.WARNING,
            Set.of(Metric.INPUT_TPS, Metric.TOTAL_TPS, Metric.TTFT_MS));
    List<BenchRun> rows =
        data.runs().stream()
            .filter(
                run ->
                    run.tool().equals("llama-batched-bench")
                        && run.figure(Metric.INPUT_TPS).isPresent())
            .toList();
    for (List<BenchRun> table : Performance.grouped(rows, run -> run.origin().file())) {
      BenchRun first = table.get(0);
      double[] later =
          table.stream()
              .skip(1)
              .filter(
                  run ->
                      run.settings()
                          .number(Setting.INPUT_LEN)
                          .equals(first.settings().number(Setting.INPUT_LEN)))
              .mapToDouble(run -> Derived.value(run, Metric.INPUT_TPS))
              .toArray();
      Figure speed = first.figure(Metric.INPUT_TPS).orElseThrow();
      Majority.among(later, 3)
          .filter(rest -> isColdRow(speed.value(), rest))
          .ifPresent(
              rest ->
                  cases.add(
                      first,
                      rest.centre() / speed.value(),
                      Message.of("validity.cold_first_row")
                          .with("first", speed.quantity())
                          .with("later", Quantity.of(rest.centre(), Unit.TOKENS_PER_S))));
    }
    return cases;
  }

  private boolean isColdRow(double first, Majority rest) {
    return Math.log(rest.centre() / first) > APART_IN_SD * Math.max(rest.noise().sd(), threshold);
  }
}
