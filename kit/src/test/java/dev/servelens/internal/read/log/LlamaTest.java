package dev.servelens.internal.read.log;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.servelens.internal.record.Failure;
import dev.servelens.internal.record.Figure;
import dev.servelens.internal.record.Request;
import dev.servelens.internal.record.Start;
import dev.servelens.internal.render.Words;
import dev.servelens.internal.testing.Fixtures;
import dev.servelens.internal.vocabulary.Metric;
import dev.servelens.internal.vocabulary.Setting;
import java.util.List;
import java.util.Objects;
import org.junit.jupiter.api.Test;

class LlamaTest {
  private static final String CONTEXT =
      """
      llama_model_loader: loaded meta data with 30 key-value pairs and 291 tensors from m/tiny.gguf (version GGUF V3 (latest))
      load_tensors:   CPU_Mapped model buffer size =   256.00 MiB
      load_tensors:        CUDA0 model buffer size =  4096.00 MiB
      llama_context: constructing llama_context
      llama_context: n_seq_max     = 6
      llama_context: n_ctx         = 12288
      llama_context: n_ctx_seq     = 2048
      llama_context: n_batch       = 1024
      llama_context: n_ctx_seq (2048) < n_ctx_train (32768) -- not all of it is used
      llama_kv_cache:      CUDA0 KV buffer size =   512.00 MiB
      llama_kv_cache: size =  512.00 MiB (  2048 cells,  32 layers,  6/6 seqs), K (q8_0):  340.00 MiB, V (q4_0):  172.00 MiB
      """;
  private static final String OLLAMA =
      "time=2026-03-09T11:18:02.000+01:00 level=INFO source=routes.go:1 msg=\"Listening on [::]:11500 (version 0.12.3)\"\n";

  private static String runner(String model, int context) {
    return "time=2026-03-09T11:19:00.000+01:00 level=INFO source=server.go:2 msg=\"starting llama server\" cmd=\"/opt/ollama runner --model "
        + model
        + " --ctx-size "
        + context
        + " --batch-size 256 --parallel 2 --port 40100\"\n";
  }

  @Test
  void aTrialFitAndADraftModelDoNotChangeTheMainModelsFigures() {
    String start =
        "build: 6123 (0a1b2c3d) with cc\nsrv    load_model: loading model 'm/tiny.gguf'\n"
            + CONTEXT.replace("12288", "99999")
            + CONTEXT
            + "srv    load_model: loading draft model 'm/draft.gguf'\n"
            + CONTEXT.replace("tiny", "draft").replace("12288", "777").replace("1024", "77")
            + "slot   load_model: id  0 | task -1 | new slot, n_ctx = 2048\nmain: model loaded\n";
    List<Start> starts = Logs.starts(start + start.replace("6123", "6200"));

    assertThat(starts)
        .extracting(each -> each.settings().value(Setting.ENGINE_VERSION))
        .containsExactly("b6123", "b6200");
    assertThat(starts.get(0).settings())
        .hasToString(
            "engine=llama.cpp, engine_version=b6123, model=m/tiny.gguf, max_num_seqs=6, max_num_batched_tokens=1024, max_model_len=2048, kv_cache_dtype=q8_0, cache_type_v=q4_0, speculative_model=m/draft.gguf");
    assertThat(starts.get(0).figures())
        .extracting(Figure::metric, Figure::value)
        .containsExactlyInAnyOrder(
            tuple(Metric.KV_CAPACITY_TOKENS, 12288.0),
            tuple(Metric.KV_CACHE_GIB, 0.5),
            tuple(Metric.WEIGHTS_GIB, 4.0));
  }

