package dev.servelens.internal.read.log;

import static org.assertj.core.api.Assertions.assertThat;

import dev.servelens.internal.record.Start;
import dev.servelens.internal.vocabulary.Metric;
import dev.servelens.internal.vocabulary.Setting;
import java.util.List;
import org.junit.jupiter.api.Test;

class TrtllmTest {
  @Test
  void theRealPoolAndTheConfiguredLengthWin() {
    String log =
        """
        [TensorRT-LLM] TensorRT LLM version: 1.1.0
        [TensorRT-LLM] TensorRT LLM version: 1.1.0
        [TensorRT-LLM][INFO] [MemUsageChange] Allocated 0.25 GiB for max tokens in paged KV cache (4096).
        [03/09/2026-11:18:22] [TRT-LLM] [I] max_seq_len=4001, max_num_requests=24, max_num_tokens=2048, max_batch_size=24
        [TensorRT-LLM][INFO] [MemUsageChange] Allocated 31.25 GiB for max tokens in paged KV cache (512000).
        model='acme/tiny-7b' tokenizer=None skip_tokenizer_init=False max_seq_len=4000 kv_cache_config=KvCacheConfig(enable_block_reuse=True, max_tokens=511990, tokens_per_block=32) build_config=BuildConfig(max_seq_len=9)
        INFO:     Application startup complete.
        """;
    List<Start> starts = Logs.starts(log + log);

    assertThat(starts).hasSize(2);
    assertThat(starts.get(1).settings().only(Setting.Part.SERVER))
        .hasToString(
            "engine=trtllm, engine_version=1.1.0, model=acme/tiny-7b, max_num_seqs=24, max_num_batched_tokens=2048, max_model_len=4000, block_size=32, prefix_caching=true");
    assertThat(starts.get(1).value(Metric.KV_CAPACITY_TOKENS)).hasValue(512_000);
    assertThat(starts.get(1).value(Metric.KV_CACHE_GIB)).hasValue(31.25);
  }
}
