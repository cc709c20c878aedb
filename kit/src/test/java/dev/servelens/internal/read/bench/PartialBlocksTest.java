package dev.servelens.internal.read.bench;

import static org.assertj.core.api.Assertions.assertThat;

import dev.servelens.internal.record.BenchRun;
import dev.servelens.internal.testing.Reads;
import dev.servelens.internal.vocabulary.Metric;
import dev.servelens.internal.vocabulary.Setting;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Tools' output that says less, or something else, than it seems to. */
class PartialBlocksTest {
  private static BenchRun only(String text) {
    return Read.of("out.txt", text).only();
  }

  @Test
  void theLatencyOfMmluIsTheWholeRunsInSeconds() {
    BenchRun run =
        only(
            "subject: botany, #q:120, acc: 0.750\nTotal latency: 1210.500\nAverage accuracy: 0.750\n");

    assertThat(run.value(Metric.DURATION_S)).hasValue(1210.5);
    assertThat(run.value(Metric.SCORE)).hasValue(0.75);
    assertThat(run.figure(Metric.E2E_MS)).isEmpty();
  }

  @Test
  void gsm8kNeedsNeitherItsFolderNorItsLatency() {
    BenchRun run =
        only(
            """
            python3 bench_sglang.py --num-questions 400 --parallel 40
            Accuracy: 0.910
            Invalid: 0.000
            Output throughput: 812.500 token/s
            """);

    assertThat(run.value(Metric.OUTPUT_TPS)).hasValue(812.5);
    assertThat(run.settings().number(Setting.CONCURRENCY)).hasValue(40);
  }

  @Test
  void aReplyFromTheCacheHasNoPromptSpeedAndItsPlaceholderIsNoModel() {
    BenchRun run =
        Read.of(
                "reply.json",
                """
                {"model": "gpt-3.5-turbo", "object": "chat.completion", "choices": [],
                 "usage": {"prompt_tokens": 80, "completion_tokens": 20},
                 "timings": {"prompt_n": 1, "prompt_ms": 50, "prompt_per_second": 20,
                  "predicted_n": 20, "predicted_ms": 800, "predicted_per_second": 25}}
                """)
            .only();

    assertThat(run.figure(Metric.INPUT_TPS)).isEmpty();
    assertThat(run.settings().has(Setting.MODEL)).isFalse();
  }

  @Test
  void aCommandServesEveryLaterBlockOfTheSameTokens() {
    String block =
        """
        ============ Serving Benchmark Result ============
        Successful requests: 10
        Benchmark duration (s): 20.00
        Total input tokens: %d
        Total generated tokens: 2345
        Output token throughput (tok/s): 117.25
        ==================================================
        """;
    List<BenchRun> runs =
        Read.of(
                "out.txt",
                "vllm bench serve --dataset-name random --random-input-len 700\n"
                    + block.formatted(6913)
                    + "vllm bench serve --dataset-name random --random-input-len 3100\n"
                    + block.formatted(31_234)
                    + block.formatted(6913))
            .runs();

    assertThat(runs.stream().map(run -> run.settings().number(Setting.INPUT_LEN).orElse(0)))
        .containsExactly(700.0, 3100.0, 700.0);
  }

  @Test
  void theReportAfterRepeatsIsNoSecondRun() {
    List<BenchRun> runs =
        Reads.of(
                "notes.md",
                """
                # Accuracy

                ```
                Repeat: 2, mean: 0.750
                Scores: ['0.700', '0.800']
                Writing report to /tmp/wren.html
                {'chars': 900.5, 'scores': ['0.700', '0.800'], 'mean_score': 0.75, 'latency': 60.5}
                Writing results to /tmp/wren.json
                ```
                """)
            .all(BenchRun.class);

    assertThat(runs).hasSize(1);
  }
}
