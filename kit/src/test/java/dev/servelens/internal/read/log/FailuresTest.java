package dev.servelens.internal.read.log;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.servelens.internal.record.Failure;
import dev.servelens.internal.record.Start;
import dev.servelens.internal.render.Words;
import java.util.List;
import java.util.Objects;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FailuresTest {
  private static final String OOM =
      "(Worker_TP1 pid=9) ERROR 03-09 11:21:00 [executor.py:5] torch.OutOfMemoryError: CUDA out of memory. Tried to allocate 1.25 GiB.\n";
  private static final String TIMEOUT =
      "[rank0]: Watchdog caught collective operation timeout: WorkNCCL(Timeout(ms)=300000)\n";
  private static final String DEAD =
      "ERROR 03-09 11:26:01 [async_llm.py:6] vllm.v1.engine.exceptions.EngineDeadError: see above\n";
  private static final String WORK = Logs.statistics("03-09 11:20:05", 50);

  private static Failure failure(String log) {
    return Objects.requireNonNull(Logs.only(log).failure());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      quoteCharacter = '~',
      value = {
        "ValueError: Free memory on device (9.5/47.4 GiB) on startup is less than desired GPU memory utilization (0.8, 37.92 GiB).#OOM#--gpu-memory-utilization to 0.2 or less",
        "torch.OutOfMemoryError: HIP out of memory. Tried to allocate 2.00 GiB.#OOM#2.00 GiB failed",
        "ValueError: The model's max seq len (29000) is larger than the maximum number of tokens that can be stored in KV cache (21008).#KV_TOO_SMALL#--max-model-len 21008",
        "ValueError: max seq len (9000), 3 GiB is larger than the available KV cache memory (2 GiB), the estimated maximum model length is 5984. Try#KV_TOO_SMALL#--max-model-len 5984",
        "ValueError: No available memory for the cache blocks.#KV_TOO_SMALL#Raise --gpu-memory-utilization",
        "ValueError: max_num_seqs (512) exceeds available Mamba cache blocks (90).#KV_TOO_SMALL#--max-num-seqs 90",
        "  Value error, max_model_len (70000) is greater than the derived max_model_len (max_position_embeddings=8192.0 or none) [type=value_error, input_value=x]#UNSUPPORTED_CONFIG#--max-model-len 8192",
        "ValueError: max_tokens_per_mm_item (3000) is larger than max_num_batched_tokens (2048).#UNSUPPORTED_CONFIG#--max-num-batched-tokens 3000",
        "ValueError: Multi-Step not supported for attention backend: xformers.#UNSUPPORTED_CONFIG#scheduler steps to 1",
        "ValueError: Total number of attention heads (28) must be divisible by tensor parallel size (8).#UNSUPPORTED_CONFIG#28 attention heads",
        "ERROR:    [Errno 98] error while attempting to bind on address ('0.0.0.0', 8100): address already in use#PORT_IN_USE#Port 8100",
        "RuntimeError: backend failed with error: 20 (UR_RESULT_ERROR_DEVICE_LOST)#DEVICE_LOST#driver lost",
        "OSError: You are trying to access a gated repo.#OTHER#access token",
        "OSError: Repo id must be in the form 'name'#OTHER#name or path",
        "KeyError: 'rope'#OTHER#evidence line"
      })
  void namesTheKindAndFillsInTheFix(String line, Failure.Kind kind, String fix) {
    Start start =
        Logs.only(
            Logs.BANNER + line + "\nRuntimeError: Engine core initialization failed. See above.\n");
    Failure failure = Objects.requireNonNull(start.failure());

    assertThat(start.outcome()).isEqualTo(Start.Outcome.FAILED);
    assertThat(failure.kind()).isEqualTo(kind);
    assertThat(failure.origin().line()).isEqualTo(2);
    assertThat(failure.evidence()).doesNotContain("input_value");
    assertThat(Words.ENGLISH.text(failure.advice())).contains(fix).doesNotContain("{");
    assertThat(Words.CHINESE.text(failure.advice())).endsWith("。").doesNotContain("{");
  }

  @Test
  void memoryRunningOutOnOneRankIsTheCauseOfTheTimeoutWhicheverIsPrintedFirst() {
    assertThat(failure(Logs.SERVING + OOM + TIMEOUT + DEAD).evidence())
        .isEqualTo("torch.OutOfMemoryError: CUDA out of memory. Tried to allocate 1.25 GiB.");
    assertThat(failure(Logs.SERVING + TIMEOUT + OOM + DEAD).kind()).isEqualTo(Failure.Kind.OOM);
    assertThat(Logs.only(Logs.SERVING + OOM + DEAD).outcome()).isEqualTo(Start.Outcome.CRASHED);
    assertThat(Words.ENGLISH.text(failure(Logs.SERVING + TIMEOUT + DEAD).advice()))
        .contains("after 300 s");
  }

  @Test
  void aDeathIsExplainedByTheTracebackThatFollowsItNotByAnEarlierRequests() {
    Failure failure =
        failure(
            Logs.SERVING
                + "ValueError: the prompt is too long\n"
                + "ERROR 03-09 11:26:00 [core.py:7] EngineCore encountered a fatal error.\n"
                + "ERROR 03-09 11:26:00 [core.py:7] IndexError: block 12 at https://me:sesame99@example.test/x\n"
                + "KeyError: 'later'\n"
                + DEAD);

    assertThat(failure.kind()).isEqualTo(Failure.Kind.ENGINE_DEAD);
    assertThat(failure.evidence()).isEqualTo("IndexError: block 12 at https://***@example.test/x");
  }

  @Test
  void errorsThatAreSurvivedOrAskedForAreNoFailures() {
    String advice =
        "INFO 03-09 11:18:50 runner.py:1] If you are running out of memory, use eager mode.\n";
    String pinned =
        "ggml_cuda_host_malloc: failed to allocate 90.00 MiB of pinned memory: out of memory\n";
    List<String> logs =
        List.of(
            Logs.BANNER + advice + pinned,
            Logs.BANNER + OOM + Logs.READY,
            Logs.BANNER
                + "[W socket.cpp:4] failed to bind (errno: 98 - Address already in use)\n"
                + Logs.READY,
            Logs.BANNER
                + "ImportError: no kernels\nINFO 03-09 11:18:30 [a.py:1] Model loading took 6.7 GiB\n",
            Logs.SERVING + "ValueError: the prompt is too long\n",
            Logs.SERVING + OOM + WORK.repeat(3),
            Logs.SERVING + "INFO:     Shutting down\n" + DEAD,
            Logs.SERVING + "vllm bench serve: error: unrecognized arguments: --rate 3\n");

    assertThat(logs).allSatisfy(log -> assertThat(Logs.only(log).failure()).isNull());
    assertThat(Logs.only(logs.get(0)).outcome()).isEqualTo(Start.Outcome.UNKNOWN);
  }

  @Test
  void aRefusedLaunchIsAStartOfItsOwnAndLeavesTheRunningServerItsLines() {
    String taken = "OSError: [Errno 98] Address already in use\n";
    List<Start> starts =
        Logs.starts(
            Logs.SERVING
                + WORK
                + "vllm: error: unrecognized arguments: --max-seqs 4\n"
                + taken
                + taken
                + WORK);

    assertThat(starts)
        .extracting(Start::number, Start::outcome, start -> start.samples().size())
        .containsExactly(
            tuple(1, Start.Outcome.READY, 2),
            tuple(2, Start.Outcome.FAILED, 0),
            tuple(3, Start.Outcome.FAILED, 0));
  }

  @Test
  void aPortFoundTakenJustAfterStartUpFailsThatStart() {
    Start start =
        Logs.only(
            Logs.SERVING
                + "ERROR:    [Errno 98] error while attempting to bind: address already in use\n");

    assertThat(start.outcome()).isEqualTo(Start.Outcome.FAILED);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      quoteCharacter = '~',
      textBlock =
          """
      ValueError: bad turn {'role': 'user', 'content': 'otters'} # ValueError: bad turn {'role': 'user', 'content': '…'}
      ValueError: {"messages": [{"content": "otters \\"nap\\""}], "n": 1} # ValueError: {"messages": […], "n": 1}
      ValueError: {"messages": [{"content": "a ] otters"}], "n": 1} # ValueError: {"messages": […
      ValueError: prompt 'what's an 'otter' for' is too long (9000 > 8192) # ValueError: prompt '…' is too long (9000 > 8192)
      ValueError: Invalid prompt: where do otters sleep # ValueError: Invalid prompt: …
      ValueError: got 'where do otters sleep', not a list # ValueError: got '…', not a list
      KeyError: "it's where the otters' young # KeyError: "…
      ValueError: 无法处理“水獭睡在哪里”，请重试 # ValueError: 无法处理“…”，请重试
      RuntimeError: Req(rid=7, input_text='otters', n=1) # RuntimeError: Req(rid=7, input_text='…', n=1)
      RuntimeError: prompt_token_ids=[11, 52, 908] overflow # RuntimeError: prompt_token_ids=[…] overflow
      what():  Failed to parse input at pos 0: Otters sleep afloat. # what():  Failed to parse input at pos 0: …
      RuntimeError: {"error": {"message": "failed on 'where do otters sleep'"}} # RuntimeError: {"error": {"message": "failed on '…'"}}
      KeyError: 'rope_scaling' in '/models/my otter model' # KeyError: 'rope_scaling' in '/models/my otter model'
      RuntimeError: Cuda failure 1 'invalid argument was given' # RuntimeError: Cuda failure 1 'invalid argument was given'
      ValueError: input: 9000 tokens; run `pip install a newer one` # ValueError: input: 9000 tokens; run `pip install a newer one`
      """)
  void evidenceKeepsTheErrorAndLeavesOutWhatItQuotesOfARequest(String line, String evidence) {
    String died = "ERROR 03-09 11:26:00 [core.py:7] EngineCore encountered a fatal error.\n";
    assertThat(failure(Logs.SERVING + died + line + "\n").evidence()).isEqualTo(evidence);
  }

  @Test
  void anotherProgramsTracebackIsNotAServerLog() {
    assertThat(Logs.read("Traceback (most recent call last):\nValueError: bad row\n").formats())
        .isEmpty();
  }
}
