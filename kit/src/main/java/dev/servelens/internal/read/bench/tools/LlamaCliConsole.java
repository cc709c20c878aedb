package dev.servelens.internal.read.bench.tools;

import dev.servelens.internal.read.Json;
import dev.servelens.internal.read.bench.Results;
import dev.servelens.internal.read.bench.RunDraft;
import dev.servelens.internal.read.bench.Tool;
import dev.servelens.internal.read.grid.Row;
import dev.servelens.internal.source.Line;
import dev.servelens.internal.vocabulary.Engines;
import dev.servelens.internal.vocabulary.Metric;
import dev.servelens.internal.vocabulary.Setting;
import dev.servelens.internal.vocabulary.Stat;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The timings that llama.cpp's command line prints after its one answer. */
final class LlamaCliConsole extends PhrasePrinter {
  private static final String PHRASES =
      """
      load time = {load} ms
      prompt eval time = {prompt_ms} ms / {input} tokens ( {prompt_each} ms per token, {prefill} tokens
      prompt eval time = {prompt_ms} ms / {input} tokens
      eval time = {answer_ms} ms / {output} runs ( {each} ms per token, {speed} tokens
      eval time = {answer_ms} ms / {output} runs
      total time = {total} ms
      """;

  private static final Pattern PREFIX =
      Pattern.compile("(?:llama_print_timings|llama_perf_context_print|common_perf_print): *+");

  /** Older servers print the same lines for each of their many requests, which are no runs. */
  private static final int MOST_ANSWERS = 24;

  private LlamaCliConsole(Printout out) {
    super(out, ToolCommand.none(), PHRASES);
  }

  /**
   * A printer that is shown those lines alone, since a server's own look the same without their
   * prefix.
   */
  static Printer of(Printout out) {
    List<Line> timings = new ArrayList<>();
    return new Printer() {
      private int answers;

      @Override
      public void accept(Line line, Row row) {
        Matcher prefix = PREFIX.matcher(line.text());
        if (answers <= MOST_ANSWERS && line.text().contains(" time ") && prefix.find()) {
          timings.add(new Line(line.number(), line.text().substring(prefix.end())));
          answers += line.text().contains("prompt eval") ? 1 : 0;
        }
      }

      @Override
      public void finish() {
        LlamaCliConsole reader = new LlamaCliConsole(out);
        if (answers <= MOST_ANSWERS) {
          timings.forEach(line -> reader.accept(line, new Row(line.number(), List.of())));
          reader.finish();
        }
      }
    };
  }

  @Override
  void read(Json record, Results results) {
    double steps = record.get("output").number();
    double tokens = record.get("input").number();
    // A perplexity run has no answer, and its "1 runs" took no time.
    boolean answered = steps > 1 && record.get("answer_ms").number() != 0;
    if (!answered && !(tokens > 1)) {
      return;
    }
    RunDraft run =
        results.begin(Tool.LLAMA_CLI, record.line()).fixed(Setting.ENGINE, Engines.LLAMA_CPP);
    if (tokens > 1) {
      run.value(Metric.INPUT_TOKENS, record.get("input"))
          .value(Metric.INPUT_TPS, record.get("prefill"))
          .derived(Metric.INPUT_TPS, Stat.VALUE, 1000 * tokens / record.get("prompt_ms").number())
          .figure(Metric.TTFT_MS, Stat.MEAN, answered ? record.get("prompt_ms") : Json.MISSING, 1);
    }
    if (answered) {
      run.value(Metric.OUTPUT_TOKENS, record.get("output"))
          .figure(Metric.USER_OUTPUT_TPS, Stat.MEAN, record.get("speed"), 1)
          .figure(Metric.TPOT_MS, Stat.MEAN, record.get("each"), 1)
          .derived(
              Metric.USER_OUTPUT_TPS, Stat.MEAN, 1000 * steps / record.get("answer_ms").number());
    }
    results.add(TimedAnswer.complete(run));
  }
}