  @Test
  void aTimingBlockIsARequestInEverySpelling() {
    Start start =
        Logs.only(
            """
            slot update_slots: id  2 | task 17 | new prompt, n_ctx_slot = 2048, n_keep = 0, task.n_tokens = 620
            slot update_slots: id  3 | task 18 | new prompt, n_ctx_slot = 2048, n_keep = 0, task.n_tokens = 40
            slot print_timing: id  2 | task 17 | n_decoded =    50, tg =  39.00 t/s
            slot print_timing: id  2 | task 17 |
            prompt eval time =     250.00 ms /   500 tokens (    0.50 ms per token,  2000.00 tokens per second)
                   eval time =    2000.00 ms /    80 tokens (   25.00 ms per token,    40.00 tokens per second)
                  total time =    2250.00 ms /   580 tokens
            0.09.000.001 I slot print_timing: id  3 | task 18 | prompt eval time =  20.00 ms / 40 tokens ( 0.50 ms per token, 2000.00 tokens per second)
            0.09.000.002 I slot print_timing: id  3 | task 18 |        eval time =   0.00 ms /  1 tokens ( 0.00 ms per token, 1000000.00 tokens per second)
            INFO [print_timings] prompt eval time     = 10.00 ms / 5 tokens ( 2.00 ms per token, 500.00 tokens per second) | timestamp=1700000000 id_slot=0
            INFO [print_timings] generation eval time = 90.00 ms / 9 runs   (10.00 ms per token, 100.00 tokens per second) | timestamp=1700000000 id_slot=0
            """);

    assertThat(start.requests())
        .extracting(
            Request::inputTokens,
            Request::cachedTokens,
            Request::outputTokens,
            Request::ttftMs,
            Request::e2eMs,
            Request::userOutputTps)
        .containsExactly(
            tuple(620.0, 120.0, 80.0, 250.0, 2250.0, 40.0),
            tuple(40.0, 0.0, 1.0, 20.0, 20.0, Double.NaN),
            tuple(5.0, Double.NaN, 9.0, 10.0, 100.0, 100.0));
    assertThat(start.first()).hasToString("2023-11-14T22:13:20Z");
  }

  @Test
  void ollamasModelLoadsAreOneStartThatKeepsWhatTheyShare() {
    Start start = Logs.only(OLLAMA + runner("/m/a", 8192) + runner("/m/b", 4096));

    assertThat(start.settings().only(Setting.Part.SERVER))
        .hasToString(
            "engine=ollama, engine_version=0.12.3, max_num_seqs=2, max_num_batched_tokens=256");
    assertThat(start.value(Metric.KV_CAPACITY_TOKENS)).isEmpty();
    assertThat(start.first()).hasToString("2026-03-09T10:18:02Z");
  }

  @Test
  void ollamaReadsAHeaderAgainWithoutLosingTheLoad() {
    String header = CONTEXT.lines().findFirst().orElseThrow() + "\n";
    String load = header + runner("m/tiny.gguf", 12288) + CONTEXT;
    Start start = Logs.only(OLLAMA + load + load);

    assertThat(start.value(Metric.KV_CACHE_GIB)).hasValue(0.5);
    assertThat(start.value(Metric.WEIGHTS_GIB)).hasValue(4);
  }

  @Test
  void anAllocationThatOllamaRetriesIsNoFailure() {
    String refused =
        OLLAMA
            + runner("/m/a", 8192)
            + "ggml: allocating 900.00 MiB on device 0: cudaMalloc failed: out of memory\n";

    assertThat(Logs.only(refused).failure()).isNotNull();
    assertThat(
            Logs.only(
                    refused
                        + "time=2026-03-09T11:19:04.000+01:00 level=INFO source=server.go:3 msg=\"llama runner started in 3.10 seconds\"\n")
                .failure())
        .isNull();
  }

  @Test
  void ourOwnStudyHasThirteenStartsOfWhichElevenDifferAndWork() {
    List<Start> starts = Fixtures.h200().starts();

    assertThat(starts).hasSize(13);
    assertThat(starts.stream().map(Start::failure).filter(Objects::nonNull))
        .extracting(Failure::kind, failure -> Words.ENGLISH.text(failure.advice()))
        .containsExactly(
            tuple(
                Failure.Kind.BAD_ARGUMENT,
                "This engine has no flag --max-num-batched-tokens; it calls that setting -b."),
            tuple(
                Failure.Kind.OOM,
                "A KV cache of 4194304 tokens needs 448 GiB, and 134 GiB were free after the weights. Use about -c 1127424 or less, or nearly halve a 16-bit cache with -ctk q8_0 -ctv q8_0."));
    assertThat(
            starts.stream()
                .filter(start -> start.failure() == null)
                .map(start -> start.settings().only(Setting.Part.SERVER).values())
                .distinct())
        .hasSize(11);
  }
}
