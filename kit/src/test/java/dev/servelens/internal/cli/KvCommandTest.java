package dev.servelens.internal.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.servelens.KvCalculator;
import dev.servelens.ServelensException;
import dev.servelens.internal.testing.Fixtures;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class KvCommandTest {
  /** 64 KiB a token. */
  private static final String CONFIG =
      """
      {
        "num_hidden_layers": 16,
        "hidden_size": 2048,
        "num_attention_heads": 16,
        "num_key_value_heads": 8,
        "max_position_embeddings": 8192
      }
      """;

  @TempDir Path folder;
  private Path config;

  @BeforeEach
  void writeConfig() {
    config = Fixtures.write(folder, "model/config.json", CONFIG);
  }

  @Test
  void printsOneRow() {
    Fixtures.Outcome outcome =
        Fixtures.cli(
            "kv",
            "--config",
            config,
            "--kv-cache-gib=4",
            "--prefix-caching=false",
            "--format=json");
    assertThat(outcome.out())
        .containsOnlyOnce("\"kv_capacity_tokens\":65536,")
        .contains("\"max_concurrency\":8,", "\"bytes_per_token\":65536,", "\"reason\":null");
  }

  @Test
  void decliningIsAnAnswer() {
    Fixtures.Outcome outcome =
        Fixtures.cli(
            "kv",
            "--config",
            config,
            "--kv-cache-gib=4",
            "--kv-cache-dtype=nvfp4",
            "--format=json");
    assertThat(outcome.status()).isZero();
    assertThat(outcome.out()).contains("\"kv_capacity_tokens\":null", "nvfp4 cache is not known");
  }

  @Test
  void warnsWhenNoFullRequestFits() {
    assertThat(Fixtures.cli("kv", "--config", config, "--kv-cache-gib=0.25").out())
        .containsIgnoringWhitespaces("not enough for one request");
  }

  @Test
  void variesOneSetting() {
    assertThat(
            Fixtures.cli(
                    "kv",
                    "--config",
                    config.getParent(),
                    "--kv-cache-gib=4",
                    "--vary=tp=1,2",
                    "--format=csv")
                .out())
        .contains("\n1,65536,", "\n2,131072,");
  }

  @Test
  void readsAConfigurationSavedOnWindows() throws IOException {
    Files.writeString(config, "\uFEFF" + CONFIG.replace("\n", "\r\n"), StandardCharsets.UTF_16LE);
    assertThat(KvCalculator.of(config.toString()).set("kv_cache_gib", 4).predict().tokens())
        .hasValue(65_536);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          --kv-cache-gib=4 --tp=0                  | --tp cannot be 0
          --kv-cache-gib=lots                      | a number of GiB
          --kv-cache-gib=4,5                       | write decimals with a point
          --kv-cache-gib=4 --tokens=9              | exactly one of
          --tp=2                                   | exactly one of
          --kv-cache-gib=4 --engine=vlm            | one of vllm, sglang, llama.cpp
          --kv-cache-gib=4 --pp=17                 | 16 layers
          --kv-cache-gib=4 --vary=blok_size=8      | the nearest is block_size
          --kv-cache-gib=4 --set=tp=2              | apply to a study
          --gpu-gib=80 --gpu-memory-utilization=90 | such as 0.9
          """)
  void refusesABadCall(String flags, String remedy) {
    Fixtures.Outcome outcome =
        Fixtures.cli(
            Stream.concat(Stream.of("kv", "--config=" + config), Stream.of(flags.split(" ")))
                .toArray());
    assertThat(outcome.status()).isEqualTo(2);
    assertThat(outcome.err()).contains(remedy);
  }

  @Test
  void namesTheLineOfABadNumber() {
    Fixtures.write(folder, "model/config.json", CONFIG.replace(" 8,", " -8,"));
    assertThatThrownBy(() -> KvCalculator.of(config.toString()).set("kv_cache_gib", 4).predict())
        .isInstanceOf(ServelensException.class)
        .hasMessageContainingAll("config.json:5", "num_key_value_heads");
  }

  @Test
  void checksAStudyAgainstTheFormula() {
    Path log =
        Fixtures.write(
            folder,
            "study/server.log",
            """
            INFO 03-04 10:00:00 [core.py:77] Initializing a V1 LLM engine (v0.11.0) with config: model='acme/tiny', max_seq_len=8192, tensor_parallel_size=2, kv_cache_dtype=fp8
            INFO 03-04 10:00:20 [gpu_worker.py:298] Available KV cache memory: 4.00 GiB
            INFO 03-04 10:00:21 [kv_cache_utils.py:1087] GPU KV cache size: 262,144 tokens
            """);
    assertThat(Fixtures.cli("kv", log, "--config", config).out()).contains("matches the logs");
    assertThat(Fixtures.cli("kv", log, "--config", config, "--tp=1").out())
        .containsPattern("off by .50");
  }
}
