package dev.servelens;

import static org.assertj.core.api.Assertions.assertThat;

import dev.servelens.internal.testing.Fixtures;
import dev.servelens.internal.testing.Sweep;
import dev.servelens.internal.testing.Texts;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.Locale;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Notes of the five kinds that people write by hand, and the same facts as files. */
class FoundingTest {
  private static final String NIGHT =
      """
        Weekend window, 7 March 2027
        ============================

        We had the cluster from Saturday noon. Two pools were tried with build 0.14.

        ### Baseline

        | pool | score | prefill tok/s | decode tok/s | TTFT ms |
        |---|---|---|---|---|
        | kestrel 0.12 large | 71/80 | 2,310 | 63.0 | 880 |
        | kestrel 0.12 small | 70/80 | 1,120 | 33.5 | 1,740 |

        ### kestrel 0.14 small

        Prefill 1,150 tok/s, decode 30.9 tok/s, TTFT 1,700 ms.

        Decision: the small pool stays on 0.12.

        ### kestrel 0.14 large

        Prefill 2,290 tok/s, decode 71.2 tok/s, TTFT 1,150 ms.

        Decision: we ship 0.14 on the large pool. If anyone complains, a rollback takes five minutes.

        Caveat: tool calling has not been verified on 0.14.

        ### osprey fork

        Not tested, we ran out of time.
        """;

  private static final String RUNBOOK =
      """
        # Operating the inference box

        Benchmarks are only valid while these hold.

        | check | rule |
        |---|---|
        | heat | GPU temperature must stay under 78 °C |
        | memory | keep VRAM at most 44 GiB |

        Page the on-call engineer when TTFT p99 is above 1.5 s. A 70B model could need 140 GB of VRAM, for example.
        """;

  @TempDir Path folder;

  private static String page(Study study) {
    StringWriter text = new StringWriter();
    study.decision().print(Format.TEXT, Language.ENGLISH, text);
    return text.toString().replaceAll("\\s+", " ");
  }

  private Study read(String name, String text) {
    return Servelens.read(Fixtures.write(folder, name, text).toString());
  }

  @Test
  void eachLaneOfANightIsHeldAgainstItsOwnBaseline() {
    Study study = read("weekend.md", NIGHT);

    assertThat(page(study))
        .containsSubsequence(
            "The author has decided, and you are asked to confirm: “Decision: we ship 0.14 on the large pool",
            "the small pool stays",
            "Lane large. As written, kestrel 0.14 large against kestrel 0.12 large",
            "71.2 tok/s against 63 tok/s (+13%); but TTFT 1,150 ms against 880 ms (+31%)",
            "Lane small.",
            "30.9 tok/s against 33.5 tok/s (-7.8%)",
            "tool calling has not been verified",
            "Not yet run: osprey fork");
    assertThat(Sweep.texts(study.decision(), "verdict")).doesNotContain("better", "worse");
  }

  @Test
  void ratesOfPrefillAndDecodeAreNeverAddedUp() {
    Study study =
        read("rates.md", "## fast\n\n2,290 pp / 71.2 tg\n\n## slow\n\n1,150 pp / 30.9 tg\n");

    assertThat(study.listRuns()).hasSize(2).allMatch(run -> Double.isNaN(run.get("total_tps")));
  }

  @Test
  void aSweepsLostJobsKeepTheAuthorsCountsAndCauses() {
    Study study =
        read(
            "sweep.md",
            """
        # Re-run the energy sweep for Heron

        Last night 12 of 40 runs failed:

        - 5 runs had telemetry gaps longer than the limit (rack B only)
        - `max_num_seqs=384`: every point of both wide recipes
        - one was cancelled by the scheduler

        With 384 sequences the sampler ran out of memory in the second minute, and then the engine died.

        This patch lowers the limit to 256, and doubles the exporter's timeout. Nothing has been verified on the cluster.
        """);

    assertThat(page(study))
        .containsSubsequence(
            "12 of 40 jobs failed: gaps in the power samples (5), out of memory (the other 6), aborted (1).",
            "This patch lowers the limit to 256",
            "Nothing has been verified on the cluster.")
        .doesNotContain("engine died");
    assertThat(study.diagnose().table().intColumn("jobs").asList()).containsExactly(5, 6, 1);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '@',
      value = {
        "9 of 30 jobs failed: 4 out of memory, 3 aborted and 2 sampling gaps. @ out of memory (4), aborted (3), gaps in the power samples (2).",
        "本轮 24 个任务中有 7 个失败：5 个显存不足，2 个被中止。 @ 7 of 24 jobs failed: out of memory (5), aborted (2).",
        "7 of 12 jobs failed.~~| cause | jobs |~|---|---|~| out of memory | 4 |~| aborted | 3 | @ out of memory (4), aborted (3).",
        "6/10 runs failed: 3 out of memory, 1 aborted. @ out of memory (3), aborted (1), no cause given (2).",
      })
  void lostJobsAreCountedInRunningText(String text, String told) {
    assertThat(page(read("note.md", "# Sweep\n\n" + text.replace('~', '\n') + "\n")))
        .contains(told);
  }

