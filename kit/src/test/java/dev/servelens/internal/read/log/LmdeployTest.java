package dev.servelens.internal.read.log;

import java.util.Arrays;
import dev.servelens.internal.vocabulary.Metric;
import org.junit.jupiter.params.ParameterizedTest;
import dev.servelens.internal.record.Samples;
import dev.servelens.internal.vocabulary.Setting;
import dev.servelens.internal.record.Start;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.provider.ValueSource;
import static org.assertj.core.api.Assertions.assertThat;
class LmdeployTest {
  private static final String BLOCKS =
      """
      [TM][INFO] [BlockManager] block_size = 4.000 MB
      [TM][INFO] [BlockManager] max_block_count = 5120
      """;

  @Test
  void turboMindsBlocksAreTokensOnlyWhereTheirLengthIsStated() {
    Start start =
        Logs.only(
            "x - lmdeploy - INFO - input backend=turbomind, backend_config=TurbomindEngineConfig(tp=2,"
                + " session_len=6000, max_batch_size=48, cache_block_seq_len=32, quant_policy=8)\n"
                + BLOCKS);
    assertThat(start.settings().values())
        .containsEntry("engine", "lmdeploy")
        .containsEntry("max_num_seqs", 48L)
        .containsEntry("max_model_len", 6000L)
        .containsEntry("kv_cache_dtype", "int8");
    assertThat(start.value(Metric.KV_CAPACITY_TOKENS)).hasValue(163_840);
    assertThat(start.value(Metric.KV_CACHE_GIB)).hasValue(20);
    assertThat(Logs.only(BLOCKS).value(Metric.KV_CAPACITY_TOKENS)).isEmpty();
    assertThat(Logs.only(BLOCKS.replace("4.000", "4")).value(Metric.KV_CACHE_GIB)).isEmpty();
  }

  @Test
  void aDraftModelsCacheIsNotTheModels() {
    String cache = "CacheConfig(max_batches=8, block_size=64, num_cpu_blocks=0, num_gpu_blocks=%d, a=1)\n";
    assertThat(Logs.only(cache.formatted(100) + cache.formatted(7)).value(Metric.KV_CAPACITY_TOKENS))
        .hasValue(6400);
  }

  @ParameterizedTest
  @ValueSource(strings = {"lmdeploy.statistics", "lmdeploy.first-statistics"})
  void requestsWaitInTheServerAndInTheEngine(String rule) {
    Start start = Logs.only(Rules.ALL.get(RulesTest.names().indexOf(rule)).sampleLine() + "\n");
    assertThat(start.settings().text(Setting.ENGINE)).contains("lmdeploy");
    assertThat(Arrays.copyOf(Samples.Field.values(), 5))
        .extracting(field -> start.samples().value(field, 0))
        .containsExactly(355.1, 812.4, 9.0, 6.0, 0.123);
  }
}
