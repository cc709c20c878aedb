package dev.servelens.internal.kv;

import dev.servelens.internal.record.BenchRun;
import dev.servelens.internal.record.Extremes;
import dev.servelens.internal.record.Origin;
import dev.servelens.internal.record.Quantity;
import dev.servelens.internal.record.Samples;
import dev.servelens.internal.record.Settings;
import dev.servelens.internal.record.Start;
import dev.servelens.internal.study.Derived;
import dev.servelens.internal.vocabulary.Metric;
import dev.servelens.internal.vocabulary.Setting;
import dev.servelens.internal.vocabulary.Unit;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;

/**
 * What the study's workload asks of one pool. What is not known is NaN.
 *
 * @param requestTokens prompt plus answer, on average, in the longest workload that ran on it
 * @param requestsFit how many such requests it holds at once, if none shares a prefix. NaN for a
 *     hybrid, whose count is not one of slots
 * @param observedFit running requests over the share in use, at the fullest sample
 * @param peakUse the highest share in use that the server logged
 * @param concurrency the highest concurrency at which that workload ran
 */
public record Demand(
    double requestTokens,
    double requestsFit,
    double observedFit,
    Optional<Quantity> peakUse,
    double concurrency) {
  /** Below this share the printed rounding spoils the quotient. */
  private static final double LEAST_TELLING_USE = 0.05;

  /** The length of the longest workload among some runs, or NaN. */
  private static double longestRequest(List<BenchRun> runs) {
    return runs.stream()
        .mapToDouble(Demand::requestTokens)
        .filter(tokens -> tokens > 0)
        .max()
        .orElse(Double.NaN);
  }

  /**
   * Measures a pool against its own runs, or else against the requests in its log.
   *
   * @param studyRuns for a pool that has neither, the runs of its model that it could have served
   *     stand in
   */
  public static Demand on(Pool pool, List<BenchRun> studyRuns) {
    double ofRuns = longestRequest(pool.runs());
    double tokens =
        Double.isNaN(ofRuns)
            ? loggedRequest(pool).orElseGet(() -> longestRequest(servable(pool, studyRuns)))
            : ofRuns;
    double concurrency =
        pool.runs().stream()
            .filter(run -> requestTokens(run) >= 0.9 * tokens)
            .flatMapToDouble(run -> run.settings().number(Setting.CONCURRENCY).stream())
            .max()
            .orElse(Double.NaN);
    Optional<Quantity> peak = Optional.empty();
    double observed = Double.NaN;
    for (Start start : pool.starts()) {
      Samples samples = start.samples();
      int row =
          Extremes.highest(0, samples.size(), at -> samples.value(Samples.Field.KV_USAGE, at))
              .orElse(-1);
      double use = row < 0 ? Double.NaN : samples.value(Samples.Field.KV_USAGE, row);
      if (use > peak.map(Quantity::value).orElse(-1.0)) {
        Origin origin = start.origin().atLine(samples.line(row));
        double running = samples.value(Samples.Field.RUNNING, row);
        peak = Optional.of(new Quantity(use, Unit.SHARE, List.of(origin)));
        observed = use >= LEAST_TELLING_USE && running > 0 ? Math.floor(running / use) : Double.NaN;
      }
    }
    return new Demand(tokens, fit(pool, tokens), observed, peak, concurrency);
  }

  /** Whether the load asked for more requests at once than all the engines together can hold. */
  public boolean overflows(Pool pool) {
    double admitted =
        Math.min(
            concurrency / pool.settings().number(Setting.DP).orElse(1),
            pool.settings().number(Setting.MAX_NUM_SEQS).orElse(Double.POSITIVE_INFINITY));
    return admitted > requestsFit;
  }

  private static List<BenchRun> servable(Pool pool, List<BenchRun> runs) {
    return runs.stream()
        .filter(run -> Pool.modelName(run.settings()).equals(pool.modelName()))
        .filter(run -> !(requestTokens(run) > pool.contextLength()))
        .toList();
  }

  private static double fit(Pool pool, double tokens) {
    if (pool.isHybrid()) {
      return Double.NaN;
    }
    Settings settings = pool.settings();
    String engine = settings.text(Setting.ENGINE).orElse("");
    double block = settings.number(Setting.BLOCK_SIZE).orElse(engine.equals("vllm") ? 16 : 1);
    double fit = Math.floor(pool.tokens() / (Math.ceil(tokens / block) * block));
    // llama.cpp gives each request one of a fixed number of slots.
    return engine.equals("llama.cpp")
        ? Math.min(fit, settings.number(Setting.MAX_NUM_SEQS).orElse(fit))
        : fit;
  }

  private static double requestTokens(BenchRun run) {
    double counted =
        Derived.perRequest(run, Metric.INPUT_TOKENS)
            + Derived.perRequest(run, Metric.OUTPUT_TOKENS);
    Settings settings = run.settings();
    double stated =
        settings.number(Setting.INPUT_LEN).orElse(Double.NaN)
            + settings.number(Setting.OUTPUT_LEN).orElse(Double.NaN)
            + settings.number(Setting.DEPTH).orElse(0);
    boolean trusted = run.status() == BenchRun.Status.OK && Double.isFinite(counted) && counted > 0;
    return trusted && !(stated > 0 && settings.has(Setting.DEPTH)) ? counted : stated;
  }

  private static OptionalDouble loggedRequest(Pool pool) {
    return pool.starts().stream()
        .flatMap(start -> start.requests().stream())
        .mapToDouble(request -> request.inputTokens() + request.outputTokens())
        .filter(tokens -> tokens > 0)
        .average();
  }
}
