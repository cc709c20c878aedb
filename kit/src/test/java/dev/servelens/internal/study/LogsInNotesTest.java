package dev.servelens.internal.study;

import static dev.servelens.internal.study.Printouts.fenced;
import static dev.servelens.internal.study.Printouts.statistics;
import static org.assertj.core.api.Assertions.assertThat;

import dev.servelens.internal.check.Scorecard;
import dev.servelens.internal.check.Validity;
import dev.servelens.internal.record.BenchRun;
import dev.servelens.internal.record.Doubt;
import dev.servelens.internal.record.Failure;
import dev.servelens.internal.record.Samples;
import dev.servelens.internal.record.Start;
import dev.servelens.internal.tables.Findings;
import dev.servelens.internal.testing.Texts;
import dev.servelens.internal.vocabulary.Metric;
import dev.servelens.internal.vocabulary.Setting;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The pieces of a server's log in an issue go to the reader of logs, and not to that of prose. */
class LogsInNotesTest {
  private static final String SIZED =
      "INFO 04-09 10:14:00 [kv_cache_utils.py:1] GPU KV cache size: %s tokens\n";
  private static final String DIED =
      "ERROR 04-09 10:15:40 [core.py:1] torch.OutOfMemoryError: CUDA out of memory. Tried to allocate 96.00 MiB.\n";

  private Folder folder;

  @BeforeEach
  void open(@TempDir Path root) {
    folder = new Folder(root);
  }

  private List<Start> starts(String text) {
    return folder.issue(text).read().starts();
  }

  @ParameterizedTest
  @ValueSource(strings = {"```text\n%s```\n", "%s", "> ```\n> %s```\n", "```%s```\n"})
  void statisticsAreSamplesAndTheSentenceAboutThemIsNoRun(String form) {
    List<Start> starts =
        starts(
            "I only get 84.3 tokens/s of output throughput:\n\n"
                + form.formatted(statistics(10, 84.3) + statistics(20, 86.1)));
    assertThat(starts)
        .singleElement()
        .satisfies(start -> assertThat(start.samples().size()).isEqualTo(2));
    assertThat(folder.read().runs()).isEmpty();
  }

  @Test
  void piecesThatGoOnFromEachOtherAreOneStartUnderItsCommand() {
    List<Start> starts =
        starts(
            fenced("vllm serve acme/wren-4b --max-num-seqs 24\n")
                + "It starts:"
                + fenced(SIZED.formatted("52,000"))
                + "Then it serves:"
                + fenced(statistics(10, 84.3))
                + "And then it failed with OOM:"
                + fenced(DIED));
    assertThat(starts).hasSize(1);
    assertThat(starts.get(0).outcome()).isEqualTo(Start.Outcome.CRASHED);
    assertThat(starts.get(0).value(Metric.KV_CAPACITY_TOKENS)).hasValue(52_000);
    assertThat(starts.get(0).settings().number(Setting.MAX_NUM_SEQS)).hasValue(24);
    assertThat(Scorecard.of(folder.read(), List.of(), false).isGo()).isFalse();
  }

  @Test
  void piecesThatTellOfTheSameThingAreTwoStarts() {
    List<Start> starts =
        starts(
            "Before:"
                + fenced(SIZED.formatted("52,000"))
                + "After:"
                + fenced(SIZED.formatted("61,000")));
    assertThat(starts)
        .extracting(start -> start.value(Metric.KV_CAPACITY_TOKENS).orElse(0))
        .containsExactly(52_000.0, 61_000.0);
    assertThat(starts)
        .extracting(start -> start.settings().text(Setting.VARIANT).orElse(""))
        .containsExactly("Before", "After");
  }

  @Test
  void aPastedLogServesNoFileBesideIt() {
    folder.with("c8.json", Texts.result(10, 8, 400));
    assertThat(starts(fenced(SIZED.formatted("52,000") + statistics(10, 84.3)))).hasSize(1);
    assertThat(folder.read().runs()).singleElement().extracting(BenchRun::link).isNull();
  }

  @Test
  void theMachinesDescriptionSaysNothingOfTheServer() {
    String dump =
        "Collecting environment information...\nModel name:   Quartz 9 Processor\nL2 cache:  64 MiB\n[pip3] transformers==4.51.0\n";
    folder.with(
        "issue.md",
        "# Slow vLLM\n"
            + fenced(dump)
            + fenced("vllm serve acme/wren-4b -tp 2\n")
            + fenced(Printouts.serving(8, 400)));
    assertThat(folder.setting("engine_version")).containsExactly("-");
    assertThat(folder.setting("model")).containsExactly("acme/wren-4b");
  }

