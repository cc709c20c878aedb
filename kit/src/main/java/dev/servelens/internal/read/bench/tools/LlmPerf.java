package dev.servelens.internal.read.bench.tools;

import dev.servelens.internal.read.Json;
import dev.servelens.internal.read.bench.Results;
import dev.servelens.internal.read.bench.RunDraft;
import dev.servelens.internal.read.bench.Shape;
import dev.servelens.internal.read.bench.Tool;
import dev.servelens.internal.vocabulary.Metric;
import dev.servelens.internal.vocabulary.Setting;
import dev.servelens.internal.vocabulary.Stat;
import java.util.Map;
import java.util.TreeMap;

/** LLMPerf's summary, whose times are seconds. */
public final class LlmPerf implements Shape {
  // Its "inter token latency" and its rate per request both include the first token.
  private static final Map<String, Metric> DISTRIBUTIONS =
      new TreeMap<>(
          Map.of(
              "results_ttft_s_", Metric.TTFT_MS,
              "results_end_to_end_latency_s_", Metric.E2E_MS));

  @Override
  public boolean recognises(Json record) {
    return record.has("num_concurrent_requests", "results_num_completed_requests");
  }

  @Override
  public void read(Json record, Results out) {
    RunDraft run =
        out.begin(Tool.LLMPERF, record.line())
            .value(Metric.OUTPUT_TPS, record.get("results_mean_output_throughput_token_per_s"))
            .value(Metric.COMPLETED_REQUESTS, record.get("results_num_completed_requests"))
            .value(Metric.FAILED_REQUESTS, record.get("results_number_errors"))
            .figure(
                Metric.REQUESTS_PER_S,
                Stat.VALUE,
                record.get("results_num_completed_requests_per_min"),
                1.0 / 60)
            .figure(
                Metric.other("e2e_per_token_ms"),
                Stat.MEAN,
                record.get("results_inter_token_latency_s_mean"),
                RunDraft.SECONDS)
            .figure(
                Metric.other("request_tps"),
                Stat.MEAN,
                record.get("results_request_output_throughput_token_per_s_mean"),
                1)
            .setting(Setting.MODEL, record.get("model"))
            .positive(Setting.CONCURRENCY, record.get("num_concurrent_requests"))
            .positive(Setting.NUM_PROMPTS, record.get("results_num_requests_started"))
            .positive(Setting.INPUT_LEN, record.get("mean_input_tokens"))
            .positive(Setting.OUTPUT_LEN, record.get("mean_output_tokens"))
            .setting("arg.provider", record.get("framework"))
            .ended(record.get("timestamp"));
    DISTRIBUTIONS.forEach(
        (prefix, metric) ->
            record
                .fields()
                .forEach(
                    (key, value) -> {
                      if (key.regionMatches(true, 0, prefix, 0, prefix.length())) {
                        Stat.spelt(key.substring(key.lastIndexOf('_') + 1))
                            .ifPresent(stat -> run.figure(metric, stat, value, RunDraft.SECONDS));
                      }
                    }));
    out.add(run);
  }
}
