package dev.servelens.internal.study;

import dev.servelens.internal.record.BenchRun;
import dev.servelens.internal.record.Fact;
import dev.servelens.internal.vocabulary.Metric;
import dev.servelens.internal.vocabulary.Setting;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Takes a table's unexplained "tok/s" for prompt and output together, where its streams cannot give
 * nearly so many tokens and its lengths account for the difference. The lengths often stand in the
 * text, so only the joined study can tell.
 */
final class TotalRates {
  /** Speculation sends several tokens at once, and so explains a smaller excess. */
  private static final double BEYOND_SPECULATION = 4;

  /** Waiting for the first token takes a part of each stream's time. */
  private static final double LEAST_BUSY = 0.4;

  private static final double MOST_BUSY = 1.15;
  private static final double LONGEST_ANSWER = 16_384;
  private static final double FASTEST_STREAM = 500;

  private TotalRates() {}

  /** A table's "tok/s" that repeats the total of a block pasted beside it is that total. */
  static List<Fact> ofRestated(List<Fact> facts) {
    Set<List<Object>> printed =
        Facts.of(BenchRun.class, facts).stream()
            .filter(run -> !run.isWritten())
            .flatMap(run -> mark(run, Metric.TOTAL_TPS).stream())
            .collect(Collectors.toSet());
    return Facts.changing(
        BenchRun.class,
        facts,
        run ->
            run.isWritten()
                    && run.figure(Metric.TOTAL_TPS).isEmpty()
                    && mark(run, Metric.OUTPUT_TPS).filter(printed::contains).isPresent()
                ? asTotal(run)
                : run);
  }

  /** Round figures may be equal by chance. */
  private static Optional<List<Object>> mark(BenchRun run, Metric metric) {
    return run.figure(metric)
        .filter(figure -> figure.value() != Math.rint(figure.value()))
        .map(figure -> List.of(run.origin().file(), figure.value()));
  }

  static List<Fact> refile(List<Fact> facts) {
    Set<String> totals =
        Facts.of(BenchRun.class, facts).stream()
            .filter(
                run ->
                    !Double.isNaN(Derived.shareOfStreams(run))
                        && !Double.isNaN(perAnswerToken(run)))
            .collect(
                Collectors.groupingBy(run -> List.of(run.origin().file(), perAnswerToken(run))))
            .values()
            .stream()
            .filter(TotalRates::countPrompts)
            .flatMap(List::stream)
            .map(BenchRun::id)
            .collect(Collectors.toSet());
    return Facts.changing(
        BenchRun.class,
        facts,
        run -> totals.contains(run.id()) || outrunsAnswers(run) ? asTotal(run) : run);
  }

  /**
   * A request lasts at least until its first token. Whether the tokens counted in that time are too
   * many for an answer of unstated length, but not for the prompt.
   */
  private static boolean outrunsAnswers(BenchRun run) {
    double streams =
        run.settings()
            .number(Setting.CONCURRENCY)
            .orElse(run.settings().number(Setting.NUM_PROMPTS).orElse(Double.NaN));
    double tokens =
        run.value(Metric.OUTPUT_TPS).orElse(Double.NaN)
            * run.value(Metric.TTFT_MS).orElse(Double.NaN)
            / 1000
            / streams;
    return run.isWritten()
        && !run.settings().has(Setting.OUTPUT_LEN)
        && Stream.of(Metric.TOTAL_TPS, Metric.INPUT_TPS, Metric.TPOT_MS, Metric.ITL_MS)
            .allMatch(metric -> run.figure(metric).isEmpty())
        && run.value(Metric.OUTPUT_TPS).orElse(0) / streams > FASTEST_STREAM
        && tokens > LONGEST_ANSWER
        && tokens < MOST_BUSY * run.settings().number(Setting.INPUT_LEN).orElse(0);
  }

  private static boolean countPrompts(List<BenchRun> runs) {
    DoubleSummaryStatistics shares =
        runs.stream().mapToDouble(Derived::shareOfStreams).summaryStatistics();
    double all = perAnswerToken(runs.get(0));
    return shares.getMax() > BEYOND_SPECULATION
        && shares.getMin() > LEAST_BUSY * all
        && shares.getMax() < MOST_BUSY * all
        && runs.stream().allMatch(run -> run.figure(Metric.TOTAL_TPS).isEmpty());
  }

  /** The tokens of prompt and answer for each of the answer's, or NaN. */
  private static double perAnswerToken(BenchRun run) {
    return 1
        + run.settings().number(Setting.INPUT_LEN).orElse(Double.NaN)
            / run.settings().number(Setting.OUTPUT_LEN).orElse(Double.NaN);
  }

  private static BenchRun asTotal(BenchRun run) {
    return run.withFigures(
        run.figures().stream()
            .map(
                figure ->
                    figure.metric().equals(Metric.OUTPUT_TPS)
                        ? figure.refiledAs(Metric.TOTAL_TPS)
                        : figure)
            .toList());
  }
}
