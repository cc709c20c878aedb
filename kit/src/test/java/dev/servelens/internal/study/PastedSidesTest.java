package dev.servelens.internal.study;

import static dev.servelens.internal.study.Printouts.fenced;
import static dev.servelens.internal.study.Printouts.serving;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The results that a pull request sets side by side are told apart, and by its own words. */
class PastedSidesTest extends PullRequest {

  private static String offline(double outputTps) {
    return "Throughput: %s requests/s, %s total tokens/s, %s output tokens/s\n"
        .formatted(outputTps / 100, outputTps * 4, outputTps);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      textBlock =
          """
          The speed goes from 212 to 247 tok/s. # before # after
          - Before: 212 tok/s\\n- After: 247 tok/s # Before # After
          main: 212 tok/s\\nthis PR: 247 tok/s # main # this PR
          ```\\ncopper\\nOutput throughput: 212 tok/s\\nsilver\\nOutput throughput: 247 tok/s\\n``` # copper # silver
          212 tokens/s (wren direct)\\n247 tokens/s (heron proxy) # wren direct # heron proxy
          """)
  void figuresInWordsAreNamed(String text, String first, String second) {
    assertThat(note(text).runs("output_tps")).containsExactly(212.0, 247.0);
    assertThat(folder.setting("arg.variant")).containsExactly(first, second);
  }

  @Test
  void numberedTriesShareAConfiguration() {
    assertThat(note("- Run 1: 212 tok/s\n- Run 2: 214 tok/s").runs("output_tps")).hasSize(2);
    assertThat(folder.read().configurations()).hasSize(1);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "export WREN_BACKEND=%s",
        "With WREN_BACKEND=%s (a trial)",
        "With --gate=%s",
        "$ (%s gate)",
        "_%s:_"
      })
  void aChoiceAboveABlockNamesIt(String label) {
    note(
        fenced(
            label.formatted("copper")
                + "\n"
                + serving(8, 400)
                + label.formatted("silver")
                + "\n"
                + serving(8, 404)));
    assertThat(folder.repeats()).containsExactly(1, 1);
    assertThat(folder.setting("arg.variant").get(1)).contains("silver");
  }

  @Test
  void wordsBeforeAResultOnItsLineNameIt() {
    note("* With the gate: " + offline(500) + "* Without the gate: " + offline(480));
    assertThat(folder.setting("arg.variant")).containsExactly("With the gate", "Without the gate");
  }

  @Test
  void aLabelOverAnotherFencesTableIsSpentThere() {
    note(
        fenced("# main\n|task|value|\n|-|-|\n|sums|0.81|\n")
            + fenced(
                "vllm bench throughput --model a/wren-7b --input-len 300 --output-len 100\n"
                    + offline(500)
                    + "# main\n"
                    + offline(480)));
    assertThat(folder.repeats()).containsExactly(1, 1);
    assertThat(folder.setting("input_len")).containsExactly("300", "300");
  }

  @Test
  void aMachineThatOneHeadingNamesDoesNotStandInForTheHeadings() {
    note(
        "## H100\n\n" + fenced(serving(8, 400)) + "## The spare box\n\n" + fenced(serving(8, 404)));
    assertThat(folder.repeats()).containsExactly(1, 1);
  }

  @Test
  void aKernelIsNoEngine() {
    note(
        fenced(
            "# vllm-kernel\npython -m sglang.launch_server --model-path a/wren-7b --tp 2\n"
                + "Accuracy: 0.810\nInvalid: 0.000\nLatency: 40.000 s\nOutput throughput: 900.000 token/s\n"));
    assertThat(folder.setting("engine")).containsExactly("sglang");
    assertThat(folder.setting("tp")).containsExactly("2");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      textBlock =
          """
          vLLM gives 85 tok/s while SGLang gives 102 tok/s. # engine # vllm # sglang
          Ollama runs at 85 tokens/s; llama-server reaches 102 tokens/s. # engine # ollama # llama.cpp
          We see 85 tok/s on A100 and 102 tok/s on H200. # hardware # A100 # H200
          """)
  void eachClauseHasItsOwnSubject(String text, String setting, String first, String second) {
    assertThat(note(text).setting(setting)).containsExactly(first, second);
  }

  @Test
  void aListOfModelsOutranksThePlaceholderInTheCommand() {
    note(
        fenced("vllm serve some-model --port 8000\n")
            + fenced("Qwen3-4B    42.8 tok/s\nQwen3-8B    22.8 tok/s\n"));
    assertThat(folder.setting("model")).containsExactly("Qwen3-4B", "Qwen3-8B");
  }

  @Test
  void draftsDoNotReplaceTheModelThatTheyDraftFor() {
    note(
        fenced("vllm serve Qwen/Qwen3-32B --port 8000\n")
            + fenced("Qwen3-4B    42.8 tok/s\nQwen3-8B    22.8 tok/s\n"));
    assertThat(folder.setting("model")).containsOnly("Qwen/Qwen3-32B");
  }

  @Test
  void aDraftIsNotTheModelThatWasServed() {
    note(
        "With wren/Qwen3-8B-DFlash-b16 and wren/Qwen3-8B-DFlash-b16 alone for Qwen3-8B:\n\n| Conc | output tok/s |\n|-|-|\n| 4 | 151.5 |");
    assertThat(folder.setting("model")).containsExactly("Qwen3-8B");
  }

  @Test
  void figuresOnLinesOfTheirOwnShareTheLabelAbove() {
    note(
        "copper:\n21.2 tok/sec\n861 tokens\n0.05s to first token\n\nsilver:\n24.7 tok/sec\n900 tokens\n0.07s to first token");
    assertThat(folder.runs("ttft_ms")).containsExactly(50.0, 70.0);
    assertThat(folder.runs("output_tps")).containsExactly(21.2, 24.7);
  }
}
