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
  @Override
  public boolean recognises(Json record) {
    return record.has("elapsed_time", "num_requests", "total_num_tokens", "tokens_per_second")
        || record.has("avg_latency", "latencies", "percentiles");
  }

  @Override
  public void read(Json record, Results out) {
    RunDraft run = record.has("latencies") ? latency(record, out) : throughput(record, out);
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

  /** Its token rate counts prompts too, and the output rate cannot be recovered. */
  private static RunDraft throughput(Json record, Results out) {
    return out.begin("vllm-throughput", Tool.VLLM_THROUGHPUT, record.line())
        .value(Metric.DURATION_S, record.get("elapsed_time"))
        .value(Metric.COMPLETED_REQUESTS, record.get("num_requests"))
        .value(Metric.REQUESTS_PER_S, record.get("requests_per_second"))
        .value(Metric.TOTAL_TPS, record.get("tokens_per_second"))
        .value(Metric.other("total_tokens"), record.get("total_num_tokens"))
        .setting(Setting.NUM_PROMPTS, record.get("num_requests"));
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