  @Test
  void aDiarysTargetsAreJudgedAtTheirOwnLoad() {
    Study study =
        read(
            "diary.md",
            """
        # 调优记录

        ## 目标

        - 并发 8 时输出吞吐不低于 300 tok/s
        - 并发 8 时 TTFT P90 低于 2 秒

        ## 2027-02-01 默认参数

        - 并发 8：输出吞吐 212 tok/s，TTFT P90 1.4 秒
        - 并发 32：输出吞吐 355 tok/s，TTFT P90 6.8 秒

        ## 2027-02-02 开启 CUDA graph

        - 并发 8：输出吞吐 241 tok/s，TTFT P90 1.3 秒

        结论：吞吐仍未达到目标，瓶颈在解码阶段。

        下一步：换用 FP8 权重再测一轮。
        """);

    assertThat(page(study))
        .containsSubsequence(
            "The author’s result: “结论：吞吐仍未达到目标",
            "Not ready: 1 of the 2 written targets is missed.",
            "Missed: output throughput ≥ 300 tok/s (concurrency=8). The best is 241 tok/s",
            "Met: TTFT p90 < 2,000 ms (concurrency=8)",
            "下一步：换用 FP8");
  }

  @Test
  void aTargetOnTheSlowestUsersIsNotJudgedByTheAggregate() {
    String notes =
        """
        ## Round 1

        - Aggregate output TPS: 58 tok/s at concurrency 8.
        - Output TPS P10 per request: 6.4 tok/s.

        The target is Output TPS P10 >= 15.
        """;

    assertThat(page(read("notes.md", notes)))
        .contains("Missed: per-user speed p10 ≥ 15 tok/s. The best is 6.40 tok/s");
  }

  @Test
  void anUpdateOpensWithWhatFailedAndNotWithItsThroughputs() {
    Study study =
        read(
            "status.txt",
            """
        Loop report 7

        Both ideas failed. With --max-num-batched-tokens 16384 the KV cache went from 912,000 tokens to 401,000 tokens and the server crashed; --max-num-batched-tokens 256 failed to start.

        Setup

        vLLM, --tensor-parallel-size 2, --max-num-seqs 64

        Results

        - concurrency 1: 41.0 tok/s
        - concurrency 8: 236.5 tok/s
        - concurrency 32, 100K prompts: 187.0 tok/s

        What went wrong

        - --max-num-batched-tokens 16384: KV cache 912,000 -> 401,000 tokens, then the engine died
        - --max-num-batched-tokens 256: startup failed, ValueError: budget is smaller than one image

        Next steps

        - profile the decode step
        """);

    assertThat(page(study))
        .containsSubsequence(
            "Both ideas failed.",
            "max_num_batched_tokens=16384 failed under load",
            "from 912,000 tokens to 401,000 tokens (-56%)",
            "max_num_batched_tokens=256 did not start",
            "profile the decode step",
            "3 server starts (2 failed)")
        .doesNotContain("tok/s");
  }

  @Test
  void theSameUpdateAsFilesKeepsTheBaseline() {
    Fixtures.write(folder, "base/server.log", Texts.log(10, "'max_num_batched_tokens': 2048"));
    Fixtures.write(folder, "base/c1.json", Texts.result(10, 1, 60));
    Fixtures.write(folder, "base/c8.json", Texts.result(10, 8, 400));
    Fixtures.write(
        folder,
        "big/server.log",
        Texts.log(12, "'max_num_batched_tokens': 16384").replace("65,536", "24,576") + died(12));
    Fixtures.write(
        folder,
        "tiny/server.log",
        Texts.log(14, "'max_num_batched_tokens': 256").replaceFirst("(?s)INFO [^\\n]*GPU KV.*", "")
            + "ValueError: max_num_batched_tokens (256) is smaller than max_model_len (4096).\n");

    assertThat(page(Servelens.read(folder.toString())))
        .containsSubsequence(
            "Keep the working configuration (base)",
            "max_num_batched_tokens=16384 failed under load (out of memory)",
            "from 65,536 tokens to 24,576 tokens (-63%)",
            "max_num_batched_tokens=256 did not start");
  }

  private static String died(int hour) {
    return "ERROR 03-02 "
        + hour
        + ":40:00 [core.py:7] torch.OutOfMemoryError: CUDA out of memory. Tried to allocate 3.00 GiB.\n";
  }

