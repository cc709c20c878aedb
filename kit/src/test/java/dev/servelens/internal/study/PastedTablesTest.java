package dev.servelens.internal.study;

import static dev.servelens.internal.study.Printouts.fenced;
import static dev.servelens.internal.study.Printouts.serving;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The tables that people write into a pull request, with the commands above them. */
class PastedTablesTest extends PullRequest {

  private static final String LOADS =
      "| Conc | tok/s | ITL (ms) |\n|-|-|-|\n| 1 | 441.5 | 20.0 |\n| 4 | 1402.3 | 25.0 |\n";

  @Test
  void aServingClientsCommandGivesItsRequests() {
    note(
        fenced("python -m sglang.bench_serving --num-prompts 2 --request-rate 1\n")
            + fenced(
                "python -m sglang.bench_serving --random-input 600 --random-output 200 --num-prompts 64\n")
            + "| Conc | output tok/s |\n|-|-|\n| 4 | 151.5 |\n");
    assertThat(folder.setting("input_len")).containsExactly("600");
    assertThat(folder.setting("num_prompts")).containsExactly("64");
    assertThat(folder.read().runs().get(0).settings().has("request_rate")).isFalse();
  }

  @Test
  void anAccuracyTestsLimitIsNoBenchmarksLength() {
    note(
        fenced("python -m sglang.test.run_eval --max-tokens 9000\n")
            + "| Conc | output tok/s |\n|-|-|\n| 4 | 151.5 |\n");
    assertThat(folder.read().runs().get(0).settings().has("output_len")).isFalse();
  }

  @Test
  void aRateThatOnlyThePromptsExplainIsTheTotal() {
    assertThat(note("Serving at 8k-1k:\n\n" + LOADS).runs("total_tps"))
        .containsExactly(441.5, 1402.3);
    assertThat(folder.checks()).doesNotContain("beyond_streams");
  }

  @Test
  void withoutTheLengthsItIsDoubted() {
    assertThat(note(LOADS).checks()).contains("beyond_streams");
  }

  @Test
  void aRateThatItsStreamsGiveIsTheOutput() {
    note("Serving at 8k-1k:\n\n| Conc | tok/s | ITL (ms) |\n|-|-|-|\n| 4 | 152.3 | 25.0 |\n");
    assertThat(folder.runs("output_tps")).containsExactly(152.3);
    assertThat(folder.checks()).doesNotContain("beyond_streams");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      textBlock =
          """
          | qps | output tok/s |\\n|-|-|\\n| 4 (main) | 212.5 |\\n| 4 (patched) | 247.5 |
          | Parallel | output tok/s |\\n|-|-|\\n| DP and EP | 212.5 |\\n| plain TP | 247.5 |
          | Server | output tok/s |\\n|-|-|\\n| main | 212.5 |\\n| This PR | 247.5 |
          | Input-output length | output tok/s |\\n|-|-|\\n| 4000-200 | 212.5 |\\n| 1000-900 | 247.5 |
          | Conc | tok/s of old | tok/s of new (speedup) |\\n|-|-|-|\\n| 4 | 212.5 | 247.5 (1.16x) |
          | Len | v1 (tok/s) | v2 (tok/s) |\\n|-|-|-|\\n| 512 | 212.5 | 247.5 |
          | Conc | output tok/s |\\n|-|-|\\n| 4 | 212.5 (104%) |\\n| 8 | 247.5 (X) |
          | Build | sys tok/s | per-GPU tok/s |\\n|-|-|-|\\n| old | 212.5 | 53.1 |\\n| new | 247.5 | 61.9 |
          | Throughput (tok/s) | narrow | wide |\\n|-|-|-|\\n| Prefill | 5120.1 | 5230.2 |\\n| Decode | 212.5 | 247.5 |
          Output tok/s:\\n\\n| concurrency | 8 | 16 |\\n|-|-|-|\\n| wren | 212.5 | 247.5 |
          Size | Output Throughput old (tok/s) | Output Throughput new (tok/s) | Total Throughput old (tok/s) | Total Throughput new (tok/s)\\n-|-|-|-|-\\n8 | 212.5 | 247.5 | 1912.5 | 2227.5
          """)
  void eachFigureIsARunOfItsOwn(String table) {
    assertThat(note(table).runs("output_tps")).containsExactly(212.5, 247.5);
    assertThat(folder.repeats()).containsExactly(1, 1);
    assertThat(folder.read().runs()).noneMatch(run -> run.settings().has("engine"));
  }

