package dev.servelens.internal.read.bench.tools;

import dev.servelens.internal.read.Json;
import dev.servelens.internal.read.bench.Records;
import dev.servelens.internal.read.bench.Results;
import dev.servelens.internal.read.bench.RunDraft;
import dev.servelens.internal.read.bench.Tool;
import dev.servelens.internal.read.grid.Row;
import dev.servelens.internal.record.Settings;
import dev.servelens.internal.source.Line;
import dev.servelens.internal.vocabulary.Engines;
import dev.servelens.internal.vocabulary.Metric;
import dev.servelens.internal.vocabulary.Setting;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The last lines of SGLang's and vLLM's accuracy tests. Their "Latency" and "Total latency" are the
 * time of all the questions.
 */
final class EvalConsole extends PhrasePrinter {
  static final List<String> MARKERS =
      List.of("Invalid: 0.", "Questions per second: ", "Average accuracy: 0.");

  private static final String PHRASES =
      """
      Repeat: {repeats}, mean: {mean}
      Scores: {scores=\\[.*+}
      Accuracy: {accuracy}
      Invalid: {invalid}
      Invalid responses: {invalid}
      Latency: {seconds} s
      Total latency: {total} s
      Total latency: {subjects=\\d++\\.\\d++(?=\\s*+$)}
      Average accuracy: {average}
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
          score = accuracy | mean | score | average
          duration_s = seconds | total | each_repeat | subjects
          requests_per_s = requests
          output_tokens = output_tokens
          output_tps = output
          """);

  private static final Pattern BAR =
      Pattern.compile("100%\\|[^|]*+\\| *+(?<all>\\d{1,9}+)/\\k<all> \\[");
  private static final Pattern REPORT =
      Pattern.compile(" *+(?:Writing (?:report|results) to |\\[METRIC] |\\{'.*'mean_score')");
  private static final int REPORT_WITHIN = 10;
  private static final int BAR_WITHIN = 2;
  private static final int KEPT_LINES = 1000;

  /** All that GSM8K's test set has, however many are asked for. */
  private static final int QUESTIONS = 1319;

  private final NavigableMap<Integer, Json> bars = new TreeMap<>();
  private int reportUntil;

  EvalConsole(Printout out) {
    super(
        out,
        new ToolCommand(
            "gsm8k|bench_sglang",
            "(?:few_shot_gsm8k|gsm8k_eval)(?:\\.py)?|(?:gsm8k/|(?<!\\w/))bench_sglang\\.py"),
        PHRASES);
  }

  @Override
  void notice(Line line, Row row) {
    // After repeats, the report's lines follow the result; else they precede it.
    if (line.text().contains("Scores: [")) {
      reportUntil = line.number() + REPORT_WITHIN;
    } else if (ToolCommand.isFence(line)) {
      reportUntil = 0;
    } else if (line.number() <= reportUntil && REPORT.matcher(line.text()).lookingAt()) {
      keep(line);
      reportUntil = line.text().contains("Writing results") ? 0 : reportUntil;
    }
    if (line.text().contains(", #q:") && line.text().contains("subject: ")) {
      leadIn(line);
    } else if (line.text().contains("100%|")) {
      Matcher bar = BAR.matcher(line.text());
      if (bar.lookingAt()) {
        bars.headMap(line.number() - KEPT_LINES).clear();
        bars.put(line.number(), Records.group(line.number(), bar, "all"));
      }
    }
  }

  @Override
  void read(Json record, Results results) {
    boolean sglang =
        record.has("invalid", "seconds")
            || record.has("accuracy", "seconds", "output")
            || (record.has("accuracy", "invalid", "output")
                && !record.first("total", "requests", "output_tokens").isPresent());
    if (sglang || record.has("total", "requests")) {
      Settings flags = command.flags(sglang ? Engines.SGLANG : Engines.VLLM, results);
      Json asked = ToolCommand.flag(flags, "arg.num_questions");
      Json ran = questions(record, asked);
      Json parallel = ToolCommand.flag(flags, "arg.parallel");
      results.add(
          begin(sglang ? Tool.SGLANG_EVAL : Tool.VLLM_EVAL, record, results)
              .value(Metric.other("invalid_answers"), record.get("invalid"))
              .fixed(Setting.ENGINE, sglang ? Engines.SGLANG : Engines.VLLM)
              .fixed(Setting.WORKLOAD, "gsm8k")
              .positive(Setting.CONCURRENCY, parallel.number() > ran.number() ? ran : parallel)
              .positive(Setting.NUM_PROMPTS, asked.isPresent() ? ran : asked));

    } else if (record.has("total", "score") || record.has("mean", "scores")) {
      results.add(begin(Tool.SGLANG_ANY_EVAL, record, results));
    } else if (record.has("subjects", "average")) {
      results.add(begin(Tool.SGLANG_ANY_EVAL, record, results).fixed(Setting.WORKLOAD, "mmlu"));
    }
  }

  /** How many questions ran: those of the bar right above, else as many as were asked and exist. */
  private Json questions(Json record, Json asked) {
    return bars.subMap(record.line() - BAR_WITHIN, record.line()).values().stream()
        .reduce((earlier, later) -> later)
        .orElse(
            asked.number() > QUESTIONS
                ? Json.string(asked.line(), Integer.toString(QUESTIONS))
                : asked);
  }

  private static RunDraft begin(Tool tool, Json record, Results results) {
    return FIELDS.fill(results.begin(tool, record.line()), record);
  }
}
