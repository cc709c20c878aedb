package dev.servelens.internal.read.bench;

import static dev.servelens.internal.read.bench.Read.check;
import static org.assertj.core.api.Assertions.assertThat;

import dev.servelens.internal.record.BenchRun;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What home-made scripts print. */
class PrintoutsTest {
  private static final String BLOCK =
      """
      ====================
      Testing with %d concurrent users
      ====================
      Request 1/2: 4.9s, 52 tok/s
      Results:
        Total time: 16.0s
        Throughput: 1.25 req/s
        Throughput: %d tokens/s
      --- Token usage ---
        Total output tokens: %d

      TTFT (ms):
        Mean: 88.0
        P95: 150.2

      """;

  @ParameterizedTest
  @ValueSource(strings = {"t.txt", "t.log", "t.out"})
  void eachBlockIsARunUnderTheSettingsAboveIt(String name) {
    String text =
        "Model: otter\n"
            + BLOCK.formatted(1, 50, 800)
            + BLOCK.formatted(8, 320, 5120)
            + "Model: heron\n"
            + BLOCK.formatted(1, 70, 1120);
    List<BenchRun> runs = Read.of(name, text).runs();
    assertThat(runs).hasSize(3);
    check(
        runs.get(1),
        "model=otter concurrency=8 output_tps=320 requests_per_s=1.25 ttft_ms=88 ttft_ms_p95=150.2 output_tokens=5120 arg.variant=-");
    check(runs.get(2), "model=heron concurrency=1 output_tps=70");
  }

  /** Each case is some lines, and what the second of their two runs must give. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      textBlock =
          """
          2031-01-02 10:00:10,123 - INFO - conc=1 tok/s=51 ok=8/8~2031-01-02 10:00:20,123 - INFO - conc=4 tok/s=181 ok=7/8 # concurrency=4 output_tps=181 failed_requests=1
          === stock ===~[c=8] 333 tok/s | TTFT 80 ms~=== tuned ===~[c=8] 360 tok/s | TTFT 70 ms # arg.variant=tuned concurrency=8 output_tps=360 ttft_ms=70
          Output tok/s: 50~TTFT: mean=40ms p99=60ms~Users: 1~Output tok/s: 300~TTFT: mean=70ms p99=95ms~Users: 8 # concurrency=8 output_tps=300 ttft_ms_p99=95
          users   tok/s   TTFT p99 (ms)~-------------~    1    51.2    44.0~    8   333.0   120.9 # concurrency=8 output_tps=333 ttft_ms_p99=120.9
          users output_tps ttft_ms~0 1 51.2 44.0~1 8 333.0 120.9 # concurrency=8 output_tps=333 ttft_ms=120.9
          Concurrency level: 8~~Metric         stock    tuned    Speedup~TTFT (ms)      90.5     60.5     1.50     x~Output tok/s   300.5    333.5    1.11     x # concurrency=8 output_tps=333.5 arg.variant=tuned
          users | tok/s | TTFT (ms)~1 | 51.2 | 44.0~8 | 333.0 | 120.9 # concurrency=8 output_tps=333 ttft_ms=120.9
          """)
  void linesAndAlignedTablesAreRead(String lines, String second) {
    List<BenchRun> runs = Read.of("t.log", lines.replace('~', '\n') + "\n").runs();
    assertThat(runs).hasSize(2);
    check(runs.get(1), second);
  }

  @Test
  void aRateThatIsPrintedAgainAndAgainIsNoResult() {
    Read read =
        Read.of("t.log", "input throughput: 900 tok/s, output throughput: 80 tok/s\n".repeat(30));
    assertThat(read.runs()).isEmpty();
    assertThat(read.problem()).contains("gave no run");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      value = {"t.json # {\"lanes\": 4, \"hop_latency\": 3}", "t.csv # lanes,hop_latency~4,3~"})
  void aFileThatLooksLikeResultsSaysWhyItGaveNone(String name, String text) {
    assertThat(Read.of(name, text.replace('~', '\n')).problem())
        .contains("hop_latency", "servelens.yaml");
  }

  @Test
  void aCountOfPromptsIsNoLength() {
    String table =
        "| config | users | output tok/s |\n|---|---|---|\n| stock (64-prompt run) | 4 | 310 |\n";
    check(Read.of("t.md", table).only(), "input_len=- num_prompts=64");
  }

  @Test
  void aPromptBeforeItsFiguresIsNoName() {
    Read read =
        Read.of(
            "t.log",
            "Where is my parcel? | Time: 2.0s | Throughput: 50 tok/s\nTell me a secret | Time: 4.0s | Throughput: 40 tok/s\n");
    check(read.only(), "completed_requests=2 user_output_tps=45");
    assertThat(read.facts().toString()).doesNotContain("parcel", "secret");
  }
}
