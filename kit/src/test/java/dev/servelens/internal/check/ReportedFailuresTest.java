package dev.servelens.internal.check;

import static org.assertj.core.api.Assertions.assertThat;

import dev.servelens.internal.record.Failure;
import dev.servelens.internal.record.Start;
import dev.servelens.internal.study.Dataset;
import dev.servelens.internal.testing.Fixtures;
import dev.servelens.internal.vocabulary.Metric;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What {@code check} makes of the logs in a bug report. */
class ReportedFailuresTest {
  private static final String DECODING =
      "[2026-03-09 11:20:05] Decode batch. #running-req: 2, #token: 910, token usage: 0.02, gen throughput (token/s): 94.55, #queue-req: 0\n";
  private static final String BANNER =
      "INFO 03-09 11:18:02 [api_server.py:77] vLLM API server version 0.10.1\n";
  private static final String LOADED =
      "llama_context: n_ctx = 512\nmain: server is listening on http://127.0.0.1:8100\n";
  private static final String FAILED =
      "INFO:     10.0.0.7:5120 - \"POST /v1/completions HTTP/1.1\" 500 Internal Server Error\n";
  private static final String TRACEBACK = "Traceback (most recent call last):\n";
  private static final String LOADING =
      "  File \"/env/vllm/worker/wren.py\", line 7, in load_model\n";

  @TempDir Path folder;

  private static String fenced(String log) {
    return "\n```\n" + log + "```\n";
  }

  private Dataset report(String title, String body) {
    return Fixtures.load(Fixtures.write(folder, "issue.md", "# " + title + "\n\n" + body));
  }

  private Dataset report(String body) {
    return report("A report", body);
  }

  private Start only(String body) {
    List<Start> starts = report(body).starts();
    assertThat(starts).hasSize(1);
    return starts.get(0);
  }

  private List<String> causes(String body) {
    return report(body).starts().stream()
        .flatMap(start -> Stream.ofNullable(start.failure()))
        .map(Failure::evidence)
        .toList();
  }

  private static String said(Dataset data) {
    return Validity.of(data).stream()
        .map(each -> each.code() + " " + Made.text(each.message()))
        .collect(Collectors.joining("\n"));
  }