  @Test
  void aServersTimingsAreReadBehindSecondsSinceTheEpoch() {
    List<Start> starts =
        starts(
            """
            [1707000090] all slots are idle and system prompt is empty, clear the KV cache
            [1707000094] slot 0 : in cache: 0 tokens | to process: 100 tokens
            [1707000100] print_timings: prompt eval time =    2000.00 ms /   100 tokens (   20.00 ms per token,    50.00 tokens per second)
            [1707000100] print_timings:        eval time =    4000.00 ms /    40 runs   (  100.00 ms per token,    10.00 tokens per second)
            [1707000100] print_timings:       total time =    6000.00 ms
            """);
    assertThat(starts)
        .singleElement()
        .satisfies(start -> assertThat(start.figure(Metric.KV_CAPACITY_TOKENS)).isEmpty());
    assertThat(folder.runs("output_tps")).containsExactly(10.0);
  }

  @Test
  void anEngineWhoseStepTimedOutIsDead() {
    String traceback =
        """
        Traceback (most recent call last):
          File "vllm/engine/async_llm_engine.py", line 1, in run_engine_loop
            async with asyncio_timeout(ENGINE_ITERATION_TIMEOUT_S):
        asyncio.exceptions.TimeoutError
        """;
    assertThat(starts(fenced(statistics(10, 84.3) + traceback)))
        .extracting(Start::outcome)
        .containsExactly(Start.Outcome.CRASHED);
  }

  @Test
  void neitherADraftsNorItsTargetsTimingsAreTheSpeedOfTheAnswer() {
    String timings =
        """
        %s:

        llama_print_timings:        load time =     500.00 ms
        llama_print_timings:        eval time =    %s ms /   100 runs   (   %s ms per token,    %s tokens per second)
        llama_print_timings:       total time =    9000.00 ms

        """;
    starts(
        fenced(
            timings.formatted("draft", "1000.00", "10.00", "100.00")
                + timings.formatted("target", "4000.00", "40.00", "25.00")));
    assertThat(folder.read().runs()).isEmpty();
  }

  private static String request(int task, double speed) {
    return String.format(
        Locale.ROOT,
        """
        slot launch_slot_: id  0 | task %d | processing task
        prompt eval time =     160.00 ms /    40 tokens (    4.00 ms per token,   250.00 tokens per second)
               eval time =    %.2f ms /    90 tokens (   %.2f ms per token,    %.2f tokens per second)
              total time =    9163.00 ms /   130 tokens
        """,
        task,
        90_000 / speed,
        1000 / speed,
        speed);
  }

  @Test
  void aFewOfAServersAnswersAreRunsApartFromTheCommandLines() {
    starts(fenced(Printouts.llamaTimings(25)) + fenced(request(1, 10)));

    assertThat(folder.runs("tool")).containsExactlyInAnyOrder("llama-cli", "llama-server");
    assertThat(folder.repeats()).containsExactly(1, 1);
  }

  @Test
  void aServersAnswersAreNoRunsWhereTheyAreManyOrOverlap() {
    starts(fenced(request(1, 10).repeat(7)));
    assertThat(folder.read().runs()).isEmpty();

    starts(fenced("slot launch_slot_: id  1 | task 2 | processing task\n" + request(1, 10)));
    assertThat(folder.read().runs()).isEmpty();
  }

  @Test
  void aRetractionIsNoCrash() {
    assertThat(
            starts(
                fenced(
                    "[2025-01-09 10:15:10 TP0] Decode batch. #running-req: 40, #token: 9000, token usage: 0.99, gen throughput (token/s): 810.20, #queue-req: 3\n"
                        + "[2025-01-09 10:15:11 TP0] Decode out of memory happened. #retracted_reqs: 2, #new_token_ratio: 0.1000 -> 0.4000\n")))
        .singleElement()
        .extracting(Start::failure)
        .isNull();
  }

  @Test
  void aServerThatHardlyMovesIsNotSaidToHaveRoom() {
    starts(
        fenced(
            IntStream.range(1, 6)
                .mapToObj(i -> statistics(10 * i, 0.6).replace("310.0", "0.0"))
                .collect(Collectors.joining())));

    assertThat(Validity.of(folder.read()))
        .extracting(Doubt::code)
        .contains("server_crawls")
        .doesNotContain("server_has_room");
  }

  @Test
  void expertsOnTheCpuAreNamedThoughEveryLayerIsOffloaded() {
    starts(
        fenced(
            "llama-server -m wren.gguf -ngl 99 --n-cpu-moe 20\nload_tensors: offloaded 49/49 layers to GPU\n"));

    assertThat(Validity.of(folder.read())).extracting(Doubt::code).contains("cpu_offload");
  }

