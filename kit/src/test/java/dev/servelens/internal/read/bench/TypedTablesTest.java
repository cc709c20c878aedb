package dev.servelens.internal.read.bench;

import static dev.servelens.internal.read.bench.Read.check;
import static org.assertj.core.api.Assertions.assertThat;

import dev.servelens.internal.record.BenchRun;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Tables that people typed after a tool's output. */
class TypedTablesTest {
  /** Checks every run, in any order. */
  private static void gives(String text, String... wanted) {
    List<BenchRun> runs = Read.of("report.md", "# A report\n\nHere it is.\n\n" + text).runs();
    assertThat(runs).hasSize(wanted.length);
    for (String pairs : wanted) {
      assertThat(runs).anySatisfy(run -> check(run, pairs));
    }
  }

  @Test
  void aBlankSettingRepeatsTheOneAboveUnlessThatIsATick() {
    gives(
        """
        | model | backend | pinned | test | t/s |
        |---|---|---|---|---|
        | wren 3B | Vulkan | X | pp256 | 300.00 ± 1.00 |
        | wren 3B | | | tg32 | 30.00 ± 0.10 |
        """,
        "input_tps=300",
        "output_tps=30 arg.backend=Vulkan arg.pinned=-");
  }

  @Test
  void equalHeadsAreSeparateRuns() {
    String table =
        "| model | test | t/s | t/s | Speedup |\n|---|---|---|---|---|\n| wren 3B | tg32 | 20.00 | 30.00 | RATIO |\n";
    gives(
        table.replace("RATIO", "1.5"),
        "output_tps=20 arg.variant=before",
        "output_tps=30 arg.variant=after");
    gives(table.replace("RATIO", "0.67"), "output_tps=20", "output_tps=30");
    gives(
        table.replace("RATIO", "1.5").replace("test", "threads").replace("tg32", "4"),
        "output_tps=20 arg.variant=before",
        "output_tps=30 arg.variant=after");
  }

  @Test
  void aColumnsNameStatesItsSwitch() {
    gives(
        "| model | test | t/s (no FA) | t/s (FA) |\n|---|---|---|---|\n| wren 3B | tg32 | 20.00 | 30.00 |\n",
        "output_tps=20 arg.flash_attn=false",
        "output_tps=30 arg.flash_attn=true");
  }

  @Test
  void aDeviationHasNoSpreadOfItsOwn() {
    gives(
        "| model | t/s (std) | t/s (fused) |\n|---|---|---|\n| wren 3B | 20.00 ± 0.10 | 30.00 ± 0.20 |\n",
        "output_tps=20 output_tps_std=0.1",
        "output_tps=30 output_tps_std=0.2");
  }

  @Test
  void aUnitOfSpeedOutranksTheWordTimeAndANoteMayFailItsRow() {
    gives(
        """
        | Thread Count | Prompt Eval Time (tokens/s) | Eval Time (tokens/s) | Notes |
        |---|---|---|---|
        | 6 | 70.5 | 7.5 | OOM with a longer prompt |
        | 12 | 90.5 | 8.5 | failed: nonsense |
        """,
        "input_tps=70.5 output_tps=7.5 arg.threads=6 status=ok",
        "arg.threads=12 status=failed");
  }

  @Test
  void aTestOfOnePhaseHasNoLengthOfTheOther() {
    gives(
        """
        These are PP-256 and TG-64 for Llama-3.1-8B:

        | Threads | Task | t/s |
        |---|---|---|
        | 8 | pp256 | 300.5 |
        | 8 | tg64 | 30.5 |
        """,
        "input_tps=300.5 input_len=256 output_len=-",
        "output_tps=30.5 output_len=64 input_len=-");
  }

  @Test
  void anAccuracyTestsLatencyIsItsDurationAndItsScoresAreNoTimes() {
    gives(
        "| Build | Accuracy | Invalid | Latency | Output throughput |\n|---|---|---|---|---|\n| new | 0.81 | 0.00 | 40.5 s | 900.5 token/s |\n",
        "duration_s=40.5 e2e_ms=- output_tps=900.5");
    gives(
        "## E2E check\n\n| Task | Metric | new | old |\n|---|---|---|---|\n| PIQA | acc / acc_norm | 0.7011 / 0.7122 | 0.7033 / 0.7144 |\n");
  }

  @Test
  void aServingBlockWithSeveralValuesALineIsATable() {
    gives(
        """
        Serving Benchmark Result | Wren | Lark
        -- | -- | --
        Successful requests | 20 | 20
        Output token throughput (tok/s) | 400.50 | 500.50
        Time to First Token
        Mean TTFT (ms) | 80.50 | 70.50
        """,
        "output_tps=400.5 ttft_ms=80.5 arg.variant=Wren",
        "output_tps=500.5 ttft_ms=70.5 arg.variant=Lark");
  }

  @Test
  void phasesThatAddUpAreSpeedsIfTheTextSpokeOfSuch() {
    String table =
        "## Short prompts\n\n| Prefill | Decode | Total |\n|---|---|---|\n| 700.25 | 100.50 | 800.75 |\n";
    gives(
        "All figures are throughput (tokens/s).\n\n" + table,
        "input_tps=700.25 output_tps=100.5 total_tps=800.75");
    gives(table);
  }

  @Test
  void topKCountsNoDraftTokens() {
    gives(
        "With speculative decoding and top k = 2 we get 80.5 tok/s.\n",
        "output_tps=80.5 spec_tokens=-");
  }
}
