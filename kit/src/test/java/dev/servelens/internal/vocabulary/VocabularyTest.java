package dev.servelens.internal.vocabulary;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class VocabularyTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      textBlock =
          """
          P99 Time-to-First-Token (s); FIGURE ttft_ms p99 s
          time_to_first_token_s; FIGURE ttft_ms value s
          meanTtftMs; FIGURE ttft_ms mean ms
          首字延迟 99分位（毫秒）; FIGURE ttft_ms p99 毫 秒
          latency (ms/token); FIGURE tpot_ms value ms / token
          Output token throughput (tok/s); FIGURE output_tps value
          output_tokens_per_second_per_user; FIGURE user_output_tps value
          总吞吐量; FIGURE total_tps value
          memory.gpu [MiB]; FIGURE vram_gib value mib
          total prompt tokens; FIGURE input_tokens value
          avg isl; FIGURE x.input_len mean
          prompt tokens; OPEN input value
          生成速度; OPEN token_rate value
          decode t/s; OPEN decode_rate value
          throughput; OPEN throughput value
          req_s; OPEN qps value
          bs; OPEN batch_size value
          Max Concurrency (users); SETTING max_concurrency value
          開始時間; BEGAN 開始時間 value
          """)
  void headers(String header, String wanted) {
    Meaning meaning = Vocabulary.header(header);
    assertThat(
            String.join(
                    " ",
                    meaning.kind().name(),
                    meaning.name(),
                    meaning.stat().name(),
                    meaning.unit())
                .strip())
        .isEqualTo(wanted);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "queue latency",
        "token latency",
        "total ttft",
        "tps per gpu",
        "e2e_tps",
        "vram_total_gb",
        "temperature",
        "model size",
        "KV cache",
        "memory (GB)",
        "ratio (%)",
        "tp4 ttft",
        "q8 tok/s",
        "ttft (tok/s)",
        "GPU (MB)",
        "requests (timed out)"
      })
  void aHeaderThatCouldBeSomethingElseSaysNothing(String header) {
    assertThat(Vocabulary.header(header).kind()).isEqualTo(Meaning.Kind.UNKNOWN);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      textBlock =
          """
          b512-np32_c8-r2.json; {max_num_batched_tokens=512, max_num_seqs=32, concurrency=8}
          测试并发16; {concurrency=16}
          40并发_输入4k; {concurrency=40, input_len=4096}
          serve-2.5qps; {request_rate=2.5}
          no-enable-prefix-caching; {prefix_caching=false}
          prefix-caching-disable-chunked-prefill; {chunked_prefill=false}
          关闭前缀缓存; {prefix_caching=false}
          llama-b9010; {}
          np200; {}
          out-2; {}
          pp512; {}
          c8192; {}
          abc8; {}
          prefix-caching; {}
          """)
  void names(String name, String wanted) {
    assertThat(Vocabulary.stated(name)).hasToString(wanted);
  }

  @Test
  void aShortFormHoldsOnlyWhereItIsSafe() {
    assertThat(Vocabulary.serverFlag(Engines.LLAMA_CPP, "c")).isEqualTo("arg.n_ctx");
    assertThat(Vocabulary.setting("c")).contains(Setting.CONCURRENCY);
    assertThat(Vocabulary.flag("-n")).contains(Setting.OUTPUT_LEN);
    assertThat(Vocabulary.flag("--n")).isEmpty();
    assertThat(Vocabulary.serverFlag(Engines.VLLM, "max_concurrency"))
        .isEqualTo("arg.max_concurrency");
    assertThat(Vocabulary.serverFlag(Engines.SGLANG, "context_length"))
        .isEqualTo(Setting.MAX_MODEL_LEN);
    assertThat(Vocabulary.setting("context_length")).contains(Setting.CONTEXT);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      value = {
        "arg.devices; 0,1",
        "arg.size; 500M",
        "model; 4K",
        "input_len; 4 ms",
        "concurrency; 80%"
      })
  void aValueThatIsNoAmountStaysText(String setting, String text) {
    assertThat(Vocabulary.value(setting, text)).isEqualTo(text);
  }

  @Test
  void aLoneMIsReadByItsMetric() {
    assertThat(WrittenUnit.factor(Metric.KV_CAPACITY_TOKENS, "M")).isEqualTo(1e6);
    assertThat(WrittenUnit.factor(Metric.VRAM_GIB, "M")).isEqualTo(1.0 / 1024);
    assertThat(WrittenUnit.factor(Metric.DURATION_S, "m")).isNaN();
  }
}
