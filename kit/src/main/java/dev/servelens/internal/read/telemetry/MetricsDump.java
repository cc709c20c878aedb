package dev.servelens.internal.read.telemetry;

import dev.servelens.internal.record.Fact;
import dev.servelens.internal.record.Figure;
import dev.servelens.internal.record.Origin;
import dev.servelens.internal.record.Settings;
import dev.servelens.internal.record.Start;
import dev.servelens.internal.vocabulary.Engines;
import dev.servelens.internal.vocabulary.Metric;
import dev.servelens.internal.vocabulary.Setting;
import dev.servelens.internal.vocabulary.Stat;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * An engine's counters at one instant, each summed over its label sets. They run from the server's
 * start, so the difference of two dumps covers what happened between them.
 *
 * @param startedAt when the server's process began, in Unix seconds, or NaN
 */
public record MetricsDump(
    Origin origin, Settings settings, Map<Counter, Count> counts, double startedAt)
    implements Fact {
  /** The definition of a figure that covers the server's whole life. */
  public static final String SINCE_START = "since-start";

  /** The definition of a figure that covers the time between two dumps. */
  public static final String BETWEEN_DUMPS = "between-dumps";

  /** What is counted, and its names without the engine's prefix; only the first found is read. */
  public enum Counter {
    INPUT_TOKENS("prompt_tokens_total request_input_length_sum"),
    OUTPUT_TOKENS("generation_tokens_total tokens_predicted_total request_generated_tokens_sum"),
    CACHED_TOKENS("prompt_tokens_cached_total cached_tokens_total prompt_cached_tokens_total"),
    CACHE_HITS("prefix_cache_hits_total gpu_prefix_cache_hits_total"),
    CACHE_QUERIES("prefix_cache_queries_total gpu_prefix_cache_queries_total"),
    TTFT_SECONDS("time_to_first_token_seconds_sum"),
    TTFT_COUNT("time_to_first_token_seconds_count"),
    // Despite its name, time_per_output_token is timed at each step, except in TensorRT-LLM.
    ITL_SECONDS(
        "inter_token_latency_seconds_sum iter_token_latency_sum !trtllm:time_per_output_token_seconds_sum"),
    ITL_COUNT(
        "inter_token_latency_seconds_count iter_token_latency_count !trtllm:time_per_output_token_seconds_count"),
    TPOT_SECONDS(
        "request_time_per_output_token_seconds_sum tokens_predicted_seconds_total trtllm:time_per_output_token_seconds_sum"),
    TPOT_COUNT(
        "request_time_per_output_token_seconds_count tokens_predicted_total trtllm:time_per_output_token_seconds_count"),
    E2E_SECONDS("e2e_request_latency_seconds_sum tgi:request_duration_sum"),
    REQUESTS("e2e_request_latency_seconds_count tgi:request_duration_count"),
    PREEMPTIONS("num_preemptions_total num_retracted_requests_total"),
    DRAFTS("spec_decode_num_drafts_total"),
    DRAFT_TOKENS("spec_decode_num_draft_tokens_total"),
    ACCEPTED_TOKENS("spec_decode_num_accepted_tokens_total");

    private final String names;

    Counter(String names) {
      this.names = names;
    }

    /**
     * A name may hold for one engine alone, as {@code tgi:name}, or for every other: {@code
     * !tgi:name}.
     */
    List<String> names(String engine) {
      return Stream.of(names.split(" "))
          .filter(
              name ->
                  name.startsWith("!")
                      ? !name.startsWith("!" + engine + ":")
                      : !name.contains(":") || name.startsWith(engine + ":"))
          .map(name -> name.substring(name.indexOf(':') + 1))
          .toList();
    }
  }

  /** A counter's value and its first line. */
  public record Count(double value, Origin origin) {}

  public MetricsDump {
    counts = Map.copyOf(counts);
  }

  /** The counts less an earlier dump's; empty when the server was restarted between the two. */
  public Optional<MetricsDump> minus(MetricsDump earlier) {
    Map<Counter, Count> gained = new EnumMap<>(Counter.class);
    counts.forEach(
        (counter, count) -> {
          // An engine prints a counter only once it has counted something.
          double before = earlier.counts.containsKey(counter) ? earlier.value(counter) : 0;
          gained.put(counter, new Count(count.value() - before, count.origin()));
        });
    boolean restarted =
        Math.abs(startedAt - earlier.startedAt) > 2
            || gained.values().stream().anyMatch(count -> count.value() < 0);
    return restarted
        ? Optional.empty()
        : Optional.of(new MetricsDump(origin, settings, gained, startedAt));
  }

  /** The totals, means and rates that the counters give; a mean of nothing is left out. */
  public List<Figure> figures(String definition) {
    List<Figure> figures = new ArrayList<>();
    total(figures, Metric.INPUT_TOKENS, Counter.INPUT_TOKENS);
    total(figures, Metric.OUTPUT_TOKENS, Counter.OUTPUT_TOKENS);
    total(figures, Metric.CACHED_TOKENS, Counter.CACHED_TOKENS);
    total(figures, Metric.COMPLETED_REQUESTS, Counter.REQUESTS);
    total(figures, Start.PREEMPTIONS, Counter.PREEMPTIONS);
    mean(figures, Metric.TTFT_MS, Counter.TTFT_SECONDS, Counter.TTFT_COUNT);
    mean(figures, Metric.TPOT_MS, Counter.TPOT_SECONDS, Counter.TPOT_COUNT);
    mean(figures, Metric.ITL_MS, Counter.ITL_SECONDS, Counter.ITL_COUNT);
    mean(figures, Metric.E2E_MS, Counter.E2E_SECONDS, Counter.REQUESTS);
    if (counts.containsKey(Counter.CACHE_QUERIES)) {
      ratio(figures, Metric.CACHE_HIT_RATE, Counter.CACHE_HITS, Counter.CACHE_QUERIES, 0);
    } else if (!Engines.LLAMA_CPP.equals(settings.value(Setting.ENGINE))) {
      ratio(figures, Metric.CACHE_HIT_RATE, Counter.CACHED_TOKENS, Counter.INPUT_TOKENS, 0);
    }
    ratio(figures, Metric.SPEC_ACCEPT_RATE, Counter.ACCEPTED_TOKENS, Counter.DRAFT_TOKENS, 0);
    ratio(figures, Metric.SPEC_ACCEPT_LENGTH, Counter.ACCEPTED_TOKENS, Counter.DRAFTS, 1);
    return figures.stream()
        .filter(figure -> Double.isFinite(figure.value()))
        .map(figure -> figure.definedAs(definition))
        .toList();
  }

  private void total(List<Figure> into, Metric metric, Counter counter) {
    into.add(Figure.of(metric, Stat.VALUE, value(counter), originOf(counter)));
  }

  private void mean(List<Figure> into, Metric metric, Counter seconds, Counter count) {
    into.add(
        Figure.of(metric, Stat.MEAN, 1000 * value(seconds) / value(count), originOf(seconds))
            .asDerived());
  }

  private void ratio(List<Figure> into, Metric metric, Counter above, Counter below, double plus) {
    into.add(
        Figure.of(metric, Stat.VALUE, plus + value(above) / value(below), originOf(above))
            .asDerived());
  }

  private double value(Counter counter) {
    Count count = counts.get(counter);
    return count == null ? Double.NaN : count.value();
  }

  private Origin originOf(Counter counter) {
    Count count = counts.get(counter);
    return count == null ? origin : count.origin();
  }
}
