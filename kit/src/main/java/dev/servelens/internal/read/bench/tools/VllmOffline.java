package dev.servelens.internal.read.bench.tools;

import dev.servelens.internal.read.Json;
import dev.servelens.internal.read.bench.Results;
import dev.servelens.internal.read.bench.RunDraft;
import dev.servelens.internal.read.bench.Shape;
import dev.servelens.internal.read.bench.Tool;
import dev.servelens.internal.vocabulary.Engines;
import dev.servelens.internal.vocabulary.Metric;
import dev.servelens.internal.vocabulary.Setting;
import dev.servelens.internal.vocabulary.Stat;
import dev.servelens.internal.vocabulary.Vocabulary;

/** The results of {@code vllm bench throughput} and {@code vllm bench latency}. */
public final class VllmOffline implements Shape {
  // Its token rate counts prompts too, and the output rate cannot be recovered.
  private static final FieldMap THROUGHPUT =
      new FieldMap(
          """
          duration_s = elapsed_time
          completed_requests = num_requests
          requests_per_s = requests_per_second
          total_tps = tokens_per_second
          x.total_tokens = total_num_tokens
          num_prompts = num_requests
          """);

  @Override
  public boolean recognises(Json record) {
    return record.has("elapsed_time", "num_requests", "total_num_tokens", "tokens_per_second")
        || record.has("avg_latency", "latencies", "percentiles");
  }

  @Override
  public void read(Json record, Results out) {
    RunDraft run =
        record.has("latencies")
            ? latency(record, out)
            : THROUGHPUT.fill(
                out.begin("vllm-throughput", Tool.VLLM_THROUGHPUT, record.line()), record);
    record
        .fields()
        .forEach(
            (key, value) -> {
              if (!key.equals("num_requests") && Vocabulary.setting(key).isPresent()) {
                run.named(key, value);
              }
            });
    out.add(run.fixed(Setting.ENGINE, Engines.VLLM));
  }

  /** Each latency is that of one whole batch. */
  private static RunDraft latency(Json record, Results out) {
    RunDraft run =
        out.begin("vllm-latency", Tool.VLLM_LATENCY, record.line())
            .figure(Metric.E2E_MS, Stat.MEAN, record.get("avg_latency"), RunDraft.SECONDS);
    record
        .get("percentiles")
        .fields()
        .forEach(
            (rank, value) ->
                Stat.spelt("p" + rank)
                    .ifPresent(stat -> run.figure(Metric.E2E_MS, stat, value, RunDraft.SECONDS)));
    return run;
  }
}
