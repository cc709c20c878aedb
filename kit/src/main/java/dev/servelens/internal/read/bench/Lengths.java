package dev.servelens.internal.read.bench;

import dev.servelens.internal.read.Json;
import dev.servelens.internal.record.BenchRun;
import dev.servelens.internal.record.Settings;
import dev.servelens.internal.vocabulary.Message;
import dev.servelens.internal.vocabulary.Metric;
import dev.servelens.internal.vocabulary.Setting;
import java.util.Collection;
import java.util.Optional;

/**
 * Infers the prompt and answer lengths that a file does not state from its mean lengths. A mean
 * that only happens to be what it is would differ between repeats and split them, so only a whole
 * number, or one within a token of a round number, is believed.
 */
public final class Lengths {
  // Tokenisers add or drop a special token, and now and then merge two.
  private static final double SLACK = 1.1;
  private static final int TOO_MANY_FOR_CHANCE = 20;
  private static final int TOO_LONG_FOR_CHANCE = 500;
  private static final int SHORTEST_ROUNDED = 100;
  private static final double SAME_ANSWERS = 0.1;
  private static final String INFERRED = "bench.length_inferred";
  private static final String DRAWN = "bench.length_drawn";

  private Lengths() {}

  /** From the run's token counts. */
  public static void infer(RunDraft run) {
    double requests = run.value(Metric.COMPLETED_REQUESTS);
    infer(
        run, run.value(Metric.INPUT_TOKENS) / requests, run.value(Metric.OUTPUT_TOKENS) / requests);
  }

  /** From mean lengths, which may be NaN. */
  public static void infer(RunDraft run, double input, double output) {
    boolean both = believed(input) > 0 && believed(output) > 0;
    infer(run, Setting.INPUT_LEN, input, both);
    infer(run, Setting.OUTPUT_LEN, output, both);
  }

  /**
   * Sets a length that is drawn evenly between a share of a bound and the bound; its mean is what
   * loads the server.
   */
  public static void upTo(RunDraft run, String name, Json bound, double share) {
    if (share >= 0 && share < 1 && bound.number() > 1) {
      Message reason =
          Message.of(DRAWN)
              .with("low", Math.max(1, Math.floor(bound.number() * share)))
              .with("high", bound.number());
      run.run()
          .settings()
          .infer(name, Math.round(bound.number() * (1 + share) / 2), reason, run.origin(bound));
    } else {
      run.positive(name, bound);
    }
  }

  /** The bound from which {@link #upTo} worked out this length; empty for any other length. */
  public static Optional<Double> boundOf(Settings.Entry length) {
    Message reason = length.reason();
    return reason != null
            && reason.key().equals(DRAWN)
            && reason.arguments().get("high") instanceof Number high
        ? Optional.of(high.doubleValue())
        : Optional.empty();
  }

  /**
   * The run without an inferred answer length that is round by chance, as another run shows whose
   * answers to the same prompts were a little longer or shorter.
   */
  public static BenchRun withoutChance(BenchRun run, Collection<BenchRun> all) {
    double mean = meanAnswer(run);
    boolean chance =
        mean != Math.rint(mean)
            && run.settings()
                .entry(Setting.OUTPUT_LEN)
                .map(Settings.Entry::reason)
                .filter(reason -> reason.key().equals(INFERRED))
                .isPresent()
            && all.stream()
                .filter(
                    other ->
                        other.value(Metric.INPUT_TOKENS).equals(run.value(Metric.INPUT_TOKENS)))
                .mapToDouble(Lengths::meanAnswer)
                .anyMatch(
                    other ->
                        Math.abs(other - round(mean)) > 2 * SLACK
                            && Math.abs(other / mean - 1) < SAME_ANSWERS);
    return chance
        ? run.withSettings(run.settings().only(name -> !name.equals(Setting.OUTPUT_LEN)))
        : run;
  }

  private static double meanAnswer(BenchRun run) {
    return run.value(Metric.OUTPUT_TOKENS).orElse(Double.NaN)
        / run.value(Metric.COMPLETED_REQUESTS).orElse(Double.NaN);
  }

  private static void infer(RunDraft run, String name, double mean, boolean confirmed) {
    double length = believed(mean);
    boolean telling =
        (mean == Math.rint(mean) && run.value(Metric.COMPLETED_REQUESTS) >= TOO_MANY_FOR_CHANCE)
            || (length >= TOO_LONG_FOR_CHANCE && length == round(mean));
    if (length > 0 && (confirmed || telling)) {
      run.run()
          .settings()
          .infer(name, length, Message.of(INFERRED).with("mean", mean), run.run().origin());
    }
  }

  private static double believed(double mean) {
    if (!Double.isFinite(mean)) {
      return 0;
    }
    if (round(mean) >= SHORTEST_ROUNDED && Math.abs(mean - round(mean)) <= SLACK) {
      return round(mean);
    }
    return mean == Math.rint(mean) ? mean : 0;
  }

  /** The nearest power of two, or number with one significant digit. */
  private static double round(double mean) {
    double binary = Math.pow(2, Math.rint(Math.log(mean) / Math.log(2)));
    double step = Math.pow(10, Math.floor(Math.log10(mean)));
    double decimal = Math.rint(mean / step) * step;
    return Math.abs(binary - mean) < Math.abs(decimal - mean) ? binary : decimal;
  }
}
