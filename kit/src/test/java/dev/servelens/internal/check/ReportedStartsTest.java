package dev.servelens.internal.check;

import static org.assertj.core.api.Assertions.assertThat;

import dev.servelens.internal.record.BenchRun;
import dev.servelens.internal.record.Doubt;
import dev.servelens.internal.record.Failure;
import dev.servelens.internal.record.Settings;
import dev.servelens.internal.record.Start;
import dev.servelens.internal.study.Dataset;
import dev.servelens.internal.testing.Fixtures;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Which starts a bug report tells of, how each ended, and the verdict on them. */
class ReportedStartsTest {
  private static final String LOADED =
      "llama_model_loader: loaded meta data with 9 key-value pairs and 9 tensors from wren-7b.gguf (version GGUF V3)\nllama_context: n_ctx = 512\n";
  private static final String ANSWER =
      "prompt eval time = 250.00 ms / 500 tokens (0.50 ms per token, 2000.00 tokens per second)\n       eval time = 2000.00 ms / 80 tokens (25.00 ms per token, 40.00 tokens per second)\n";
  private static final String OTHER_ANSWER =
      "prompt eval time = 100.00 ms / 100 tokens (1.00 ms per token, 1000.00 tokens per second)\n       eval time = 1000.00 ms / 50 tokens (20.00 ms per token, 50.00 tokens per second)\n";
  private static final String ENGINE =
      "INFO 03-09 11:18:02 [core.py:7] Initializing a V1 LLM engine (v0.10.1) with config: model='acme/wren-7b', tensor_parallel_size=1\n";
  private static final String TRAFFIC =
      "INFO 03-09 11:20:02 [loggers.py:7] Avg prompt throughput: 9.0 tokens/s, Avg generation throughput: 20.0 tokens/s, Running: 1 reqs, Waiting: 0 reqs\n";
  private static final String TRACEBACK = "Traceback (most recent call last):\n";
  private static final String SWEEP =
      "|    PP |     TG |   N_KV |   T_PP s | S_PP t/s |   T_TG s | S_TG t/s |\n|---|---|---|---|---|---|---|\n| 512 | 128 | 0 | 2.000 | 256.00 | 8.000 | 16.00 |\n";

  @TempDir Path folder;

  private static String fenced(String log) {
    return "\n```\n" + log + "```\n\n";
  }

  private static String frame(String path, String function) {
    return "  File \"/env/" + path + "\", line 7, in " + function + "\n";
  }

  private static String scored(double invalid) {
    return fenced(
        "Accuracy: 0.410\nInvalid: "
            + invalid
            + "\nLatency: 20.000 s\nOutput throughput: 900.000 token/s\n");
  }

  private Dataset report(String title, String body) {
    return Fixtures.load(Fixtures.write(folder, "issue.md", "# " + title + "\n\n" + body));
  }

  private Dataset report(String body) {
    return report("A report", body);
  }

  private List<String> outcomes(String body) {
    return report(body).starts().stream()
        .sorted(Comparator.comparingInt(start -> start.origin().line()))
        .map(start -> start.outcome().code())
        .toList();
  }

  private List<Failure> failures(String body) {
    return report(body).starts().stream()
        .flatMap(start -> Stream.ofNullable(start.failure()))
        .toList();
  }

  private static List<String> doubts(Dataset data) {
    return Stream.concat(data.facts(Doubt.class).stream(), Validity.of(data).stream())
        .map(Doubt::code)
        .toList();
  }

  @Test
  void aCrashedServersOwnAnswersAreNoOthersThatWorked() {
    String crash = fenced(LOADED + ANSWER + "CUDA error: misaligned address\n");
    assertThat(Scorecard.of(report(crash), List.of(), false).isGo()).isFalse();
    assertThat(Scorecard.of(report(crash + fenced(LOADED + OTHER_ANSWER)), List.of(), false).isGo())
        .isTrue();
  }

  @Test
  void aSocketThatFailsAfterTheEngineIsNoCause() {
    assertThat(
            failures(
                fenced(
                    ENGINE
                        + "RuntimeError: no kernel for wrens\nzmq.error.ZMQError: Socket closed\n")))
        .extracting(Failure::evidence)
        .containsExactly("RuntimeError: no kernel for wrens");
  }

  @Test
  void aModelThatFailsToLoadAfterAnswersIsAnotherStart() {
    assertThat(
            outcomes(
                fenced(ANSWER)
                    + fenced("llama_model_load: error loading model: missing tensor 'wren'\n")))
        .containsExactly("ready", "failed");
  }

  @Test
  void anExceptionAboveAFreshStartUpEndedAnEarlierOne() {
    String error = "TypeError: sing() takes 2 arguments\n";
    assertThat(outcomes("In vLLM:" + fenced(error) + fenced(ENGINE + TRAFFIC)))
        .containsExactly("failed", "ready");
    assertThat(outcomes("In vLLM:" + fenced(error) + fenced(ENGINE + TRAFFIC + error)))
        .containsExactly("ready");
  }

  @Test
  void aQuotedErrorThatTheWholeLogGetsOverIsNoStart() {
    String error = "ggml_vulkan: allocating: ErrorOutOfDeviceMemory\n";
    assertThat(outcomes(fenced(error) + fenced(LOADED + error + "main: model loaded\n" + ANSWER)))
        .containsExactly("ready");
  }

