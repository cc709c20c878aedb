package dev.servelens.internal.study;

import static dev.servelens.internal.study.Printouts.fenced;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What accuracy tests and offline scripts print, and the errors and dumps beside them. */
class PastedTestsTest extends PullRequest {

  @Test
  void vllmsAccuracyTestTimesAllItsQuestions() {
    note(
        fenced(
            "Accuracy: 0.810\nInvalid responses: 0.000\nTotal latency: 40.000 s\nQuestions per second: 25.000\n"
                + "Total output tokens: 120000\nOutput tokens per second: 3000.000\n"));
    assertThat(folder.runs("tool")).containsExactly("vllm-gsm8k");
    assertThat(folder.runs("duration_s")).containsExactly(40.0);
    assertThat(folder.runs("output_tps")).containsExactly(3000.0);
    assertThat(folder.runs("score")).containsExactly(0.81);
  }

  @Test
  void aRepeatedTestScoresItsMean() {
    note(
        fenced(
            "Repeat: 2, mean: 0.750\nScores: ['0.700', '0.800']\nTotal latency: 90.000 s\nScore: 0.800\n"));
    assertThat(folder.runs("score")).containsExactly(0.75);
    assertThat(folder.runs("duration_s")).containsExactly(90.0);
  }

  @Test
  void trialsUnderOneCommandAreRepeats() {
    String trial =
        "Accuracy: 0.810\nInvalid: 0.000\nLatency: 40.000 s\nOutput throughput: %s token/s\n";
    note(
        fenced(
            "python gsm8k/bench_sglang.py --parallel 64\n"
                + trial.formatted("900.5")
                + trial.formatted("905.5")));
    assertThat(folder.setting("concurrency")).containsExactly("64", "64");
    assertThat(folder.repeats()).containsExactly(2);
  }

  @Test
  void onlyAFullBarIsARunAndThatOnce() {
    String bar =
        "Processed prompts: 100%%|##| %d/40 [00:10<00:00, 4.00it/s, est. speed input: 900.00 toks/s, output: %s toks/s]\n";
    note(
        fenced(
            bar.formatted(12, "310.00")
                + bar.formatted(40, "420.00")
                + bar.formatted(40, "420.00")));
    assertThat(folder.runs("output_tps")).containsExactly(420.0);
    assertThat(folder.runs("input_tps")).containsExactly(900.0);
  }

