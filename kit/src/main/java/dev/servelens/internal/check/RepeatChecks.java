package dev.servelens.internal.check;

import dev.servelens.internal.evidence.Derived;
import dev.servelens.internal.evidence.LogSample;
import dev.servelens.internal.evidence.Majority;
import dev.servelens.internal.evidence.Noise;
import dev.servelens.internal.evidence.Performance;
import dev.servelens.internal.evidence.Threshold;
import dev.servelens.internal.record.Figure;
import dev.servelens.internal.record.Finding;
import dev.servelens.internal.record.Percentiles;
import dev.servelens.internal.record.Quantity;
import dev.servelens.internal.record.Run;
import dev.servelens.internal.study.Dataset;
import dev.servelens.internal.study.Point;
import dev.servelens.internal.vocabulary.Direction;
import dev.servelens.internal.vocabulary.Measure;
import dev.servelens.internal.vocabulary.Message;
import dev.servelens.internal.vocabulary.Metric;
import dev.servelens.internal.vocabulary.Setting;
import dev.servelens.internal.vocabulary.Unit;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/** Checks of a point's repeats against each other. */
final class RepeatChecks {
  /** How many standard deviations of the later repeats set the first one apart. */
  private static final double APART_IN_SD = 4;

  /** TTFT is noisier than throughput, so a cold start must move it this many times as far. */
  private static final double TTFT_ROOM = 5;

  private static final int FEWEST_FREEDOM = 2;

  private final Dataset data;
  private final Map<Measure, Noise> laterNoise = new HashMap<>();

  RepeatChecks(Dataset data) {
    this.data = data;
  }

  Stream<Finding> findings() {
    Cases cold = new Cases("cold_first_repeat", Finding.Severity.WARNING);
    Cases noisy = new Cases("noisy_repeats", Finding.Severity.WARNING);
    for (Point point : data.points()) {
      Optional<Measure> leading = Performance.leading(point);
      if (point.clean().size() > 1) {
        boolean explained =
            leading.filter(measure -> cold(point, measure, cold)).isPresent()
                || cold(point, Measure.of(Metric.TTFT_MS), cold);
        if (!explained) {
          leading.ifPresent(measure -> spread(point, measure, noisy));
        }
      }
    }
    return Stream.of(cold.finding(Performance.ALL), coldRow(), noisy.finding())
        .flatMap(Function.identity());
  }

  private boolean cold(Point point, Measure measure, Cases cases) {
    Run first = point.clean().get(0);
    double[] later = later(point, measure);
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
            measure, key -> Noise.pooled(data.points().stream().map(each -> later(each, key))));
    if (loss <= Threshold.COLD_FIRST.in(data.wishes())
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

  private static double[] later(Point point, Measure measure) {
    return point.clean().stream()
        .skip(1)
        .flatMapToDouble(run -> run.value(measure).stream())
        .toArray();
  }

  private void spread(Point point, Measure measure, Cases cases) {
    List<Figure> sorted =
        point.figures(measure).stream().sorted(Comparator.comparingDouble(Figure::value)).toList();
    Figure low = sorted.get(0);
    Figure high = sorted.get(sorted.size() - 1);
    double spread = 1 - low.value() / high.value();
    if (spread > Threshold.REPEAT_SPREAD.in(data.wishes())) {
      cases.add(
          point.clean(),
          spread,
          Message.of("validity.noisy_repeats")
              .with("config", point.config())
              .with("load", Performance.describeLoad(point.settings()))
              .with("measure", measure)
              .with("low", low.quantity())
              .with("high", high.quantity()),
          List.of(low.origin(), high.origin()));
    }
  }

  /** Prefill speed hardly depends on the batch, so a slow first row of a batched table is cold. */
  private Stream<Finding> coldRow() {
    Cases cases = new Cases("cold_first_row", Finding.Severity.WARNING);
    List<Run> rows =
        data.runs().stream()
            .filter(
                run ->
                    run.tool().equals("llama-batched-bench")
                        && run.figure(Metric.INPUT_TPS).isPresent())
            .toList();
    for (List<Run> table : Performance.grouped(rows, run -> run.origin().file())) {
      Run first = table.get(0);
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
    return cases.finding(Set.of(Metric.INPUT_TPS, Metric.TOTAL_TPS, Metric.TTFT_MS));
  }

  private boolean isColdRow(double first, Majority rest) {
    double fall = Math.log(rest.centre() / first);
    return fall > APART_IN_SD * Math.max(rest.noise().sd(), Threshold.COLD_FIRST.in(data.wishes()));
  }
}
