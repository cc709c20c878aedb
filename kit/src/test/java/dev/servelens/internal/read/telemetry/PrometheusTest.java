package dev.servelens.internal.read.telemetry;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.servelens.internal.record.GpuReading;
import dev.servelens.internal.record.InputFile;
import dev.servelens.internal.record.Measurement;
import dev.servelens.internal.testing.Reads;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

final class PrometheusTest {
  private static final String CACHE =
      "vllm:cache_config_info{block_size=\"16\",engine=\"0\",num_gpu_blocks=\"1000\",%s} 1.0\n";

  private static Map<String, Double> figures(String text) {
    return Reads.of("metrics.txt", text).all(Measurement.class).stream()
        .collect(
            Collectors.toMap(each -> each.figure().metric().name(), each -> each.figure().value()));
  }

  @Test
  void addsLabelSetsButNeverAnOldNameToItsSuccessor() {
    assertThat(
            figures(
                """
        # TYPE vllm:prompt_tokens_total counter
        vllm:prompt_tokens_total{engine="0",model_name="a \\"b\\", }"} 1.5e+06
        vllm:prompt_tokens_total{engine="1",model_name="a \\"b\\", }"} 500000.0
        vllm:prompt_tokens_created{engine="0"} 1.7e+09
        vllm:gpu_prefix_cache_hits_total 50.0
        vllm:prefix_cache_hits_total 50.0
        vllm:prefix_cache_queries_total 200.0
        vllm:time_to_first_token_seconds_bucket{le="+Inf"} 8.0
        vllm:time_to_first_token_seconds_count 8.0
        vllm:time_to_first_token_seconds_sum 2.0
        vllm:time_per_output_token_seconds_count 100.0
        vllm:time_per_output_token_seconds_sum 1.0
        vllm:e2e_request_latency_seconds_count 0.0
        vllm:e2e_request_latency_seconds_sum 0.0
        vllm:spec_decode_num_drafts_total 10.0
        vllm:spec_decode_num_draft_tokens_total 40.0
        vllm:spec_decode_num_accepted_tokens_total 20.0
        """))
        .isEqualTo(
            Map.of(
                "input_tokens",
                2e6,
                "cache_hit_rate",
                0.25,
                "ttft_ms",
                250.0,
                "itl_ms",
                10.0,
                "completed_requests",
                0.0,
                "spec_accept_rate",
                0.5,
                "spec_accept_length",
                3.0));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      mamba_block_size="None" | 16000
      mamba_block_size="544" |
      sliding_window="128" |
      mamba_block_size="544",kv_cache_size_tokens="9000" | 9000
      """)
  void capacityComesFromBlocksOnlyForPlainAttention(String labels, Double tokens) {
    assertThat(figures(CACHE.formatted(labels)).get("kv_capacity_tokens")).isEqualTo(tokens);
  }

  @Test
  void capacityIsPerEngine() {
    String line = CACHE.formatted("");
    assertThat(figures(line + line.replace("engine=\"0\"", "engine=\"1\"")))
        .containsEntry("kv_capacity_tokens", 8000.0);
    assertThat(
            figures(
                "sglang_max_total_num_tokens{tp_rank=\"0\"} 7000.0\nsglang_max_total_num_tokens{tp_rank=\"1\"} 7000.0\n"))
        .isEqualTo(Map.of("kv_capacity_tokens", 7000.0));
  }

  @Test
  void readsLlamaCpp() {
    assertThat(
            figures(
                "llamacpp:prompt_tokens_total 900\nllamacpp:tokens_predicted_total 200\nllamacpp:tokens_predicted_seconds_total 5\n"))
        .isEqualTo(Map.of("input_tokens", 900.0, "output_tokens", 200.0, "tpot_ms", 25.0));
  }

  @Test
  void appendedScrapesAreNotAddedUp() {
    String scrape = "vllm:prompt_tokens_total %d.0\nvllm:generation_tokens_total %d.0\n";
    assertThat(
            figures(
                scrape.formatted(10, 1)
                    + scrape.formatted(30, 3)
                    + "vllm:prompt_tokens_total 40.0\n"))
        .isEqualTo(Map.of("input_tokens", 30.0, "output_tokens", 3.0));
  }

  @Test
  void aCounterThatIsCutOffIsNotRead() {
    String text = "vllm:generation_tokens_total 70.0\nvllm:prompt_tokens_total 3.42";
    assertThat(figures(text)).containsOnlyKeys("output_tokens");
    assertThat(Reads.of("m.prom", text).file().status()).isEqualTo(InputFile.Status.PARTIAL);
  }

  @Test
  void anExportersScrapesTakeTheTimeAboveThem() {
    String scrape = "# 2026-03-03 09:00:0%d\nDCGM_FI_DEV_TOTAL_ENERGY_CONSUMPTION{gpu=\"0\"} %d\n";
    assertThat(
            Reads.of("dcgm.txt", scrape.formatted(1, 5000) + scrape.formatted(2, 7000))
                .all(GpuReading.class))
        .extracting(reading -> String.valueOf(reading.time()), GpuReading::energyCounterJ)
        .containsExactly(tuple("2026-03-03T09:00:01Z", 5.0), tuple("2026-03-03T09:00:02Z", 7.0));
  }
}