  @Test
  void theSameSweepAsFilesCountsItsLostJobsOfAllKinds() {
    for (int job = 0; job < 7; job++) {
      int hour = 2 + 2 * job;
      String log = Texts.log(hour, "'max_num_seqs': " + (job < 2 ? 384 + job : 64 + job));
      Fixtures.write(folder, "job" + job + "/server.log", job < 2 ? log + died(hour) : log);
      if (job >= 2) {
        String result = Texts.result(hour, 8, 100 + job);
        Fixtures.write(
            folder,
            "job" + job + "/c8.json",
            job == 2 ? result.replace("\"completed\": 40", "\"completed\": 0") : result);
        Fixtures.write(folder, "job" + job + "/gpu.csv", power(hour, job == 3));
      }
    }

    assertThat(page(Servelens.read(folder.toString())))
        .containsPattern(
            "4 of 7 jobs failed: out of memory \\(2\\), [^(]+\\(1\\), power data lost: [^(]*gap[^(]*\\(1\\)");
  }

  /**
   * A reading a second from two minutes before a run's stamp to two after, or with half a minute
   * missing.
   */
  private static String power(int hour, boolean gap) {
    StringBuilder csv = new StringBuilder("timestamp, index, power.draw [W]\n");
    for (int second = 480; second < 720; second++) {
      if (!gap || second < 560 || second > 590) {
        csv.append(
            String.format(
                Locale.ROOT,
                "2026/03/02 %02d:%02d:%02d.000, 0, 300.00 W\n",
                hour,
                second / 60,
                second % 60));
      }
    }
    return csv.toString();
  }

  @Test
  void aRunbooksThresholdsAreChecksOnceItIsNamed() {
    String runbook = Fixtures.write(folder, "ops.md", RUNBOOK).toString();
    String header = "concurrency,output_tps,ttft_ms_p99,gpu_temp_c\n";
    String cool = Fixtures.write(folder, "cool/runs.csv", header + "4,300,900,71\n").toString();
    String hot =
        Fixtures.write(folder, "hot/runs.csv", header + "4,300,900,71\n8,520,1400,81\n").toString();

    assertThat(page(Servelens.read(runbook)))
        .contains(
            "sets 3 limits",
            "GPU temperature < 78 °C",
            "VRAM in use ≤ 44 GiB",
            "TTFT p99 ≤ 1,500 ms")
        .doesNotContain("140");
    assertThat(Servelens.read(cool, runbook).check().decision(Language.ENGLISH))
        .isEqualTo("GO: 2 of the 3 limits that ops.md states were measured, and none is missed.");
    assertThat(Fixtures.cli("check", hot, runbook).status()).isEqualTo(1);
    assertThat(Servelens.read(runbook).check().isGo()).isFalse();
  }

  @Test
  void goalsMustBeMetAtOnePoint() {
    String goals =
        Fixtures.write(
                folder,
                "goals.md",
                "# Aim\n\nGoal: output throughput of at least 500 tok/s, with TTFT under 200 ms.\n")
            .toString();
    String header = "concurrency,output_tps,ttft_ms\n1,90,40\n32,800,900\n";

    assertThat(
            Servelens.read(Fixtures.write(folder, "a/runs.csv", header).toString(), goals)
                .check()
                .isGo())
        .isFalse();
    assertThat(
            Servelens.read(
                    Fixtures.write(folder, "b/runs.csv", header + "8,520,150\n").toString(), goals)
                .check()
                .isGo())
        .isTrue();
  }

  @Test
  void aThresholdInPercentCountsByTheSizeBesideIt() {
    assertThat(
            page(
                read(
                    "ops.md",
                    "# Care\n\nThreshold: if VRAM usage exceeds 90% (approx. 21.6GB), shorten the context.\n")))
        .contains("VRAM in use ≤ 21.6 GiB");
  }

  @Test
  void aRoughMemoryBesideATableIsNoRun() {
    String table =
        "# Speeds\n\n| build | output tok/s |\n|---|---|\n| new | 52.25 |\n| old | 31.75 |\n\n";

    assertThat(read("notes.md", table + "We once saw ~10 tok/s on a good day.\n").listRuns())
        .hasSize(2);
  }

  @Test
  void limitsThatAFolderMerelyHoldsAreJudgedAndFailNoCheck() {
    Fixtures.write(folder, "ops.md", RUNBOOK);
    Fixtures.write(folder, "runs.csv", "concurrency,output_tps,gpu_temp_c\n8,520,81\n");
    Study study = Servelens.read(folder.toString());

    assertThat(page(study)).contains("Missed: GPU temperature < 78 °C. The worst is 81 °C");
    assertThat(study.check().isGo()).isTrue();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {NIGHT, RUNBOOK, "# Sweep\n\n9 of 30 jobs failed: 4 out of memory, 5 aborted.\n"})
  void aStoredReportOpensWithTheSamePage(String text) {
    Study study = read("notes.md", text);
    study.report().language(Language.ENGLISH).writeTo(folder.resolve("out"));

    assertThat(page(Servelens.read(folder.resolve("out/report.json").toString())))
        .isEqualTo(page(study));
  }
}
