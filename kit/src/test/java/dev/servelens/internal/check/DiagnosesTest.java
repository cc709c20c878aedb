package dev.servelens.internal.check;

import java.util.stream.Collectors;
import org.junit.jupiter.params.provider.CsvSource;
import dev.servelens.internal.study.Dataset;
import java.nio.file.Files;
import java.io.IOException;
import java.util.stream.IntStream;
import java.util.List;
import java.util.Locale;
import dev.servelens.internal.read.log.LogReaders;
import org.jspecify.annotations.Nullable;
import java.util.Objects;
import java.util.OptionalDouble;
import org.junit.jupiter.params.ParameterizedTest;
import java.nio.file.Path;
import dev.servelens.internal.read.ReadOptions;
import dev.servelens.internal.read.Sink;
import dev.servelens.internal.source.Source;
import dev.servelens.internal.record.Start;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.Test;
import dev.servelens.internal.dialect.VllmDefaults;
import static org.assertj.core.api.Assertions.assertThat;
class DiagnosesTest {
  private static final String BANNER =
      "INFO 03-09 11:00:00 [a.py:1] vLLM API server version 0.21.0\n"
          + "INFO 03-09 11:00:00 [a.py:1] non-default args: {'max_num_seqs': 48}\n";

  private static final String OOM =
      "torch.OutOfMemoryError: CUDA out of memory. Tried to allocate 1.25 GiB.\n";

  private static Dataset study(String log) throws IOException {
    Sink sink = new Sink();
    LogReaders.ALL.get(0).read(Source.of("server.log", log), ReadOptions.DEFAULTS, sink);
    Made made = new Made();
    sink.facts(Start.class).forEach(made::add);
    return made.study();
  }

  /** Each finding as its code, message and advice. */
  private static String said(String log) throws IOException {
    return Validity.of(study(log)).stream()
        .map(
            each ->
                String.join(
                    " ",
                    each.code(),
                    Made.text(each.message()),
                    Made.text(Objects.requireNonNull(each.advice()))))
        .collect(Collectors.joining("\n"));
  }

  private static boolean isGo(String log) throws IOException {
    return Scorecard.of(study(log), List.of(), false).isGo();
  }

  /** vLLM's statistics, ten seconds apart, with a cache use that grows by {@code growth}. */
  private static String lines(
      int count, int tps, int running, int waiting, double usage, double growth) {
    String line =
        "INFO 03-09 11:%02d:%02d [loggers.py:1] Avg prompt throughput: 0.0 tokens/s, Avg generation throughput:"
            + " %d.0 tokens/s, Running: %d reqs, Waiting: %d reqs, GPU KV cache usage: %.1f%%, x\n";
    return IntStream.range(0, count)
        .mapToObj(
            i ->
                String.format(
                    Locale.ROOT, line, 10 + i / 6, i % 6 * 10, tps, running, waiting, usage + i * growth))
        .collect(Collectors.joining());
  }

  @Test
  void aQueueIsLaidToTheCacheOrTheLimitOrLeftOpen() throws IOException {
    assertThat(said(BANNER + lines(4, 300, 11, 25, 97, 0.5)))
        .startsWith("kv_cache_full")
        .contains("4 of 4", "97%", "11 running and 25 waiting", "--gpu-memory-utilization (now 0.92)");
    assertThat(said(BANNER + lines(4, 300, 48, 25, 97, 0)))
        .startsWith("queue_at_limit")
        .contains("raise --max-num-seqs (now 48)");
    assertThat(said(lines(4, 300, 2, 25, 70, 0))).startsWith("time_in_queue");
    assertThat(said(lines(4, 300, 11, 0, 97, 0))).isEmpty();
  }

  @Test
  void aRetractionCountsOnceHoweverManyRanksTellOfIt() throws IOException {
    String line = "[2026-03-09 11:20:09 TP%d] KV cache pool is full. Retract requests. #retracted_reqs: 3, x\n";
    assertThat(said(line.formatted(0) + line.formatted(1) + line.formatted(0)))
        .contains("at least 6 times", "--mem-fraction-static", "--schedule-conservativeness");
  }

