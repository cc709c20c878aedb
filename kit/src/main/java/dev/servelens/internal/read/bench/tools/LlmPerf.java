package dev.servelens.internal.read.bench.tools;

import dev.servelens.internal.read.Json;
import dev.servelens.internal.read.bench.Results;
import dev.servelens.internal.read.bench.RunDraft;
import dev.servelens.internal.read.bench.Shape;
import dev.servelens.internal.read.bench.Tool;
import dev.servelens.internal.vocabulary.Metric;
import dev.servelens.internal.vocabulary.Stat;

/** LLMPerf's summary, whose times are seconds. */
public final class LlmPerf implements Shape {
  // Its "inter token latency" and its rate per request both include the first token.
  private static final FieldMap FIELDS =
      new FieldMap(
          """
          output_tps = results_mean_output_throughput_token_per_s
          completed_requests = results_num_completed_requests
          failed_requests = results_number_errors
          requests_per_s (req/min) = results_num_completed_requests_per_min
          x.e2e_per_token_ms_mean (s) = results_inter_token_latency_s_mean
          x.request_tps_mean = results_request_output_throughput_token_per_s_mean
          model = model
          concurrency = num_concurrent_requests
          num_prompts = results_num_requests_started
          input_len = mean_input_tokens
          output_len = mean_output_tokens
          arg.provider = framework
          ended = timestamp
          """);

  @Override
  public boolean recognises(Json record) {
    return record.has("num_concurrent_requests", "results_num_completed_requests");
  }

  @Override
  public void read(Json record, Results out) {
    RunDraft run = FIELDS.fill(out.begin(Tool.LLMPERF, record.line()), record);
    distribution(run, Metric.E2E_MS, record, "results_end_to_end_latency_s_");
    distribution(run, Metric.TTFT_MS, record, "results_ttft_s_");
    out.add(run);
  }

  private static void distribution(RunDraft run, Metric metric, Json record, String prefix) {
    for (String key : record.fields().keySet()) {
      if (key.regionMatches(true, 0, prefix, 0, prefix.length())) {
        Stat.spelt(key.substring(key.lastIndexOf('_') + 1))
            .ifPresent(stat -> run.figure(metric, stat, record.get(key), RunDraft.SECONDS));
      }
    }
  }
}
