package dev.servelens.internal.kv.predict;

import static dev.servelens.internal.kv.predict.Models.capacity;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Predictions against what real servers printed. Their memory is rounded to 0.01 GiB. */
class PrintedCapacityTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          llama-8b     | kv_cache_gib=105.97 max_model_len=1024                                  |  868080 | 847.73
          llama-70b    | kv_cache_gib=10.57 tp=4 kv_cache_dtype=fp8 max_model_len=131072         |  276976 |   2.11
          qwen2.5-7b   | kv_cache_gib=56.25 max_model_len=8192                                   | 1053328 | 128.58
          qwen2.5-7b   | kv_cache_gib=32.66 pp=2 max_model_len=32768                             | 1223104 |  37.33
          deepseek-r1  | kv_cache_gib=62.24 tp=4 kv_cache_dtype=fp8 max_model_len=163840         | 1901888 |  11.61
          deepseek-r1  | kv_cache_gib=121.35 tp=4 max_model_len=262144 count_rule=context        | 1854204 |   7.07
          glm-5        | kv_cache_gib=18.51 tp=8 kv_cache_dtype=fp8_ds_mla spec_tokens=3 max_model_len=202752 | 319232 | 1.57
          glm-5        | kv_cache_gib=18.42 tp=8 dcp=4 kv_cache_dtype=fp8_ds_mla spec_tokens=3 max_model_len=202752 | 1271040 | 6.27
          gpt-oss-20b  | kv_cache_gib=15.77 max_model_len=32768 engine_version=0.13.0rc2.dev1    |  344560 |  19.71
          gemma4-26b   | kv_cache_gib=40.61 max_model_len=8192 max_num_batched_tokens=4096 engine_version=0.20.0 | 177440 | 35.75
          gemma4-26b   | kv_cache_gib=83.89 max_model_len=262144 max_num_batched_tokens=2496     | 3875400 |  14.78
          qwen3-next   | kv_cache_gib=7.09 tp=2 max_model_len=16384 count_rule=share             |  154496 |  33.47
          qwen3.6-35b  | kv_cache_gib=28.34 max_model_len=4096 count_rule=share                  |  370656 | 201.00
          qwen3.6-35b  | kv_cache_gib=6.01 kv_cache_dtype=fp8 max_model_len=131072 prefix_caching=true | 569878 | 4.35
          qwen3.6-35b  | kv_cache_gib=74.22 spec_tokens=3 max_model_len=262144                   | 3366051 |  12.84
          qwen3.8-27b  | kv_cache_gib=76.4 kv_cache_dtype=fp8 spec_tokens=3 max_model_len=262144 | 2192477 |   8.36
          nemotron-30b | kv_cache_gib=68.97 kv_cache_dtype=fp8 max_model_len=262144 engine_version=0.19.1 | 4819104 | 86.16
          """)
  void vllm(String model, String settings, double tokens, double concurrency) {
    Capacity predicted = capacity(model, settings);
    assertThat((double) predicted.tokens()).isCloseTo(tokens, withinPercentage(0.1));
    assertThat(predicted.concurrency()).isCloseTo(concurrency, within(0.005 + concurrency / 1000));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          qwen3-next   | tp=2                              |  544
          qwen3.6-35b  | tp=1                              | 1056
          qwen3.6-35b  | spec_tokens=3                     | 1072
          qwen3.6-35b  | kv_cache_dtype=fp8                | 2096
          qwen3.8-27b  | kv_cache_dtype=fp8 spec_tokens=3  | 1600
          nemotron-30b | kv_cache_dtype=fp8                | 4176
          """)
  void blockThatHoldsARecurrentState(String model, String settings, double block) {
    assertThat(capacity(model, settings + " kv_cache_gib=9 max_model_len=8192").blockSize())
        .isEqualTo(block);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          qwen3-235b  | kv_cache_gib=19.8 tp=16                      | 441600
          deepseek-r1 | kv_cache_gib=11.74 tp=32 dp=16 dp_attention=true | 179328
          laguna      | kv_cache_gib=28.93                           | 185897
          """)
  void sglang(String model, String settings, double tokens) {
    assertThat((double) capacity(model, "engine=sglang " + settings).tokens())
        .isCloseTo(tokens, withinPercentage(0.1));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          qwen3.6-35b | kv_cache_dtype=q8_0                |  353.28 | 34048 |  62.81
          qwen3.6-35b | kv_cache_dtype=q4_0                |  187.03 | 34048 |  62.81
          qwen3.6-35b | max_num_seqs=4 kv_unified=true     |  135.00 |  6912 | 251.25
          qwen3.6-35b | max_num_seqs=2                     |  160.00 |  8192 | 125.62
          gemma4-e4b  | kv_cache_dtype=f16                 | 1024.00 | 65536 |  40.00
          """)
  void llamaCppBothWays(String model, String settings, double mib, long cells, double extraMib) {
    Capacity predicted =
        capacity(model, "engine=llama.cpp kv_cache_gib=" + mib / 1024 + " " + settings);
    assertThat(predicted.tokens()).isEqualTo(cells);
    assertThat(predicted.extraBytes() / (1 << 20)).isCloseTo(extraMib, within(0.006));
    assertThat(
            Models.predict(model, "engine=llama.cpp tokens=" + cells + " " + settings).memoryGib()
                * 1024)
        .isCloseTo(mib, within(0.006));
  }

  @Test
  void memoryLeftOnTheCard() {
    assertThat(
            Models.predict(
                    "llama-8b",
                    "gpu_gib=79.18 gpu_memory_utilization=0.95 weights_gib=44.76 overhead_gib=2.26")
                .memoryGib())
        .isCloseTo(28.20, within(0.005));
    assertThat(
            Models.predict(
                    "llama-8b",
                    "engine=sglang gpu_gib=274.38 gpu_memory_utilization=0.827 weights_gib=139.96")
                .memoryGib())
        .isCloseTo(86.9, within(0.06));
  }
}
