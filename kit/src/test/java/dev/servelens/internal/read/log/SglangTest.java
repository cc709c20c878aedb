package dev.servelens.internal.read.log;

import static org.assertj.core.api.Assertions.assertThat;

import dev.servelens.internal.record.Samples;
import dev.servelens.internal.record.Settings;
import dev.servelens.internal.record.Start;
import dev.servelens.internal.vocabulary.Metric;
import dev.servelens.internal.vocabulary.Setting;
import java.util.List;
import org.junit.jupiter.api.Test;

class SglangTest {
  private static final String LOG =
      """
      [2026-03-09 11:18:02] server_args=ServerArgs(model_path='acme/tiny-7b', tp_size=2, context_length=None, max_running_requests=200, disable_radix_cache=False, speculative_num_draft_tokens=5, random_seed=81, port=30100)
      [2026-03-09 11:18:20 TP0] Load weight end. type=TinyForCausalLM, avail mem=71.30 GB, mem usage=6.80 GB.
      [2026-03-09 11:18:21 TP0] Use sliding window memory pool. full_layer_tokens=9000, swa_layer_tokens=7200
      [2026-03-09 11:18:21 TP0] KV Cache is allocated. #tokens: 7200, K size: 0.10 GB, V size: 0.20 GB
      [2026-03-09 11:18:21 TP1] KV Cache is allocated. #tokens: 7200, K size: 0.10 GB, V size: 0.20 GB
      [2026-03-09 11:18:21 TP0] KV Cache is allocated. #tokens: 9000, KV size: 2.00 GB
      [2026-03-09 11:18:25 TP0] Load weight end. type=TinyEagle, avail mem=9.00 GB, mem usage=7.10 GB.
      [2026-03-09 11:18:26 TP0] KV Cache is allocated. #tokens: 9000, K size: 0.50 GB, V size: 0.50 GB
      [2026-03-09 11:18:40 TP0] max_total_num_tokens=9000, chunked_prefill_size=-1, max_running_requests=96, context_len=16384, available_gpu_mem=9.10 GB
      [2026-03-09 11:18:45] The server is fired up and ready to roll!
      [2026-03-09 11:20:04 DP1 TP1] Prefill batch, #new-seq: 2, #new-token: 750, #cached-token: 250, token usage: 0.01, #running-req: 10, #queue-req: 0
      [2026-03-09 11:20:05 DP1 TP1] Decode batch, #running-req: 12, #full token: 900, full token usage: 0.10, #swa token: 50, swa token usage: 0.70, accept len: 3.00, accept rate: 0.60, gen throughput (token/s): 941.55, #queue-req: 3,
      [2026-03-09 11:20:09 TP0] KV cache pool is full. Retract requests. #retracted_reqs: 4, #new_token_ratio: 0.3 -> 0.6
      [2026-03-09 11:20:10 TP0] Decode out of memory happened. #retracted_reqs: 2, #new_token_ratio: 0.6 -> 0.7
      """;

  @Test
  void readsTheTargetModelAndTheEffectiveLimits() {
    Start start = Logs.only(LOG);

    assertThat(start.settings().only(Setting.Part.SERVER))
        .hasToString(
            "engine=sglang, model=acme/tiny-7b, tp=2, max_num_seqs=96, max_model_len=16384, chunked_prefill=false, prefix_caching=true, spec_tokens=4");
    assertThat(start.value(Metric.WEIGHTS_GIB)).hasValue(6.8);
    assertThat(start.value(Metric.KV_CACHE_GIB)).hasValue(2.3);
    assertThat(start.value(Metric.KV_CAPACITY_TOKENS)).hasValue(9000);
    assertThat(start.value(Start.PREEMPTIONS)).hasValue(6);
    assertThat(start.outcome()).isEqualTo(Start.Outcome.READY);
  }

  @Test
  void aPrefillRowHasNoOutputRateAndAcceptanceIsDefinedAsVllmDoes() {
    Start start = Logs.only(LOG);

    assertThat(Logs.column(start, Samples.Field.OUTPUT_TPS)).containsExactly(Double.NaN, 941.55);
    assertThat(Logs.column(start, Samples.Field.CACHE_HIT_RATE)).containsExactly(0.25, Double.NaN);
    assertThat(Logs.column(start, Samples.Field.KV_USAGE)).containsExactly(0.01, 0.1);
    assertThat(Logs.column(start, Samples.Field.SPEC_ACCEPT_RATE)).containsExactly(Double.NaN, 0.5);
    assertThat(Logs.column(start, Samples.Field.ENGINE)).containsExactly(1.0, 1.0);
  }

  @Test
  void aRestartWithAnotherSeedAndPortIsTheSameConfiguration() {
    List<Start> starts =
        Logs.starts(
            LOG + LOG.replace("=81", "=7").replace("30100", "30200").replace("9.10", "8.90"));

    assertThat(starts).hasSize(2);
    assertThat(
            Settings.varying(
                starts.stream().map(start -> start.settings().only(Setting.Part.SERVER)).toList()))
        .isEmpty();
  }
}
