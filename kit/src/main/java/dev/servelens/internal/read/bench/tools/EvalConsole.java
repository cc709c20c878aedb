package dev.servelens.internal.read.bench.tools;

import dev.servelens.internal.read.Json;
import dev.servelens.internal.read.bench.Results;
import dev.servelens.internal.read.bench.RunDraft;
import dev.servelens.internal.read.bench.Tool;
import dev.servelens.internal.record.Settings;
import dev.servelens.internal.vocabulary.Engines;
import dev.servelens.internal.vocabulary.Metric;
import dev.servelens.internal.vocabulary.Setting;
import java.util.List;

/**
 * The last lines of SGLang's and vLLM's accuracy tests. Their "Latency" and "Total latency" are the
 * time of all the questions.
 */
final class EvalConsole extends PhrasePrinter {
  static final List<String> MARKERS = List.of("Invalid: 0.", "Questions per second: ");

  private static final String PHRASES =
      """
      Repeat: {repeats}, mean: {mean}
      Scores: {scores=\\[.*+}
      Accuracy: {accuracy}
      Invalid: {invalid}
      Invalid responses: {invalid}
      Latency: {seconds} s
      Total latency: {total} s
      Mean latency: {each_repeat} s
      Score: {score}
      Questions per second: {requests}
      Total output tokens: {output_tokens}
      Output throughput: {output} token/s
      Output tokens per second: {output}
      """;
  private static final FieldMap FIELDS =
      new FieldMap(
          """
          score = accuracy | mean | score
          duration_s = seconds | total | each_repeat
          requests_per_s = requests
          output_tokens = output_tokens
          output_tps = output
          """);

  EvalConsole(Printout out) {
    super(
        out,
        new ToolCommand("gsm8k", "(?:few_shot_gsm8k|gsm8k_eval)(?:\\.py)?|gsm8k/bench_sglang\\.py"),
        PHRASES);
  }

  @Override
  void read(Json record, Results results) {
    boolean sglang =
        record.has("invalid", "seconds") || record.has("accuracy", "seconds", "output");
    if (sglang || record.has("total", "requests")) {
      Settings flags = command.flags(sglang ? Engines.SGLANG : Engines.VLLM, results);
      results.add(
          begin(sglang ? Tool.SGLANG_EVAL : Tool.VLLM_EVAL, record, results)
              .value(Metric.other("invalid_answers"), record.get("invalid"))
              .fixed(Setting.WORKLOAD, "gsm8k")
              .positive(Setting.CONCURRENCY, ToolCommand.flag(flags, "arg.parallel"))
              .positive(Setting.NUM_PROMPTS, ToolCommand.flag(flags, "arg.num_questions")));

    } else if (record.has("total", "score") || record.has("mean", "scores")) {
      results.add(begin(Tool.SGLANG_ANY_EVAL, record, results));
    }
  }

  private static RunDraft begin(Tool tool, Json record, Results results) {
    return FIELDS.fill(results.begin(tool, record.line()), record);
  }
}
