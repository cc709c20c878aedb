package dev.servelens.internal.read.log;

import static org.assertj.core.api.Assertions.assertThat;

import dev.servelens.internal.record.Basis;
import dev.servelens.internal.record.Failure;
import dev.servelens.internal.record.Origin;
import dev.servelens.internal.record.Settings;
import dev.servelens.internal.render.Words;
import dev.servelens.internal.vocabulary.Setting;
import java.util.Objects;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RemediesTest {
  private static String advice(String log) {
    Failure failure = Objects.requireNonNull(Logs.only(log).failure());
    return Words.ENGLISH.text(Objects.requireNonNull(failure.advice()));
  }

  private static Knobs knobs(String engine, String version, String cache) {
    return new Knobs(
        Settings.builder()
            .put(Setting.ENGINE, engine, Basis.LOG, Origin.NONE)
            .put(Setting.ENGINE_VERSION, version, Basis.LOG, Origin.NONE)
            .put(Setting.KV_CACHE_DTYPE, cache, Basis.LOG, Origin.NONE)
            .build());
  }

  @ParameterizedTest
  @CsvSource({
    "vllm, 0.11.0, auto, --kv-cache-dtype fp8",
    "vllm, 0.4.0, auto, --kv-cache-dtype fp8_e5m2",
    "vllm, 0.11.0, fp8,",
    "sglang, 0.5.5, auto, --kv-cache-dtype fp8_e4m3",
    "sglang, 0.4.1, auto, --kv-cache-dtype fp8_e5m2",
    "llama.cpp, b5649, f16, -ctk q8_0 -ctv q8_0 -fa",
    "llama.cpp, b9222, f16, -ctk q8_0 -ctv q8_0 -fa on",
    "llama.cpp, b9222, q4_0,",
    "ollama, 0.12.3, f16, OLLAMA_KV_CACHE_TYPE=q8_0 OLLAMA_FLASH_ATTENTION=1",
    "ollama, 0.3.6, f16,",
    "trtllm, 1.2.0, auto,"
  })
  void aSmallerCacheIsOfferedOnlyInWordsThatTheReleaseTakes(
      String engine, String version, String cache, String words) {
    assertThat(knobs(engine, version, cache).smallerCache().orElse(null)).isEqualTo(words);
  }

  @ParameterizedTest
  @CsvSource({
    "vllm, --max-model-len, --gpu-memory-utilization",
    "sglang, --context-length, --mem-fraction-static",
    "trtllm, --max_seq_len, --kv_cache_free_gpu_memory_fraction",
    "llama.cpp, -c, -ngl",
    "ollama, num_ctx, num_gpu",
    "lmdeploy, --session-len, --cache-max-entry-count",
    "tgi, --max-total-tokens, --cuda-memory-fraction",
    "mlx, max_model_len, gpu_memory_utilization"
  })
  void noEngineIsOfferedAnothersFlags(String engine, String context, String share) {
    Knobs knobs = knobs(engine, "", "auto");

    assertThat(knobs.flag(Setting.MAX_MODEL_LEN)).isEqualTo(context);
    assertThat(knobs.flag(knobs.share())).isEqualTo(share);
  }

  @Test
  void aFlagThatWasRenamedGetsItsOtherName() {
    assertThat(
            advice(
                "error while handling argument \"--draft-max\": the argument has been removed.\n"))
        .endsWith("no flag --draft-max; it calls that setting --spec-draft-n-max.");
    assertThat(advice("error: invalid argument: --spec-draft-n-max\n"))
        .endsWith("it calls that setting --draft-max.");
    assertThat(advice("vllm: error: unrecognized arguments: --speculative-model acme/draft\n"))
        .endsWith("it calls that setting --speculative-config.");
    assertThat(advice("vllm: error: unrecognized arguments: --num-scheduler-steps 8\n"))
        .startsWith("This version has no flag --num-scheduler-steps.");
  }

  @Test
  void sglangsCacheGrowsOnlyWithItsShare() {
    String log =
        """
        [2026-03-09 11:18:02] server_args=ServerArgs(model_path='acme/tiny-7b', mem_fraction_static=0.3)
        RuntimeError: Not enough memory. Please try to increase --mem-fraction-static.
        """;

    assertThat(advice(log))
        .contains("Raise --mem-fraction-static (now 0.3)")
        .doesNotContain("--context-length", "--chunked-prefill-size");
  }

  @ParameterizedTest
  @CsvSource({
    "build 11669 (Debian) with GNU 16.2.0, b11669",
    "build 9222 (0a1b2c3d) with GNU 14.3.0, b9222",
    "build 1 (0a1b2c3d) with GNU 14.3.0, 0a1b2c3d",
    "build 0 (Debian) with GNU 14.3.0,"
  })
  void aPackagersBuildOfLlamaCppStatesItsVersion(String line, String version) {
    String log =
        "0.00.005.740 I cmn  common_param: common_params_print_info: "
            + line
            + "\nsrv    load_model: loading model 'm/tiny.gguf'\n";

    assertThat(Logs.only(log).settings().value(Setting.ENGINE_VERSION)).isEqualTo(version);
  }
}