  @Test
  void twoTablesOfBatchesGoByTheirLabels() {
    String table =
        "%s\n\n| batch size | input len | latency (s) | input throughput (tok/s) | output throughput (tok/s) | ITL (ms) |\n"
            + "|-|-|-|-|-|-|\n| 8 | 512 | 4.10 | 9100.5 | %s | 12.1 |\n\n";
    note(table.formatted("Before", "610.5") + table.formatted("After", "640.5"));
    assertThat(folder.setting("arg.variant")).containsExactly("Before", "After");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "```\nROCk module is loaded\n  Pool Info:\n    Pool 1\n      Size:  65464680(0x3e6e968) KB\n```",
        "I set `ttm.page_pool_size=32768000`.",
        "```\n\"kv_connector_extra_config\":{\"cpu_bytes_to_use\":2147483648}\n```"
      })
  void notEveryPoolIsACache(String text) {
    assertThat(note(text + "\n\nWe get 212.5 tok/s.").read().starts()).isEmpty();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      textBlock =
          """
          ValueError: scale of shape 4096 cannot be broadcast # 1
          RuntimeError: Triton Error [HIP]: Code: 101, no such device # 1
          File "/opt/vllm/model_executor/models/wren.py", line 9, in forward\\nRuntimeError: bad shape # 1
          File "/opt/vllm_wren/worker.py", line 9, in warmup_model\\nTypeError: not subscriptable # 1
          httpcore.ConnectError: no route # 0
          File "/home/me/client.py", line 9, in main\\nValueError: bad answer # 0
          """)
  void anExceptionIsTheEnginesUnlessSomethingSaysOtherwise(String printed, int failures) {
    note("With vLLM we get 212.5 tok/s, and then:\n\n" + fenced(printed + "\n"));
    assertThat(folder.read().starts().stream().filter(start -> start.failure() != null))
        .hasSize(failures);
  }

  @Test
  void aShortenedQuotationIsNoSecondFailure() {
    note(
        "> Memory access fault by GPU node-1... Reason: unknown\n\nThe whole log:\n\n"
            + fenced(
                "build: 7012 (0a1b2c3d) with cc for x86_64-linux-gnu\nmain: loading model\n"
                    + "Memory access fault by GPU node-1 (Agent handle: 0x55) on address 0x7f.\n"));
    assertThat(folder.read().starts()).hasSize(1);
  }

  @Test
  void theOneSpeedOfAQuestionIsItsRun() {
    note(
        "We run vLLM on our own little cluster for nightly batch jobs and keep getting ~400 tok/s, which seems rather low to me.");
    assertThat(folder.runs("output_tps")).containsExactly(400.0);
    assertThat(folder.checks()).contains("read_from_words");
  }

  @Test
  void anExceptionInASentenceIsAFailure() {
    note("SGLang stops with `AttributeError: the backend has no splits` on my card.");
    assertThat(folder.read().starts()).singleElement().matches(start -> start.failure() != null);
  }

  @Test
  void llamaParallelGivesOneRunHoweverOftenItsTotalsAreTold() {
    String totals =
        """
        Total prompt tokens:   1500, speed: 75.00 t/s
        Total gen tokens:      3010, speed: 150.50 t/s
        Total speed (AVG):           speed: 225.50 t/s
        """;
    String timings =
        """
        llama_print_timings: prompt eval time =  5000.00 ms /  2000 tokens (    2.50 ms per token,   400.00 tokens per second)
        llama_print_timings:        eval time =  2000.00 ms /   100 runs   (   20.00 ms per token,    50.00 tokens per second)
        """;
    folder.with(
        "issue.md",
        "# Many clients\n\n| Batch size | Tokens/s |\n|-|-|\n| 6 | 225.50 |\n\n"
            + fenced("./llama-parallel -m lark-7b.gguf -np 6 -ns 48\n\n" + totals)
            + fenced(totals + timings));
    assertThat(folder.runs("output_tps")).containsExactly(150.5);
    assertThat(folder.runs("total_tps")).containsExactly(225.5);
    assertThat(folder.setting("concurrency")).containsExactly("6");
  }

  @Test
  void aFaultAtTheEndOfAProgressBarIsTheCauseAndItsPipesErrorIsNot() {
    String log =
        """
        [2025-03-01 10:00:00 TP0] Load weight begin. avail mem=90.00 GB
         20%|██        | 2/10 [00:05<00:20,  2.50s/it]Failed: Cuda error /src/reduce.cuh:12 'an illegal memory access was encountered'
        [2025-03-01 10:00:09] DataParallelController hit an exception: Traceback (most recent call last):
        EOFError
        """;
    folder.with("issue.md", "# A crash\n\n" + fenced(log));
    assertThat(folder.read().starts())
        .singleElement()
        .satisfies(
            start -> assertThat(start.failure().evidence()).startsWith("Failed: Cuda error"));
  }

  @Test
  void talkBelowAResultGivesItNoMachineAndABuildsErrorIsNoFailedStart() {
    folder.with(
        "issue.md",
        "# On a phone\n\nI saw the compile error (my phone does not support dot products).\n\n"
            + fenced(Printouts.serving(100, 50))
            + "\n> It spills fewer registers on the M2 Max than it does here.\n");
    assertThat(folder.read().starts()).isEmpty();
    assertThat(folder.read().runs()).hasSize(1).noneMatch(run -> run.settings().has("hardware"));
  }
}
