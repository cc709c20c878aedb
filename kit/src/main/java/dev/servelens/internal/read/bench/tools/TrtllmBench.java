package dev.servelens.internal.read.bench.tools;

import dev.servelens.internal.read.Json;
import dev.servelens.internal.read.bench.Results;
import dev.servelens.internal.read.bench.RunDraft;
import dev.servelens.internal.read.bench.Shape;
import dev.servelens.internal.read.bench.Tool;
import dev.servelens.internal.vocabulary.Engines;
import dev.servelens.internal.vocabulary.Setting;
import java.util.List;

/** The report of trtllm-bench. */
public final class TrtllmBench implements Shape {
  // Its "total latency" is the time of the whole run.
  private static final FieldMap FIELDS =
      new FieldMap(
          """
          completed_requests = request_info.num_requests
          output_tps = performance.system_output_throughput_tok_s
          total_tps = performance.system_total_throughput_tok_s
          requests_per_s = performance.request_throughput_req_s
          duration_s (ms) = performance.total_latency_ms
          e2e_ms_mean = performance.avg_request_latency_ms
          ttft_ms_mean = streaming_metrics.avg_ttft_ms
          tpot_ms_mean = streaming_metrics.avg_tpot_ms
          user_output_tps_mean = streaming_metrics.token_output_speed_tok_s
          x.request_tps_mean = performance.output_throughput_per_user_tok_s
          e2e_ms_* = performance.request_latency_percentiles_ms
          ttft_ms_* = streaming_metrics.ttft_percentiles
          tpot_ms_* = streaming_metrics.tpot_percentiles
          user_output_tps_* = streaming_metrics.gen_tps_percentiles
          spec_accept_rate = decoding_stats.draft_acceptance_rate_percentiles.average
          spec_accept_length = decoding_stats.acceptance_length_percentiles.average | decoding_stats.acceptance_percentiles.average
          gpu_power_w_mean = energy.average_gpu_power
          hardware = machine.name
          x.mean_concurrency = request_info.avg_num_concurrent_requests
          model = engine.model
          engine_version = engine.version
          kv_cache_dtype = engine.kv_cache_dtype
          quantization = engine.quantization
          max_model_len = engine.max_sequence_length
          gpus = world_info.world_size
          concurrency = request_info.concurrency
          num_prompts = request_info.num_requests
          input_len = request_info.avg_input_length
          output_len = request_info.avg_output_length
          """);

  @Override
  public boolean recognises(Json record) {
    return record.get("performance").has("total_latency_ms")
        && (record.has("world_info") || record.has("request_info"));
  }

  @Override
  public void read(Json record, Results out) {
    RunDraft run = FIELDS.fill(out.begin(Tool.TRTLLM, record.line()), record);
    run.fixed(Setting.ENGINE, Engines.TRTLLM)
        .flag(Engines.TRTLLM, "dtype", record.at("engine", "dtype"));
    for (String flag :
        List.of("tp_size", "pp_size", "ep_size", "max_batch_size", "max_num_tokens")) {
      run.flag(Engines.TRTLLM, flag, record.at("world_info", flag));
    }
    out.add(run);
  }
}
