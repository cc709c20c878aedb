package dev.servelens.internal.read.bench;

import dev.servelens.internal.read.Json;
import dev.servelens.internal.record.BenchRun;
import dev.servelens.internal.record.Doubt;
import dev.servelens.internal.record.Figure;
import dev.servelens.internal.vocabulary.Message;
import dev.servelens.internal.vocabulary.Metric;
import dev.servelens.internal.vocabulary.Stat;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Figures that no server can have given. They become a finding, and leave their run. */
final class Impossibilities {
  /** A request takes time, whereas one token, or one chunk, has no gap to the next. */
  private static final Set<Metric> NEVER_ZERO =
      Set.of(Metric.TTFT_MS, Metric.E2E_MS, Metric.DURATION_S);

  private static final Set<Metric> OF_REQUESTS =
      Set.of(Metric.TTFT_MS, Metric.TPOT_MS, Metric.ITL_MS, Metric.E2E_MS);
  private static final Set<Metric> RATES =
      Set.of(
          Metric.OUTPUT_TPS,
          Metric.TOTAL_TPS,
          Metric.REQUESTS_PER_S,
          Metric.USER_OUTPUT_TPS,
          Metric.INPUT_TPS);

  /** What tools write for "unknown". */
  private static final double UNKNOWN = -1;

  private final List<Figure> refused = new ArrayList<>();
  private @Nullable Message disowned;

  /** Whether a figure as written may be kept. */
  boolean admits(Figure figure) {
    Metric metric = figure.metric();
    boolean timed = OF_REQUESTS.contains(metric) || NEVER_ZERO.contains(metric);
    boolean zero =
        figure.value() == 0
            && timed
            && !figure.stat().equals(Stat.STD)
            && !figure.stat().equals(Stat.MIN);
    if (figure.value() < 0
        ? timed || RATES.contains(metric)
        : zero && NEVER_ZERO.contains(metric)) {
      refused.add(figure);
    }
    return figure.value() > 0 || (figure.value() == 0 && !zero);
  }

  void refuseStandstill(Figure speed) {
    refused.add(speed);
  }

  static boolean meansUnknown(Json value) {
    return value.number() == UNKNOWN;
  }

  /** Notes that the tool itself calls the result invalid. */
  void disown(Message why) {
    disowned = why;
  }

  /** The run without any statistic of a metric that has an impossible one, since all share it. */
  BenchRun cleaned(BenchRun run) {
    Set<Metric> spoiled = refused.stream().map(Figure::metric).collect(Collectors.toSet());
    return spoiled.isEmpty()
        ? run
        : run.withFigures(
            run.figures().stream().filter(figure -> !spoiled.contains(figure.metric())).toList());
  }

  /**
   * What there is to say of a run as it was read. A person's table has zeros for what was not
   * measured, so there a zero is impossible only beside other statistics of its metric.
   */
  Optional<Doubt> finding(BenchRun run) {
    if (disowned != null) {
      return Optional.of(
          Doubt.of(Doubt.INVALID, Doubt.Severity.ERROR, disowned).about(List.of(run)));
    }
    boolean homeMade = run.tool().equals(Tool.CUSTOM.id());
    return refused.stream()
        .filter(any -> run.status() != BenchRun.Status.FAILED)
        .filter(
            figure ->
                figure.value() < 0
                    || !homeMade
                    || RATES.contains(figure.metric())
                    || (figure.rounding() < 1
                        && Figure.among(run.figures(), figure.metric()).isPresent()))
        .findFirst()
        .map(
            figure ->
                Doubt.of(
                        Doubt.IMPOSSIBLE,
                        Doubt.Severity.ERROR,
                        Message.of(figure.value() < 0 ? "pasted.negative" : "pasted.zero")
                            .with("measure", figure.measure())
                            .with("value", figure.quantity())
                            .with("run", run.id()))
                    .advising(
                        Message.of(
                            figure.value() < 0 ? "pasted.negative.advice" : "pasted.zero.advice"))
                    .at(figure.origin())
                    .about(List.of(run))
                    .spoiling(
                        Stream.concat(OF_REQUESTS.stream(), RATES.stream())
                            .collect(Collectors.toSet())));
  }
}
