package dev.servelens.internal.read.telemetry;

import dev.servelens.internal.record.Samples;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What a monitor's series can say of a server. */
public enum Signal {
  RUNNING(
      Samples.Field.RUNNING,
      "num_requests_running num_running_reqs requests_processing batch_current_size",
      "num_running_requests num_running running_requests requests_running running"),
  WAITING(
      Samples.Field.WAITING,
      "num_requests_waiting num_queue_reqs requests_deferred queue_size",
      "number_queued_requests num_waiting waiting_requests requests_waiting queued_requests waiting"),
  KV_USAGE(
      Samples.Field.KV_USAGE,
      "kv_cache_usage_perc gpu_cache_usage_perc token_usage kv_cache_usage_ratio kv_cache_utilization",
      "gpu_kv_cache_usage gpu_cache_usage kv_cache_usage kv_usage"),
  HIT_RATE(
      Samples.Field.CACHE_HIT_RATE,
      "gpu_prefix_cache_hit_rate prefix_cache_hit_rate kv_cache_hit_rate cache_hit_rate",
      ""),
  ACCEPT_RATE(Samples.Field.SPEC_ACCEPT_RATE, "spec_accept_rate spec_decode_mean_accept_rate", ""),
  ACCEPT_LENGTH(
      Samples.Field.SPEC_ACCEPT_LENGTH, "spec_accept_length spec_decode_mean_accept_length", ""),
  // llama.cpp's two gauges of speed are of one request, and are not among these.
  OUTPUT_TPS(
      Samples.Field.OUTPUT_TPS,
      "gen_throughput avg_generation_throughput_toks_per_s",
      "generation_tokens_sec generation_tps generation_throughput output_tokens_over_time output_tokens_sec"),
  INPUT_TPS(
      Samples.Field.INPUT_TPS,
      "avg_prompt_throughput_toks_per_s",
      "prompt_tokens_sec prompt_tps prompt_throughput input_tokens_over_time input_tokens_sec"),
  /** From here on each is a counter's rise a second, which gives way to a gauge of its field. */
  OUTPUT_TOKENS(Samples.Field.OUTPUT_TPS, MetricsDump.Counter.OUTPUT_TOKENS),
  INPUT_TOKENS(Samples.Field.INPUT_TPS, MetricsDump.Counter.INPUT_TOKENS),
  CACHE_HITS(null, MetricsDump.Counter.CACHE_HITS),
  CACHE_QUERIES(null, MetricsDump.Counter.CACHE_QUERIES),
  /** The rise since the point before. */
  PREEMPTIONS(null, MetricsDump.Counter.PREEMPTIONS);

  private final Samples.@Nullable Field field;
  private final String metrics;
  private final String legends;

  Signal(Samples.@Nullable Field field, String metrics, String legends) {
    this.field = field;
    this.metrics = metrics;
    this.legends = legends;
  }

  Signal(Samples.@Nullable Field field, MetricsDump.Counter counter) {
    this(field, String.join(" ", counter.names("")), "");
  }

  /** The column of samples that it fills by itself. */
  Optional<Samples.Field> field() {
    return Optional.ofNullable(field);
  }

  /** The engines' names without their prefixes. */
  List<String> metrics() {
    return List.of(metrics.split(" "));
  }

  /** What dashboards call it, in lower case with words joined by underscores. */
  List<String> legends() {
    return legends.isEmpty() ? List.of() : List.of(legends.split(" "));
  }

  boolean isCounter() {
    return compareTo(OUTPUT_TOKENS) >= 0;
  }

  boolean isShare() {
    return this == KV_USAGE || this == HIT_RATE || this == ACCEPT_RATE;
  }
}
