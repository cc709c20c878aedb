package dev.servelens.internal.kv.predict;

import static dev.servelens.internal.kv.predict.Models.capacity;
import static dev.servelens.internal.kv.predict.Models.predict;
import static org.assertj.core.api.Assertions.assertThat;

import dev.servelens.internal.vocabulary.Message;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class PredictorTest {
  @Test
  void ranksBeyondTheHeadsSaveNothing() {
    assertThat(
            Stream.of(1, 2, 4, 8)
                .map(tp -> capacity("qwen2.5-7b", "kv_cache_gib=7 tp=" + tp).tokens()))
        .containsExactly(131_072L, 262_144L, 524_288L, 524_288L);
  }

  @Test
  void dataParallelAttentionDividesHeadsWithinEachCopy() {
    assertThat(
            capacity("llama-8b", "engine=sglang kv_cache_gib=1 tp=8 dp=4 dp_attention=true")
                .bytesPerToken())
        .isEqualTo(65_536);
  }

  @Test
  void theAssumedMemoryShareIsThatOfVllmsVersion() {
    String card = "gpu_gib=100 weights_gib=20 overhead_gib=2";
    assertThat(capacity("llama-8b", card).tokens()).isEqualTo(70 * 8192);
    assertThat(capacity("llama-8b", card + " engine_version=0.19.1").tokens()).isEqualTo(68 * 8192);
  }

  @Test
  void theTightestStageDecides() {
    // 61 layers fall 15, 15, 16, 15, and the third stage has the least memory for each.
    assertThat(capacity("deepseek-r1", "pp=4 kv_cache_gib=9,9,9,8.9").tokens()).isEqualTo(524_288);
  }

  @Test
  void aHybridsStagesEachHoldPartOfEveryGroup() {
    long whole = capacity("qwen3.6-35b", "kv_cache_gib=20 count_rule=share").tokens();
    assertThat(capacity("qwen3.6-35b", "kv_cache_gib=10 pp=2 count_rule=share").tokens())
        .isEqualTo(whole);
  }

  @Test
  void gemma3PadsItsLastGroup() {
    ModelConfig config =
        ModelConfig.parse(
            "config.json",
            """
            {"text_config": {"model_type": "gemma3_text", "num_hidden_layers": 62, "head_dim": 128,
             "num_key_value_heads": 16, "sliding_window": 1024}}""");
    // 10 full and 52 sliding layers make 7 groups of 10; a block takes 1.25 MiB.
    assertThat(
            predict(config, "kv_cache_gib=8.75 count_rule=share").capacity().orElseThrow().tokens())
        .isEqualTo(1024 * 16);
  }

  @Test
  void theBudgetCostsASlidingModelCapacityAndAPlainOneNone() {
    String settings = "kv_cache_gib=30 max_model_len=65536 max_num_batched_tokens=";
    assertThat(capacity("gemma4-26b", settings + 16384).tokens())
        .isLessThan(capacity("gemma4-26b", settings + 2048).tokens() / 2);
    assertThat(capacity("gemma4-26b", settings + "2048 concurrent_batches=2"))
        .isEqualTo(capacity("gemma4-26b", settings + 4096));
    assertThat(capacity("llama-8b", settings + 16384))
        .isEqualTo(capacity("llama-8b", settings + 2048));
  }

  @Test
  void mambaTwoCachesItsStateAtEveryChunkAlignedBlock() {
    Capacity cached =
        capacity(
            "nemotron-30b",
            "kv_cache_gib=10 kv_cache_dtype=fp8 prefix_caching=true max_model_len=42240");
    assertThat(cached.blockSize()).isEqualTo(4224);
    assertThat(cached.concurrency()).isEqualTo(cached.blocks() / (5 * 10));
  }

  @Test
  void aPrintedBlockIsTakenAndAKernelBlockOnlyAligns() {
    String settings = "kv_cache_gib=10 count_rule=share block_size=";
    assertThat(capacity("qwen3.6-35b", settings + 528).blockSize()).isEqualTo(528);
    assertThat(capacity("qwen3.6-35b", settings + 128).blockSize()).isEqualTo(1152);
  }

  @Test
  void aShortRequestStillPaysForItsRecurrentState() {
    Capacity hybrid =
        capacity(
            "qwen3.6-35b", "num_gpu_blocks_override=400 request_tokens=100 max_model_len=8192");
    assertThat(hybrid.requestsFit()).isEqualTo(100);
  }

  @Test
  void slidingRequestsShareTheTokensInFlight() {
    // 100 blocks are in flight, and a request takes 100 full blocks and 9 sliding ones.
    String settings = "num_gpu_blocks_override=1190 max_num_batched_tokens=1600 max_model_len=8192";
    assertThat(capacity("gpt-oss-20b", settings + " request_tokens=1600").requestsFit())
        .isEqualTo(10);
  }

  @Test
  void aCheckpointTurnsAutoIntoFp8AndSaysSo() {
    String model = "llama-8b quantization_config={\"kv_cache_scheme\":{\"num_bits\":8}}";
    assertThat(capacity(model, "kv_cache_gib=1").tokens()).isEqualTo(16_384);
    assertThat(predict(model, "kv_cache_gib=1").notes())
        .extracting(Message::key)
        .contains("kv.note.checkpoint_fp8");
    assertThat(capacity(model, "kv_cache_gib=1 kv_cache_dtype=bf16").tokens()).isEqualTo(8192);
  }

  @Test
  void llamaCppStoresKeysAndValuesInTheirOwnTypesAndALatentOnce() {
    assertThat(
            capacity("llama-8b", "engine=llama.cpp tokens=1 kv_cache_dtype=q8_0/q4_0")
                .bytesPerToken())
        .isEqualTo(32 * 1024 * 52 / 32.0);
    assertThat(capacity("deepseek-r1", "engine=llama.cpp tokens=1").bytesPerToken())
        .isEqualTo(61 * 576 * 2);
  }

  @ParameterizedTest
  @ValueSource(strings = {"llama-8b", "glm-5", "gemma4-26b", "qwen3.6-35b", "nemotron-30b"})
  void theMemoryFoundForSomeTokensIsTheLeastThatHoldsThem(String model) {
    double gib = predict(model, "tokens=300000 max_model_len=32768").memoryGib();
    assertThat(capacity(model, "max_model_len=32768 kv_cache_gib=" + (gib + 1e-6)).tokens())
        .isGreaterThanOrEqualTo(300_000);
    assertThat(capacity(model, "max_model_len=32768 kv_cache_gib=" + (gib - 1e-6)).tokens())
        .isLessThan(300_000);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          llama-8b compress_ratios=[4,128]     | kv_cache_gib=9                          | compressed
          llama-8b attention_chunk_size=8192   | kv_cache_gib=9                          | key
          llama-8b mamba_d_state=16            | kv_cache_gib=9                          | key
          deepseek-r1 linear_attn_config={}    | kv_cache_gib=9                          | key
          llama-8b hybrid_override_pattern="??????????????????????????????????" | kv_cache_gib=9 | layer
          llama-8b                             | kv_cache_gib=9 kv_cache_dtype=nvfp4     | dtype
          llama-8b                             | kv_cache_gib=9 kv_cache_dtype=q8_0      | dtype
          llama-8b                             | kv_cache_gib=9 spec_tokens=4            | draft
          llama-8b                             | kv_cache_gib=9 engine=trtllm            | engine
          llama-8b                             | gpu_gib=80 weights_gib=15               | overhead
          deepseek-r1                          | kv_cache_gib=9 pp=2                     | uneven
          gemma4-26b                           | kv_cache_gib=9                          | no_length
          gemma4-26b                           | kv_cache_gib=9 engine_version=0.8.5     | old_vllm
          gemma4-26b                           | kv_cache_gib=9 dcp=2                    | dcp
          """)
  void declinesWhereNoFormulaHolds(String model, String settings, String reason) {
    PredictedCapacity prediction = predict(model, settings);
    assertThat(prediction.capacity()).isEmpty();
    assertThat(prediction.reason().map(Message::key)).contains("kv.decline." + reason);
  }
}
