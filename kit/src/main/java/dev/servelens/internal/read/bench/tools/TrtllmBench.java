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
import java.util.List;

/** The report of trtllm-bench. */
public final class TrtllmBench implements Shape {
  @Override
  public boolean recognises(Json record) {
    return record.get("performance").has("total_latency_ms")
        && (record.has("world_info") || record.has("request_info"));
  }

  @Override
  public void read(Json record, Results out) {
    Json overall = record.get("performance");
    Json streaming = record.get("streaming_metrics");
    Json drafts = record.get("decoding_stats");
    RunDraft run =
        out.begin(Tool.TRTLLM, record.line())
            .value(Metric.COMPLETED_REQUESTS, record.at("request_info", "num_requests"))
            .value(Metric.OUTPUT_TPS, overall.get("system_output_throughput_tok_s"))
            .value(Metric.TOTAL_TPS, overall.get("system_total_throughput_tok_s"))
            .value(Metric.REQUESTS_PER_S, overall.get("request_throughput_req_s"))
            // Its "total latency" is the time of the whole run.
            .figure(
                Metric.DURATION_S,
                Stat.VALUE,
                overall.get("total_latency_ms"),
                1 / RunDraft.SECONDS)
            .figure(Metric.E2E_MS, Stat.MEAN, overall.get("avg_request_latency_ms"), 1)
            .figure(Metric.TTFT_MS, Stat.MEAN, streaming.get("avg_ttft_ms"), 1)
            .figure(Metric.TPOT_MS, Stat.MEAN, streaming.get("avg_tpot_ms"), 1)
            .figure(Metric.USER_OUTPUT_TPS, Stat.MEAN, streaming.get("token_output_speed_tok_s"), 1)
            .figure(
                Metric.other("request_tps"),
                Stat.MEAN,
                overall.get("output_throughput_per_user_tok_s"),
                1)
            .statistics(Metric.E2E_MS, overall.get("request_latency_percentiles_ms"), 1)
            .statistics(Metric.TTFT_MS, streaming.get("ttft_percentiles"), 1)
            .statistics(Metric.TPOT_MS, streaming.get("tpot_percentiles"), 1)
            .statistics(Metric.USER_OUTPUT_TPS, streaming.get("gen_tps_percentiles"), 1)
            .value(
                Metric.SPEC_ACCEPT_RATE, drafts.at("draft_acceptance_rate_percentiles", "average"))
            .value(Metric.SPEC_ACCEPT_LENGTH, drafts.at("acceptance_length_percentiles", "average"))
            .value(
                Metric.other("mean_concurrency"),
                record.at("request_info", "avg_num_concurrent_requests"));
    settings(run, record);
    out.add(run);
  }

  private static void settings(RunDraft run, Json record) {
    Json engine = record.get("engine");
    Json world = record.get("world_info");
    Json requests = record.get("request_info");
    run.fixed(Setting.ENGINE, Engines.TRTLLM)
        .setting(Setting.MODEL, engine.get("model"))
        .setting(Setting.ENGINE_VERSION, engine.get("version"))
        .setting(Setting.KV_CACHE_DTYPE, engine.get("kv_cache_dtype"))
        .setting(Setting.QUANTIZATION, engine.get("quantization"))
        .positive(Setting.MAX_MODEL_LEN, engine.get("max_sequence_length"))
        .positive(Setting.GPUS, world.get("world_size"))
        .positive(Setting.CONCURRENCY, requests.get("concurrency"))
        .positive(Setting.NUM_PROMPTS, requests.get("num_requests"))
        .positive(Setting.INPUT_LEN, requests.get("avg_input_length"))
        .positive(Setting.OUTPUT_LEN, requests.get("avg_output_length"))
        .flag(Engines.TRTLLM, "dtype", engine.get("dtype"));
    for (String flag :
        List.of("tp_size", "pp_size", "ep_size", "max_batch_size", "max_num_tokens")) {
      run.flag(Engines.TRTLLM, flag, world.get(flag));
    }
  }
}