  @Test
  void linesThatAPageBrokeAreReadWhole() {
    List<Start> starts =
        starts(
            fenced(
                """
                INFO 04-09 10:14:10 metrics.py:1] Avg prompt throughput: 0.0
                tokens/s, Avg generation throughput: 910.5 tokens/s,

                Running: 60 reqs, Swapped: 0 reqs, Pending: 31 reqs, GPU KV cache
                usage: 99.1%, CPU KV cache usage: 0.0%.
                """));

    assertThat(starts).hasSize(1);
    assertThat(starts.get(0).samples().max(Samples.Field.WAITING)).hasValue(31);
    assertThat(Findings.of(folder.read())).extracting(Doubt::code).contains("kv_cache_full");
    assertThat(folder.read().runs()).isEmpty();
  }

  @Test
  void aNegativeCapacityIsACacheWithNoRoom() {
    List<Start> starts =
        starts(
            fenced(
                "[2026-04-09 10:14:00 TP0] max_total_tokens=9000 is larger than the profiled value -512. Use the profiled value instead.\n"));

    assertThat(starts)
        .singleElement()
        .extracting(start -> start.failure().kind())
        .isEqualTo(Failure.Kind.KV_TOO_SMALL);
  }

  @Test
  void ollamasListOfProcessesShowsAModelPartlyOnTheCpu() {
    starts(
        "It says:\nwren:14b    0a1b2c3d4e5f    12 GB    35%/65% CPU/GPU    4 minutes from now\n");

    assertThat(folder.read().starts().get(0).value(Start.HOST_SHARE)).hasValue(0.35);
    assertThat(Findings.of(folder.read())).extracting(Doubt::code).contains("cpu_offload");
  }

  @Test
  void theProgressOfARequestBehindARoutersPortIsNoRun() {
    starts(
        fenced(
            """
            [50123] 1.04.100.200 I slot print_timing: id  0 | task 7 | n_decoded =    140, tg =  21.64 t/s
            [50123] 1.08.100.200 I slot print_timing: id  0 | task 7 |
            [50123] prompt eval time =     500.00 ms /    30 tokens (   16.67 ms per token,    60.00 tokens per second)
            [50123]        eval time =   10000.00 ms /   200 tokens (   50.00 ms per token,    20.00 tokens per second)
            [50123]       total time =   10500.00 ms /   230 tokens
            """));

    assertThat(folder.read().runs())
        .extracting(run -> run.value(Metric.OUTPUT_TPS).orElse(0))
        .containsExactly(20.0);
  }

  @Test
  void anAllocationThatIsRetriedIsNoFailure() {
    List<Start> starts =
        starts(
            fenced(
                """
                llama_context: n_ctx         = 8192
                ggml_backend_cuda_buffer_type_alloc_buffer: allocating 9000.00 MiB on device 1: cudaMalloc failed: out of memory
                sched_reserve: compute buffer allocation failed, retrying without pipeline parallelism
                srv    load_model: initializing, n_slots = 1, n_ctx_slot = 8192, kv_unified = 'false'
                """));

    assertThat(starts).singleElement().extracting(Start::failure).isNull();
  }

  @Test
  void linesOfProgressAloneAreNoRuns() {
    String line =
        "2.0%d.846.974 I slot print_timing: id  3 | task 0 | n_decoded =   1081, tg =  12.93 t/s\n";
    starts("llama.cpp is slow:" + fenced(line.formatted(2) + line.formatted(5)));

    assertThat(folder.read().runs()).isEmpty();
  }

  @Test
  void anEmptyPoolIsSglangsAndACrash() {
    Start start =
        starts(fenced("RuntimeError: Prefill out of memory. Try to lower your batch size.\n"))
            .get(0);

    assertThat(start.outcome()).isEqualTo(Start.Outcome.CRASHED);
    assertThat(start.settings().text(Setting.ENGINE)).hasValue("sglang");
  }

  @Test
  void anErrorInTheTitleIsAFailedStart() {
    folder.with(
        "issue.md",
        "# [Bug]: ValueError: The model's max seq len (4096) is larger than the maximum number of tokens that can be stored in KV cache (3000).\n\nHelp, please.\n");

    assertThat(folder.read().starts())
        .singleElement()
        .extracting(start -> start.failure().kind())
        .isEqualTo(Failure.Kind.KV_TOO_SMALL);
  }

