package dev.servelens.internal.read.bench;

import static dev.servelens.internal.read.bench.Read.check;
import static org.assertj.core.api.Assertions.assertThat;

import dev.servelens.internal.record.BenchRun;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Tools' output that people shortened, rearranged or ran with other counts than they asked for. */
class AlteredBlocksTest {
  private static final String QUIZ =
      "Accuracy: 0.811\nInvalid: 0.000\nLatency: 40.000 s\nOutput throughput: 3000.000 token/s\n";
  private static final String BANNER = "============ Serving Benchmark Result ============";

  private static List<BenchRun> runs(String printed) {
    return Read.of("report.md", "# A report\n\nHere it is.\n\n```\n" + printed + "```\n").runs();
  }

  private static BenchRun only(String printed) {
    List<BenchRun> runs = runs(printed);
    assertThat(runs).hasSize(1);
    return runs.get(0);
  }

  private static String served(int tokens) {
    return BANNER
        + "\nSuccessful requests: 50\nBenchmark duration (s): 20.00\nTotal input tokens: 7731\nTotal generated tokens: "
        + tokens
        + "\nOutput token throughput (tok/s): "
        + tokens / 20
        + ".00\n"
        + "=".repeat(50)
        + "\n";
  }

  private static String timings(String prefix) {
    return prefix
        + "prompt eval time = 4000.00 ms / 8000 tokens ( 0.50 ms per token, 2000.00 tokens per second)\n"
        + prefix
        + "       eval time = 0.00 ms / 1 runs ( 0.00 ms per token, inf tokens per second)\n"
        + prefix
        + "      total time = 4100.00 ms / 8001 tokens\n";
  }

  @Test
  void noMoreQuestionsRunThanTheBarOrTheTestSetHas() {
    String command = "python3 benchmark/gsm8k/bench_sglang.py --num-questions 5000 --parallel ";
    check(only(command + "4000\n" + QUIZ), "num_prompts=1319 concurrency=1319");
    check(
        only(command + "64\n100%|####| 700/700 [00:40<00:00, 17.50it/s]\n" + QUIZ),
        "num_prompts=700 concurrency=64");
  }

  @Test
  void aCommandThatAskedForFewerPromptsThanWereServedGivesNoCount() {
    check(
        Read.of("out.txt", "vllm bench serve --model wren-3b --num-prompts 5\n" + served(9120))
            .only(),
        "model=wren-3b num_prompts=-");
  }

  @Test
  void anAnswerLengthThatIsRoundInOneRunOnlyIsChance() {
    check(only(served(35010)), "output_len=700");
    assertThat(runs(served(35010) + served(36120)))
        .hasSize(2)
        .allSatisfy(run -> check(run, "output_len=-"));
  }

  @Test
  void aFullBarGivesTheTokensIfItsRateFitsItsClock() {
    String bar =
        "Processed prompts: 100%|##| 40/40 [00:10<00:00, RATEit/s, est. speed input: 80.00 toks/s, output: 120.00 toks/s]\n";
    check(only(bar.replace("RATE", "4.00")), "output_tokens=1200");
    check(only(bar.replace("RATE", "9.00")), "output_tokens=-");
  }

  @Test
  void aPerplexityPassHasTheLengthOfItsChunks() {
    check(
        only(
            "perplexity: calculating perplexity over 8 chunks, n_ctx=1000, batch_size=4000, n_seq=4\n"
                + timings("llama_print_timings: ")),
        "input_len=1000 concurrency=4 input_tps=2000");
  }

  @Test
  void theSharesOfADraftAndItsTargetAreNoRuns() {
    String shares =
        "draft:\n\n"
            + timings("llama_print_timings: ")
            + "\ntarget:\n\n"
            + timings("llama_print_timings: ");
    assertThat(runs(shares)).isEmpty();
    check(
        only(
            "encoded   20 tokens in    0.100 seconds, speed:  200.000 t/s\ndecoded   90 tokens in    2.000 seconds, speed:   45.000 t/s\n\n"
                + shares),
        "output_tps=45 input_tps=200 output_tokens=90");
  }

  @Test
  void olderServersTimingsAreRuns() {
    for (String line :
        List.of(
            "print_timings: %s\n",
            "INFO [   print_timings] %s | id_slot=0\n",
            "{\"level\":\"INFO\",\"function\":\"print_timings\",\"line\":9,\"msg\":\"%s\",\"id_slot\":0}\n")) {
      check(
          only(
              line.replace(
                      "%s",
                      "prompt eval time = 500.00 ms / 50 tokens ( 10.00 ms per token, 100.00 tokens per second)")
                  + line.replace(
                      "%s",
                      "generation eval time = 4000.00 ms / 80 runs ( 50.00 ms per token, 20.00 tokens per second)")),
          "input_tps=100 output_tps=20 ttft_ms=500");
    }
  }

  @Test
  void blocksSideBySideAreARunEach() {
    List<String> left = served(9120).lines().toList();
    List<String> right = served(8140).lines().toList();
    List<BenchRun> runs =
        runs(
            "--max-num-seqs 8      --max-num-seqs 4\n"
                + IntStream.range(0, left.size())
                    .mapToObj(i -> left.get(i) + "    " + right.get(i) + "\n")
                    .collect(Collectors.joining()));
    assertThat(runs).hasSize(2);
    check(runs.get(0), "max_num_seqs=8 output_tps=456");
    check(runs.get(1), "max_num_seqs=4 output_tps=407");
  }

  @Test
  void aShortBatchNeedsNeitherItsSizeNorItsTotal() {
    check(
        only(
            "python3 -m sglang.bench_one_batch_server --batch-size 2 --input-len 500 --output-len 0\n"
                + "latency: 0.25 s\noutput throughput: 0.00 token/s\n(input + output) throughput: 4000.00 token/s\n"),
        "concurrency=2 input_len=500 total_tps=4000 output_tps=- status=ok");
    check(
        only("batch size: 8\nlatency: 4.00 s\noutput throughput: 200.00 token/s\n"),
        "concurrency=8 output_tps=200");
  }

  @Test
  void withoutItsMedianABatchHasThatOfTheStepsShown() {
    check(
        only(
            """
        Prefill. latency: 0.50000 s, throughput: 1024.00 token/s
        Decode.  latency: 0.10000 s, throughput: 20.00 token/s
        Decode.  latency: 0.04000 s, throughput: 50.00 token/s
        Decode.  latency: 0.05000 s, throughput: 40.00 token/s
        """),
        "output_tps=40 concurrency=2 input_len=256");
  }
}