  @ParameterizedTest
  @CsvSource({
    "[Bug] Server hangs after an hour, true",
    "Crash with long prompts, true",
    "推理时卡住, true",
    "Fix a crash with long prompts, false",
    "Change the default backend, false",
    "An hour with no crashes, false"
  })
  void aTitleThatTheLogDoesNotBearOutIsADoubt(String title, boolean doubted) {
    assertThat(said(report(title, fenced(DECODING))).contains("failure_not_shown"))
        .isEqualTo(doubted);
    assertThat(said(report(title, fenced(DECODING + "Segmentation fault\n"))))
        .doesNotContain("failure_not_shown");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        FAILED,
        "slot unavailable\n",
        "srv    send_error: task id = 4, error: the prompt is too long\n",
        "{\"level\":\"INFO\",\"status\":503,\"method\":\"POST\",\"path\":\"/completion\"}\n",
        "[GIN] 2026/03/09 - 11:20:05 | 500 |  1.2s |  127.0.0.1 | POST     \"/api/chat\"\n"
      })
  void requestsThatFailedAreCounted(String line) {
    assertThat(said(report(fenced(LOADED + line + line))))
        .contains("request_errors", "at least 2 requests");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "INFO:     10.0.0.7:5120 - \"GET /health HTTP/1.1\" 503 Service Unavailable\n",
        "INFO:     10.0.0.7:5120 - \"POST /v1/completions HTTP/1.1\" 200 OK\n"
      })
  void aProbeOrAnAnswerIsNot(String line) {
    assertThat(said(report(fenced(LOADED + line)))).isEmpty();
  }

  @Test
  void norIsARequestThatCameBeforeTheServerWasUp() {
    assertThat(said(report(fenced(FAILED + LOADED)))).isEmpty();
  }

  @Test
  void aFailedRequestDoesNotPartTheTrafficFromTheDeath() {
    Start start = only(fenced(DECODING) + fenced(FAILED) + fenced("Segmentation fault\n"));

    assertThat(start.outcome()).isEqualTo(Start.Outcome.CRASHED);
    assertThat(start.figure(Start.REQUEST_ERRORS)).isEmpty();
  }

  @Test
  void aPromptThatEveryRankRefusesIsOneAndShowsThatItServed() {
    String refusal =
        "[2026-03-09 11:20:09 TP%d] Input length (9100 tokens) exceeds the maximum allowed length (8186 tokens).\n";
    Start start =
        only(fenced(refusal.formatted(0) + refusal.formatted(1) + "Segmentation fault\n"));

    assertThat(start.value(Start.REQUEST_ERRORS)).hasValue(1);
    assertThat(start.outcome()).isEqualTo(Start.Outcome.CRASHED);
  }

  @ParameterizedTest
  @ValueSource(strings = {"starlette/routing.py", "vllm/entrypoints/openai/serving_chat.py"})
  void aRequestsTracebackIsQuotedAndIsNoDeath(String handler) {
    Dataset data =
        report(
            fenced(
                BANNER
                    + FAILED
                    + TRACEBACK
                    + "  File \"/env/"
                    + handler
                    + "\", line 7, in answer\n"
                    + "  File \"/env/vllm/inputs/wren.py\", line 7, in parse\n"
                    + "ValueError: the image has no pixels\n"));

    assertThat(data.starts()).singleElement().extracting(Start::failure).isNull();
    assertThat(said(data))
        .contains("server_errors", "ValueError: the image has no pixels")
        .doesNotContain("request_errors");
  }

  @Test
  void aRetractionShowsThatItServed() {
    assertThat(
            only(fenced(
                    "[2026-03-09 11:20:09] Retract requests. #retracted_reqs: 4\nSegmentation fault\n"))
                .outcome())
        .isEqualTo(Start.Outcome.CRASHED);
  }

  @Test
  void aLineBehindAProgressBarIsRead() {
    assertThat(
            only("Prompts:  5%|#   | 5/100 [00:09<03:00,  1.90s/it]WARNING 03-09 11:20:07 scheduler.py:14] Sequence group 7 is preempted by PreemptionMode.RECOMPUTE mode. total_num_cumulative_preemption=51\n")
                .value(Start.PREEMPTIONS))
        .hasValue(51);
  }

  @Test
  void aPerplexityThatIsNoNumberIsADoubt() {
    assertThat(said(report(fenced("llama_context: n_ctx = 512\n[1]7.25,[2]-nan,[3]-nan,\n"))))
        .contains("not_a_number");
  }

  @Test
  void aFailedInitialisationIsFatal() {
    assertThat(
            causes(
                "Initialization failed. router_init_state: "
                    + TRACEBACK
                    + "  File \"/env/sglang/srt/wren.py\", line 7, in build\nKeyError: 'beak'\n"))
        .containsExactly("KeyError: 'beak'");
  }

  @Test
  void aFramesSourceIsNoSentence() {
    assertThat(
            causes(
                LOADING.stripLeading()
                    + "raise RuntimeError(f\"NCCL error: {why}\")\nRuntimeError: NCCL error: invalid usage\n"))
        .containsExactly("RuntimeError: NCCL error: invalid usage");
  }

  @Test
  void anErrorThatRayCountsIsTheSameError() {
    assertThat(
            causes(
                fenced(LOADING + "KeyError: 'beak' [repeated 3x across cluster]\n")
                    + fenced(LOADING + "KeyError: 'beak'\n")))
        .containsExactly("KeyError: 'beak'");
  }

  @Test
  void aTracebackGoesOnAfterAnElision() {
    assertThat(
            causes(
                "ERROR 03-09 11:18:30 [core.py:3] EngineCore hit an exception: "
                    + TRACEBACK
                    + "# (shortened)\nERROR 03-09 11:18:30 [core.py:3] ImportError: no beak\n"))
        .containsExactly("ImportError: no beak");
  }

  @Test
  void anErrorThatBlamesAnEarlierOneGivesWayToIt() {
    String later =
        "RuntimeError: CUDA error: operation failed due to a previous error during capture\n";

    assertThat(
            causes(
                BANNER
                    + "box:4:4 [0] init.cc:9 NCCL WARN Cuda failure 'a bad stream was used'\n"
                    + later))
        .singleElement()
        .asString()
        .contains("bad stream");
    assertThat(causes(fenced(BANNER + "ValueError: no beak\n" + later)))
        .containsExactly("ValueError: no beak");
    assertThat(causes(fenced(BANNER + "AssertionError\n" + later))).containsExactly(later.strip());
  }

  @Test
  void anExceptionWithAMessageReplacesItsBareSelf() {
    assertThat(
            causes(
                fenced(
                    "ERROR 03-09 11:31:40 [core.py:7] EngineCore encountered a fatal error.\nTimeoutError\nTimeoutError: rank 1 gave no answer\n")))
        .containsExactly("TimeoutError: rank 1 gave no answer");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "Worker VllmWorkerProcess pid 41 died, exit code: 1",
        "RuntimeError('Engine process (pid 41) died.')"
      })
  void aDeathThatAParentNoticesIsExplainedByWhatCameBefore(String notice) {
    assertThat(
            causes(
                fenced(
                    "KeyError: 'beak'\nERROR 03-09 11:31:40 a.py:9] "
                        + notice
                        + "\nValueError: the queue is closed\n")))
        .containsExactly("KeyError: 'beak'");
  }

  @Test
  void aWorkersLoopCatchesNothing() {
    assertThat(
            only(fenced(
                    "  File \"/env/vllm/v1/wren.py\", line 7, in worker_busy_loop\n  File \"/env/vllm/v1/wren.py\", line 9, in sample_tokens\nKeyError: 'beak'\n"))
                .outcome())
        .isEqualTo(Start.Outcome.CRASHED);
  }

  @ParameterizedTest
  @CsvSource({
    "CUDA error 2 at /src/ggml-cuda.cu:90: out of memory, OOM",
    "CUDA error 700 at /src/ggml-cuda.cu:90: an illegal access, OTHER",
    "zmq.error.ZMQError: Operation not supported, OTHER"
  })
  void anErrorHasItsKind(String line, Failure.Kind kind) {
    assertThat(only(BANNER + line + "\n").failure()).extracting("kind").isEqualTo(kind);
  }

  @ParameterizedTest
  @CsvSource({"wren.gguf, 1", "lark.gguf, 2"})
  void theSameErrorUnderAnotherCommandIsAnotherFailure(String model, int failures) {
    String attempt = "$ ./llama-cli -m %s\nGGML_ASSERT: ggml.c:90: rows > 0\n";

    assertThat(causes(fenced(attempt.formatted("wren.gguf")) + fenced(attempt.formatted(model))))
        .hasSize(failures);
  }

  @ParameterizedTest
  @CsvSource({"./llama-cli -m lark.gguf, 2", "python benchmark_serving.py --model wren, 1"})
  void anotherLaunchOpensAnotherStart(String command, int starts) {
    assertThat(
            report(
                    fenced("./llama-server -m wren.gguf\nllama_context: n_ctx = 512\n")
                        + fenced(command + "\nCUDA error: out of memory\n"))
                .starts())
        .hasSize(starts);
  }

  @Test
  void aBlockSizeThatTheEngineOverridesCounts() {
    assertThat(
            only(fenced(
                    "INFO 03-09 11:18:02 a.py:1] args: Namespace(block_size=16, gpu_memory_utilization=0.9)\n"
                        + "INFO 03-09 11:18:03 a.py:1] Wren optimal block size is 32, overriding currently set 16\n"
                        + "INFO 03-09 11:18:04 a.py:1] # CPU blocks: 100\n"))
                .value(Metric.KV_CAPACITY_TOKENS))
        .hasValue(3200);
  }

  @Test
  void aConvertersLinesAreNoServersAndAMixHasItsOwnName() {
    Start start =
        only(
            fenced(
                "Vulkan0: Intel Arc A770 (Mesa) | uma: 0 | fp16: 1\nprint_info: file type   = IQ3_S mix - 3.66 bpw\nINFO:hf-to-gguf:gguf: file type = 1\nllama_context: n_ctx = 512\n"));

    assertThat(start.settings().text("quantization")).hasValue("IQ3_M");
    assertThat(start.settings().text("hardware").orElseThrow()).contains("A770");
  }
}