  @Test
  void anErrorThatIsQuotedTwiceIsOneFailure() {
    String error =
        fenced(
            "Error: model requires more system memory (40.1 GiB) than is available (12.0 GiB)\n");

    assertThat(starts(error + "### Log\n" + error)).hasSize(1);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "src/wren.cpp:61: GGML_ASSERT(n > 0) failed",
        "......GGML_ASSERT: wren.c:61: n > 0",
        "Fatal Python error: Segmentation fault",
        "libc++abi: terminating due to uncaught exception of type std::range_error",
        "SYCL error: wren(): the queue is gone",
        "/src/ggml/src/wren.cpp:61: no backend for this"
      })
  void aProcesssLastWordsAreAFailureWithNoLogAroundThem(String line) {
    assertThat(starts("It ends so:" + fenced(line + "\n")))
        .singleElement()
        .satisfies(start -> assertThat(start.failure()).isNotNull());
  }

  @Test
  void aLogThatStopsWhileLoadingIsNoGo() {
    starts(
        fenced(
            "INFO 04-09 10:13:00 [model_runner.py:1] Model loading took 7.5 GiB and 9.1 seconds\n"));

    assertThat(Scorecard.of(folder.read(), List.of(), false).isGo()).isFalse();
  }

  @Test
  void aLogInJsonIsNoTableOfResults() {
    String line =
        "{\"tid\":\"7\",\"timestamp\":1717000000,\"level\":\"INFO\",\"function\":\"print_timings\",\"msg\":\"prompt eval time     =     800.00 ms /   200 tokens (    4.00 ms per token,   250.00 tokens per second)\",\"n_tokens_second\":250.0}\n";

    assertThat(starts(fenced(line + line.replace("prompt eval", "generation eval"))))
        .singleElement()
        .satisfies(start -> assertThat(start.requests()).hasSize(1));
    assertThat(folder.runs("tool")).containsExactly("llama-server");
  }

  @Test
  void anAnswerHasTheSettingsOfItsStartThoughThatBeganInAnEarlierFence() {
    String card = "  Device 0: NVIDIA L4, compute capability 8.9, VMM: yes\n";
    String log =
        "build: 6001 (0a1b2c3d) with cc for x86_64\nllama_model_loader: loaded meta data with 30 key-value pairs and 291 tensors from wren.gguf (version GGUF V3)\nload_tensors:        CUDA0 model buffer size =  4096.00 MiB\n";
    folder.issue(fenced(card) + "The log:" + fenced(card + log + Printouts.llamaTimings(30)));

    assertThat(folder.setting("engine_version")).containsExactly("b6001");
  }

  @Test
  void aSentenceThatOnlySaysItCrashedIsNoSecondFailure() {
    assertThat(starts("With max_num_seqs=8 the server crashed:" + fenced(DIED))).hasSize(1);
  }

  @Test
  void anErrorQuotedAboveItsLogIsOneFailure() {
    String error = "RuntimeError: CUDA error: misaligned address\n";

    assertThat(
            starts(
                "I get:" + fenced(error) + "The log:" + fenced(SIZED.formatted("52,000") + error)))
        .singleElement()
        .satisfies(start -> assertThat(start.value(Metric.KV_CAPACITY_TOKENS)).hasValue(52_000));
  }

  @Test
  void theGpusThatVersionPrintsDoNotPartALogFromItsCommand() {
    String card = "  Device 0: NVIDIA L4, compute capability 8.9, VMM: yes\n";
    List<Start> starts =
        starts(
            fenced(card + "ggml_cuda_init: found 1 CUDA devices:\n")
                + fenced(
                    "llama-server -m wren.gguf --n-cpu-moe 9\n"
                        + card
                        + "main: build = 820 (0a1b2c3)\nsrv    load_model: loading model 'wren.gguf'\n"));

    assertThat(starts).hasSize(1);
    assertThat(starts.get(0).settings().number("arg.n_cpu_moe")).hasValue(9);
    assertThat(starts.get(0).settings().text("engine_version")).hasValue("b820");
  }

  @Test
  void anErrorQuotedWithItsTimeIsNoSecondFailure() {
    String after = "INFO 04-09 10:15:42 [core.py:1] Shutting down\n";

    assertThat(
            starts(
                fenced(SIZED.formatted("52,000") + DIED + after)
                    + "The error again:"
                    + fenced(DIED)))
        .hasSize(1);
    assertThat(starts(fenced(SIZED.formatted("52,000") + DIED).repeat(2))).hasSize(1);
    assertThat(
            starts(
                fenced(SIZED.formatted("52,000") + DIED)
                    + "An hour later:"
                    + fenced(DIED.replace("10:15", "11:15"))))
        .hasSize(2);
  }
}