  @Test
  void aServerWithRoomShowsThatTheClientSetTheLoad() throws IOException {
    assertThat(said(BANNER + lines(6, 300, 16, 0, 20, 0)))
        .startsWith("server_has_room")
        .contains("at most 16 requests");
    assertThat(said(BANNER + lines(6, 300, 48, 0, 20, 0))).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({"40, true", "16, false"})
  void aConcurrencyThatNeverArrivedIsTheClientsLimit(int asked, boolean found, @TempDir Path folder)
      throws IOException {
    Files.writeString(folder.resolve("server.log"), BANNER + lines(6, 300, 16, 0, 20, 0));
    Files.writeString(
        folder.resolve("result.csv"), "concurrency,output_tps,ttft_ms\n" + asked + ",300,90\n");
    assertThat(
            dev.servelens.Servelens.read(folder.toString())
                .table("findings")
                .stringColumn("code")
                .contains("client_limit"))
        .isEqualTo(found);
  }

  @Test
  void requestsWithoutTokensToTheEndAreAStall() throws IOException {
    String stalled = lines(8, 0, 7, 2, 30, 0);
    assertThat(said(stalled)).startsWith("server_stalled").contains("last 70 s", "7 requests running");
    assertThat(isGo(stalled)).isFalse();
    assertThat(isGo(lines(1, 0, 0, 5, 0, 0) + "INFO 03-09 11:19:00 [a.py:1] Added request\n")).isFalse();
    String probe = "[2026-03-09 11:2%d:09] Server couldn't get a response from detokenizer for last 20 seconds.\n";
    assertThat(said(probe.formatted(0) + probe.formatted(2)))
        .contains("server_stalled", "health checks", "--disable-cuda-graph");
  }

  @Test
  void idlingPrefillingAndRecoveringAreNoStall() throws IOException {
    for (String log :
        List.of(
            lines(30, 0, 0, 0, 0, 0),
            lines(30, 0, 3, 2, 10, 1),
            lines(12, 0, 1, 0, 40, 0),
            lines(30, 0, 7, 2, 30, 0) + lines(1, 90, 7, 0, 30, 0))) {
      assertThat(isGo(log)).isTrue();
    }
    assertThat(said(lines(2, 0, 7, 2, 30, 0))).startsWith("ends_silent");
    assertThat(said(BANNER + "INFO:     Shutting down\n" + lines(2, 0, 7, 2, 30, 0))).isEmpty();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      textBlock =
          """
      load_tensors: offloaded 30/40 layers to GPU # only 30 of 40 layers # -ngl 999
      load_tensors: offloaded 0/40 layers to GPU # None of the 40 # --list-devices
      ollama-1 | load_tensors: offloaded 30/40 layers to GPU # 10 on the CPU (25%) # lower num_ctx
      msg=offload layers.requested=-1 layers.model=40 layers.offload=12 x # only 12 of 40 # lower num_ctx
      msg="no compatible GPUs were discovered" # uses no GPU # OLLAMA_DEBUG
      load_tensors: offloaded 40/40 layers to GPU~load_tensors: CPU_Mapped model buffer size = 900.00 MiB~llama_context: n_ctx = 512 # None of the 40 # GPU backend
      non-default args: {'cpu_offload_gb': 6} # Up to 6 GiB # leave out --cpu-offload-gb
      """)
  void weightsOnTheCpuAreFound(String log, String seen, String remedy) throws IOException {
    assertThat(said(log.replace('~', '\n') + "\n")).startsWith("cpu_offload").contains(seen, remedy);
  }

  @Test
  void anEstimateATrialOrADraftModelIsNotThePlacement() throws IOException {
    String all = "load_tensors: offloaded 40/40 layers to GPU\n";
    String some = "load_tensors: offloaded 3/40 layers to GPU\n";
    assertThat(said("layers.requested=-1 layers.model=40 layers.offload=12 x\n" + all)).isEmpty();
    assertThat(said(some + all)).isEmpty();
    assertThat(said(all + "srv load_model: loading draft model 'd.gguf'\n" + some)).isEmpty();
  }

  @Test
  void memoryHasOneRemedyWhileLoadingAndAnotherWhileServing() throws IOException {
    String frame = "  File \"/opt/vllm/worker.py\", line 9, in %s\n";
    assertThat(said(frame.formatted("load_model") + OOM))
        .contains("start_failed", "weights were loading", "--tensor-parallel-size")
        .doesNotContain("--gpu-memory-utilization");
    for (String serving : List.of(frame.formatted("run_busy_loop"), lines(1, 90, 7, 0, 30, 0))) {
      assertThat(said(serving + OOM))
          .contains("server_died", "while serving", "lower --gpu-memory-utilization")
          .doesNotContain("--tensor-parallel-size");
    }
    assertThat(said(OOM)).contains("do not say whether");
    assertThat(said("  File \"/opt/sglang/a.py\"\nRuntimeError: Decode out of memory.\n"))
        .contains("raise --mem-fraction-static");
  }

  @Test
  void ollamasLastWordNamesTheEngine() throws IOException {
    assertThat(
            said(
                "load_tensors: offloaded 40/40 layers to GPU\n"
                    + "Error: llama runner process has terminated: cudaMalloc failed: out of memory\n"))
        .contains("model was loading", "num_ctx")
        .doesNotContain("-ngl");
  }

  @ParameterizedTest
  @CsvSource({"0.19.1, 0.9", "0.20.0rc1, 0.9", "0.20.0, 0.92", "0.27.1, 0.92", "0.19.2rc1.dev8,", "0.1.dev9,"})
  void vllmsDefaultShareGoesByItsVersion(String version, @Nullable Double share) {
    assertThat(VllmDefaults.memoryShare(version))
        .isEqualTo(share == null ? OptionalDouble.empty() : OptionalDouble.of(share));
  }
}
