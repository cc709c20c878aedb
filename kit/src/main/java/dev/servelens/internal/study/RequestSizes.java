package dev.servelens.internal.study;

import dev.servelens.internal.record.BenchRun;
import dev.servelens.internal.record.Figure;
import dev.servelens.internal.vocabulary.Metric;
import dev.servelens.internal.vocabulary.Setting;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.ToDoubleFunction;

/**
 * What a run's own figures show of the requests that it sent. Each is NaN where they show nothing.
 */
final class RequestSizes {
  private RequestSizes() {}

  static double prompt(BenchRun run) {
    return each(run, Metric.INPUT_TOKENS, Metric.INPUT_TPS);
  }

  static double answer(BenchRun run) {
    return each(run, Metric.OUTPUT_TOKENS, Metric.OUTPUT_TPS);
  }

  /** The stated length of its prompts or answers, else the counted one. */
  static double length(BenchRun run, String setting) {
    return run.settings()
        .number(setting)
        .orElse(setting.equals(Setting.INPUT_LEN) ? prompt(run) : answer(run));
  }

  /** Whether about that many requests were under way in a run that does not state its load. */
  static boolean wereUnderWay(BenchRun run, double requests) {
    double share = underWay(run) / requests;
    return !run.settings().has(Setting.CONCURRENCY)
        && !Double.isFinite(run.settings().number(Setting.REQUEST_RATE).orElse(Double.NaN))
        && share > 0.55
        && share < 1.1;
  }

  /** The tokens of a prompt and its answer, for a run that does not count them apart. */
  static double whole(BenchRun run) {
    return prompt(run) > 0 || answer(run) > 0
        ? Double.NaN
        : ratio(run, Metric.TOTAL_TPS, Metric.REQUESTS_PER_S);
  }

  /** How many requests were under way on average, by Little's law. */
  static double underWay(BenchRun run) {
    double millis =
        run.value(Metric.E2E_MS)
            .orElse(value(run, Metric.TTFT_MS) + value(run, Metric.TPOT_MS) * (answer(run) - 1));
    return millis / 1000 * value(run, Metric.REQUESTS_PER_S);
  }

  /**
   * Groups of like size, from the smallest; a gap of more than this factor parts two. Runs of
   * unknown size are in none.
   */
  static <T> List<List<T>> alike(List<T> runs, ToDoubleFunction<T> size, double gap) {
    List<List<T>> groups = new ArrayList<>();
    double last = 0;
    for (T run :
        runs.stream()
            .filter(each -> size.applyAsDouble(each) > 0)
            .sorted(Comparator.comparingDouble(size))
            .toList()) {
      if (size.applyAsDouble(run) > last * gap) {
        groups.add(new ArrayList<>());
      }
      groups.get(groups.size() - 1).add(run);
      last = size.applyAsDouble(run);
    }
    return groups;
  }

  private static double each(BenchRun run, Metric tokens, Metric rate) {
    double counted = ratio(run, tokens, Metric.COMPLETED_REQUESTS);
    boolean whole =
        run.figure(rate)
            .filter(figure -> !figure.definition().equals(Figure.PHASE_ONLY))
            .isPresent();
    return counted > 0 || !whole ? counted : ratio(run, rate, Metric.REQUESTS_PER_S);
  }

  private static double ratio(BenchRun run, Metric above, Metric below) {
    double ratio = value(run, above) / value(run, below);
    return Double.isFinite(ratio) ? ratio : Double.NaN;
  }

  private static double value(BenchRun run, Metric metric) {
    return run.value(metric).orElse(Double.NaN);
  }
}