  @Test
  void aBlankCornerWithoutOuterBarsShiftsNoHead() {
    note("\u00a0 | main | PR\n-- | -- | --\nOutput token throughput (tok/s) | 212.5 | 247.5");
    assertThat(folder.setting("arg.variant")).containsExactly("main", "PR");
  }

  @Test
  void aShareOfAnswersIsNoRateOfRequests() {
    note(
        "| Build | Invalid Rate | output tok/s |\n|-|-|-|\n| old | 0.024 | 212.5 |\n| new | 0.021 | 247.5 |");
    assertThat(folder.read().runs())
        .hasSize(2)
        .noneMatch(run -> run.settings().has("request_rate"));
  }

  @Test
  void aPastedBlockDoesNotOutrankTheNotesOwnTable() {
    note(
        fenced(serving(8, 400))
            + "## Long prompts\n\n| Build | output tok/s |\n|-|-|\n| old | 71.5 |\n| new | 92.5 |");
    assertThat(folder.runs("output_tps")).containsExactlyInAnyOrder(400.0, 71.5, 92.5);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "| tokens | old latency (ms) | new latency (ms) |\n|-|-|-|\n| 8 | 0.053 | 0.032 |\n",
        "Scores:\n\n|Tasks|Version|Filter|n-shot|Metric|Value|Stderr|\n|-|-|-|-|-|-|-|\n|gsm8k|3|strict|5|exact_match|0.57|0.01|\n"
      })
  void kernelsAndHarnessesGiveNoRun(String table) {
    assertThat(note(table + "\nWe get 212.5 tok/s.").runs("output_tps")).containsExactly(212.5);
  }

  @Test
  void theTimeThatAnEngineTookToStartIsNoEngine() {
    note(
        "| Metric | Result |\n|-|-|\n| Engine initialization | 52.5 s |\n| Output throughput | 212.5 tok/s |");
    assertThat(folder.read().runs()).hasSize(1).noneMatch(run -> run.settings().has("engine"));
  }

  @Test
  void aKernelOverAColumnIsNotTheEngine() {
    note(
        fenced("vllm serve a/wren-7b --port 8000\n")
            + "| Conc | trtllm (OTPS) | cutlass (OTPS) |\n|-|-|-|\n| 4 | 212.5 | 247.5 |");
    assertThat(folder.setting("engine")).containsExactly("vllm", "vllm");
  }

  @Test
  void anAssignedNameIsReadPastItsHyphens() {
    note("With MODEL=some-maker/Lark-3.1-8B:\n\n| Conc | output tok/s |\n|-|-|\n| 4 | 151.5 |\n");
    assertThat(folder.setting("model")).containsExactly("some-maker/Lark-3.1-8B");
  }

  @Test
  void amongKernelsTrtllmIsNoEngine() {
    note("| Backend | output tok/s |\n|-|-|\n| flashinfer | 151.5 |\n| trtllm | 171.5 |\n");
    assertThat(folder.read().runs()).hasSize(2).noneMatch(run -> run.settings().has("engine"));
  }

  @Test
  void aShellsVariableIsNoModel() {
    note("With model=$served_1:\n\n| Conc | output tok/s |\n|-|-|\n| 4 | 151.5 |\n");
    assertThat(folder.read().runs()).hasSize(1).noneMatch(run -> run.settings().has("model"));
  }
}
