package dev.servelens.internal.study;

import static dev.servelens.internal.study.Printouts.fenced;
import static dev.servelens.internal.study.Printouts.llamaBench;
import static dev.servelens.internal.study.Printouts.serving;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Which of the commands in a note a result had. */
class RivalCommandsTest extends PullRequest {
  private static final String TABLE = "| Conc | output tok/s |\n|-|-|\n| 4 | 151.5 |\n";
  private static final String LAUNCH = "python -m sglang.launch_server --model a/wren-7b --tp 2";

  @Test
  void aTableGetsOnlyWhatTheServersAboveItAgreeOn() {
    note(fenced(LAUNCH + "\n" + LAUNCH + " --max-running-requests 48\n") + TABLE);
    assertThat(folder.setting("tp")).containsExactly("2");
    assertThat(folder.setting("max_num_seqs")).containsExactly("-");
  }

  @Test
  void aTableGetsOnlyWhatTheClientsAboveItAgreeOn() {
    String client = "python -m sglang.bench_serving --random-input 600 --num-prompts %d\n";
    note(fenced(client.formatted(100) + client.formatted(400)) + TABLE);
    assertThat(folder.setting("input_len")).containsExactly("600");
    assertThat(folder.setting("num_prompts")).containsExactly("-");
  }

  @Test
  void aCommandThatIsCommentedOutStartedNothing() {
    note(
        fenced(LAUNCH + " --max-running-requests 48\n# " + LAUNCH + " --max-running-requests 9\n")
            + fenced(serving(8, 400))
            + TABLE);
    assertThat(folder.setting("max_num_seqs")).containsExactly("48", "48");
  }

  @Test
  void wordsDoNotSettleWhatTwoCommandsDispute() {
    note(
        "**First**:\n"
            + fenced("vllm serve a/wren-7b --port 1\n")
            + "**Second**:\n"
            + fenced("vllm serve a/lark-9b --port 1\n")
            + "**Measured**:\n"
            + fenced(serving(8, 400)));
    assertThat(folder.setting("model")).containsExactly("-");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "M=a/wren-7b\\nvllm serve ${M} --port 1 | a/wren-7b",
        "M := \"a/wren-7b\"\\nvllm serve {{M}} --port 1 | a/wren-7b",
        "vllm serve $HUB/wren-7b --port 1 | wren-7b",
        "vllm serve --port 1 --model\\na/wren-7b --seed 2 | a/wren-7b",
        "M=a/wren-7b\\nM=a/lark-9b\\nvllm serve $M --port 1 | -"
      })
  void aModelIsFoundBehindAVariableOrALineBreak(String script, String model) {
    note(fenced(script + "\n") + fenced(serving(8, 400)));
    assertThat(folder.setting("model")).containsExactly(model);
  }

  @Test
  void aCommandGoesOnAfterJsonOfSeveralLines() {
    note(
        fenced("vllm serve a/wren-7b --hf-overrides '{\n\"x\": 1\n}' \\\n --max-num-seqs 24\n")
            + fenced(serving(8, 400)));
    assertThat(folder.setting("max_num_seqs")).containsExactly("24");
  }

  @ParameterizedTest
  @CsvSource({"430, 3", "900, -"})
  void aBlockOfTheSameWorkAndPaceHadTheSameLoad(double speed, String rate) {
    String blocks =
        fenced("vllm bench serve --model a/wren-7b --request-rate 3\n" + serving(8, 400))
            + "With kernel 2:\n"
            + fenced(serving(8, speed));
    note(blocks.replaceAll("(?:Maximum request|Failed).*\n", ""));
    assertThat(folder.setting("request_rate")).containsExactly("3", rate);
  }

  @Test
  void theOnlyServerOfANoteIsAGuessForAResultAboveItsCommand() {
    note(
        fenced(serving(8, 400))
            + "To reproduce:\n"
            + fenced("vllm serve a/wren-7b -dp 4 --max-num-seqs 24\n"));
    assertThat(folder.setting("dp")).containsExactly("4");
    assertThat(folder.setting("max_num_seqs")).containsExactly("-");
    assertThat(folder.finding("guessed_setting")).contains("dp=4");
  }

  @Test
  void theHarnessNamesTheEngineOfTheBarAboveIt() {
    String test =
        """
        Processed prompts: 100%%|##| 90/90 [00:30<00:00, 3.00it/s, est. speed input: 2100.50 toks/s, output: %s toks/s]
        vllm (pretrained=a/%s,tensor_parallel_size=%d), gen_kwargs: (None), limit: None
        """;
    note(
        fenced(test.formatted("310.25", "wren-7b", 2))
            + fenced(test.formatted("280.75", "lark-9b", 4)));
    assertThat(folder.setting("model")).containsExactly("a/wren-7b", "a/lark-9b");
    assertThat(folder.setting("tp")).containsExactly("2", "4");
  }

  @ParameterizedTest
  @CsvSource({"%1$s%2$s%3$s%4$s", "%2$s%1$s%4$s%3$s"})
  void aBuildStandsAboveOrBelowAllItsTables(String order) {
    note(
        fenced(
            order.formatted(
                "build: 0a1b2c3d (71)\n\n",
                llamaBench("21.5 ± 0.1") + "\n",
                "build: 4e5f6a7b (70)\n\n",
                llamaBench("44.5 ± 0.2") + "\n")));
    assertThat(folder.setting("engine_version")).containsExactly("b71", "b70");
  }

  @Test
  void aVariableThatChangesLaterIsNotFilledIn() {
    note(
        fenced("TP=1\nwhile true; do\nvllm serve a/wren-7b -tp $TP\nTP=$(next)\ndone\n")
            + fenced(serving(8, 400)));
    assertThat(folder.setting("tp")).containsExactly("-");
  }

  @Test
  void dotsAfterAFlagDoNotSwitchItOn() {
    note(fenced("vllm serve a/wren-7b --quantization ... --port 1\n") + fenced(serving(8, 400)));
    assertThat(folder.setting("quantization")).containsExactly("-");
  }

  @Test
  void aLimitThatOneBlockPrintsIsNotTheNextOnes() {
    note(
        fenced(serving(8, 400))
            + "With kernel 2:\n"
            + fenced(serving(8, 430).replaceAll("Maximum request.*\n", "")));
    assertThat(folder.setting("concurrency").get(1)).isNotEqualTo("8");
  }

  @Test
  void aBlockWithALongQueueDidNotHaveTheLimitAboveIt() {
    String first = serving(8, 400).replaceAll("Maximum request.*\n", "");
    String queued =
        serving(8, 430)
            .replaceAll("Maximum request.*\n", "")
            .replaceAll("(TTFT \\(ms\\): +)", "$120");
    note(
        fenced("vllm bench serve --model a/wren-7b --max-concurrency 8\n" + first)
            + "With kernel 2:\n"
            + fenced(queued));
    assertThat(folder.setting("concurrency")).containsExactly("8", "-");
  }
}