  @Test
  void aClientThatGaveUpIsAFailedRun() {
    Dataset data =
        report(
            fenced(
                TRACEBACK
                    + frame("benchmark_serving.py", "benchmark")
                    + "ValueError: Initial test run failed - no answer\n"));
    assertThat(data.runs()).extracting(BenchRun::status).containsExactly(BenchRun.Status.FAILED);
    assertThat(Scorecard.of(data, List.of(), false).isGo()).isFalse();
  }

  @Test
  void aFaultBelowARowIsACrash() {
    assertThat(outcomes(fenced(SWEEP + "CUDA error: misaligned address\n")))
        .containsExactly("crashed");
  }

  @Test
  void ggmlsLastWordCountsWhereItsReasonIsMissing() {
    String abort = "/src/ggml/src/ggml-cuda/ggml-cuda.cu:81: CUDA error\n";
    assertThat(outcomes(fenced(abort))).containsExactly("failed");
    assertThat(failures(fenced(abort + "CUDA error: misaligned address\n")))
        .extracting(Failure::evidence)
        .containsExactly("CUDA error: misaligned address");
  }

  @Test
  void anErrorInTheEnginesStepIsADeathThoughARequestShowsIt() {
    assertThat(
            outcomes(
                fenced(
                    TRACEBACK
                        + frame("starlette/routing.py", "app")
                        + frame("vllm/engine/llm_engine.py", "step")
                        + "KeyError: 'wren'\n")))
        .containsExactly("crashed");
  }

  @ParameterizedTest
  @CsvSource({"/v1/chat/completions, true", "/v1/models, false"})
  void aRejectedInferenceRequestIsADoubt(String path, boolean doubted) {
    String line =
        "INFO:     10.0.0.7:5120 - \"POST " + path + " HTTP/1.1\" 422 Unprocessable Entity\n";
    assertThat(doubts(report(TRAFFIC + line)).contains("request_errors")).isEqualTo(doubted);
  }

  @ParameterizedTest
  @CsvSource({"87, 1", "5, 2", "900, 2"})
  void aPieceGoesOnWhereTheTasksNumbersDo(int task, int starts) {
    assertThat(
            outcomes(
                fenced(LOADED + "slot 0 is processing [task id: 5]\n" + ANSWER)
                    + fenced("slot 1 is processing [task id: " + task + "]\n" + OTHER_ANSWER)))
        .hasSize(starts);
  }

  @Test
  void timingsThatAreShownAgainAreOneRunAndOneStart() {
    Dataset data = report(fenced(LOADED + ANSWER) + "In short:" + fenced(ANSWER));
    assertThat(data.runs()).hasSize(1);
    assertThat(data.starts()).hasSize(1);
  }

  @Test
  void timingsTakeTheGpuOfTheirOwnHeading() {
    Dataset data =
        report(
            "Slow on an RTX 3090",
            fenced(LOADED + ANSWER) + "## With an RTX 4090 instead\n" + fenced(OTHER_ANSWER));
    assertThat(data.runs().get(1).settings().text("hardware").orElseThrow()).contains("4090");
  }

  @Test
  void syclNamesItsMainDevice() {
    Start start =
        report(fenced("Using device 0 (Intel(R) Arc(TM) B580 Graphics) as main device\n" + LOADED))
            .starts()
            .get(0);
    assertThat(start.settings().text("hardware").orElseThrow()).contains("B580");
  }

  @Test
  void aScriptsCallIsTheCommandOfItsStart() {
    String script =
        "name = \"acme/wren-7b\"\nsize = 512\nsize = 4096\nllm = LLM(name,  # the model\n  tensor_parallel_size=2, max_model_len=size, extra=dict(a=1, dtype=\"half\"))\n";
    String log =
        TRACEBACK
            + frame("vllm/entrypoints/llm.py", "__init__")
            + "torch.OutOfMemoryError: CUDA out of memory.\n";
    Settings settings = report(fenced(script) + fenced(log)).starts().get(0).settings();
    assertThat(settings.text("model")).hasValue("acme/wren-7b");
    assertThat(settings.number("tp")).hasValue(2);
    assertThat(settings.has("max_model_len")).isFalse();
  }

  @Test
  void asidesAndTablesOfOtherThingsAreNoStarts() {
    assertThat(outcomes(scored(0) + "> I moved two layers since it was OOM at 30k context.\n"))
        .isEmpty();
    assertThat(
            outcomes(
                scored(0)
                    + "| context | KV cache size (MiB) |\n|--|--|\n| 1024 | 32.25 |\n| 2048 | 64.50 |\n"))
        .isEmpty();
    assertThat(
            outcomes(
                scored(0)
                    + "## With an fp8 kv cache\n\n| mode | avg_tokens |\n|--|--|\n| greedy | 15200 |\n"))
        .isEmpty();
  }

  @Test
  void failingToAllocateIsRunningOutOfMemory() {
    assertThat(failures("The larger model failed to load after failing to allocate its buffers.\n"))
        .extracting(Failure::kind)
        .containsExactly(Failure.Kind.OOM);
  }

  @ParameterizedTest
  @CsvSource({"0.35, true", "0.02, false"})
  void manyInvalidAnswersAreADoubt(double share, boolean doubted) {
    assertThat(doubts(report(scored(share))).contains("invalid_answers")).isEqualTo(doubted);
  }

  @ParameterizedTest
  @CsvSource({"The server hangs after a test, true", "Fix a hang after a test, false"})
  void aTitleThatTellsOfAHangIsADoubtWithoutALogToo(String title, boolean doubted) {
    assertThat(doubts(report(title, scored(0))).contains("failure_not_shown")).isEqualTo(doubted);
  }
}
