package dev.servelens.internal.study;

import static dev.servelens.internal.study.Printouts.fenced;
import static dev.servelens.internal.study.Printouts.llamaBench;
import static dev.servelens.internal.study.Printouts.serving;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** One command above the results of several states, and what the states' names say. */
class VariedFlagsTest extends PullRequest {
  @ParameterizedTest
  @CsvSource({
    "--moe-kernel swift, Using --moe-kernel swift, Using --moe-kernel sturdy, moe_kernel, swift, sturdy",
    "--moe-kernel swift-a, Using --moe-kernel swift-a, Using --moe-kernel swift-b, moe_kernel, swift-a, swift-b",
    "--moe-kernel swift, Swift, Sturdy, moe_kernel, swift, -",
    "--enable-fused-norm, With fused norm, Without fused norm, enable_fused_norm, true, -",
    "--disable-cuda-graph, No cuda graph, Enable cuda graph, disable_cuda_graph, true, -",
    "--enable-fused-norm, Small pages, Large pages, enable_fused_norm, true, true"
  })
  void theFlagThatWasVariedStaysWhereANameAffirmsIt(
      String flag, String one, String other, String setting, String first, String second) {
    note(
        fenced("python -m sglang.launch_server --model a/wren-7b " + flag + "\n")
            + "## "
            + one
            + "\n"
            + fenced(serving(8, 400))
            + "## "
            + other
            + "\n"
            + fenced(serving(8, 350)));
    assertThat(folder.setting("arg." + setting)).containsExactly(first, second);
  }

  @Test
  void theSwitchInTheTitleIsNotTheBaselines() {
    folder.with(
        "issue.md",
        "# Add the fused norm\n"
            + fenced("vllm serve a/wren-7b --enable-fused-norm\n")
            + "Before:\n"
            + fenced(serving(8, 350))
            + "After:\n"
            + fenced(serving(8, 400)));
    assertThat(folder.setting("arg.enable_fused_norm")).containsExactly("-", "true");
  }

  @Test
  void aLabelThatOpensWithASideEndsTheOtherSides() {
    note(
        "This PR: two passes\n"
            + fenced(serving(8, 400))
            + "main: one pass and a copy\n"
            + fenced(serving(8, 350)));
    assertThat(folder.setting("arg.variant").get(1)).startsWith("main").doesNotContain("PR");
  }

  @Test
  void aRowGetsTheMachineThatTheTextGivesItsBackend() {
    String rows = llamaBench("88.10 ± 0.31");
    note(
        "We try `CUDA` (RTX-4070) and a Ryzen-5950X (AVX2).\n\n"
            + rows
            + rows.lines().toList().get(2).replace("CUDA", "AVX2").replace("88.10", "9.40"));
    assertThat(folder.setting("hardware")).containsExactly("RTX 4070", "Ryzen 5950X");
  }

  @ParameterizedTest
  @CsvSource({"We met this on a H100 some time ago., true", "Hardware: H100, false"})
  void aMachineThatIsOnlyMentionedIsCalledAGuess(String words, boolean guessed) {
    note("## Why\n\n" + words + "\n\n## Results\n" + fenced(serving(8, 400)));
    assertThat(folder.setting("hardware")).containsExactly("H100");
    assertThat(folder.findings().contains("guessed_setting")).isEqualTo(guessed);
  }

  @Test
  void aModelThatASentenceSupposesIsNotTheOneThatItMeasured() {
    note("For DeepSeek-Lite I get TG-128 = 91.5 t/s (it will be less for DeepSeek-R1).");
    assertThat(folder.setting("model")).containsExactly("DeepSeek-Lite");
  }

  @Test
  void figuresThatWordsPartAreNoRepeats() {
    note("Decode is only 19.5 tokens/s, while the old deployment reaches 30.5 tokens/s.");
    assertThat(folder.repeats()).containsExactly(1, 1);
  }

  @Test
  void anAccuracyTestThatIsPastedTwiceCountsOnce() {
    String block =
        fenced(
            "Accuracy: 0.912\nInvalid: 0.000\nLatency: 41.337 s\nOutput throughput: 3121.458 token/s\n");
    note("## Accuracy\n" + block + "## Speed\n" + block);
    assertThat(folder.read().runs()).hasSize(1);
  }

  @Test
  void withoutItsMethodNothingIsLeftOfSpeculation() {
    note(
        fenced(
                "python -m sglang.launch_server --model a/wren-7b --speculative-algorithm EAGLE --speculative-num-draft-tokens 4\n")
            + "PR w/ eagle:\n"
            + fenced(serving(8, 600))
            + "main w/o eagle:\n"
            + fenced(serving(8, 400)));
    assertThat(folder.setting("spec_tokens")).containsExactly("3", "-");
  }

  @Test
  void aLabelIsNotCarriedOverItsSiblingThatLacksAColon() {
    note("without tuning:\n" + fenced(serving(8, 400)) + "with tuning\n" + fenced(serving(8, 440)));
    assertThat(folder.setting("arg.variant")).containsExactly("without tuning", "with tuning");
  }

  @Test
  void dotsInACommandAreNoValue() {
    note(fenced("vllm serve a/wren-7b ... --moe-kernel swift ...\n") + fenced(serving(8, 400)));
    assertThat(folder.setting("arg.moe_kernel")).containsExactly("swift");
  }

  @Test
  void blocksThatDifferOnlyInTheirFirstTokenAreDoubtedAsRepeats() {
    String slow =
        serving(8, 401)
            .replaceAll("(Mean TTFT \\(ms\\): +)", "$19")
            .replaceAll("(P99 TTFT \\(ms\\): +)", "$199");
    assertThat(note(fenced(serving(8, 400)) + fenced(slow)).checks()).contains("unlike_repeats");
  }

  @Test
  void twoTitlesThatDifferInTheirAsidesBothStay() {
    note(
        "Result (without tuning):\n"
            + fenced(serving(8, 400))
            + "Result (with tuning):\n"
            + fenced(serving(8, 440)));
    assertThat(folder.setting("arg.variant"))
        .containsExactly("Result (without tuning)", "Result (with tuning)");
  }
}
