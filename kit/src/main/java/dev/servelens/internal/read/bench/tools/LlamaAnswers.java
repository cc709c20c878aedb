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

/**
 * The timings that llama.cpp prints after an answer: its command line's, or a few of its server's
 * that were pasted into a note.
 */
final class LlamaAnswers extends PhrasePrinter {
  private static final String PHRASES =
      """
      load time = {load} ms
      prompt eval time = {prompt_ms} ms / {input} tokens ( {prompt_each} ms per token, {prefill} tokens
      prompt eval time = {prompt_ms} ms / {input} tokens
      eval time = {answer_ms} ms / {output} runs ( {each} ms per token, {speed} tokens
      eval time = {answer_ms} ms / {output} runs
      eval time = {answer_ms} ms / {output} tokens ( {each} ms per token, {speed} tokens
      total time = {total} ms
      """;

  private static final Pattern PREFIX =
      Pattern.compile("(?:llama_print_timings|llama_perf_context_print|common_perf_print): *+");

  /** Older servers print the same lines for each of their many requests, which are no runs. */
  private static final int MOST_ANSWERS = 24;

  private static final Pattern OF_A_SERVER =
      Pattern.compile(
          "^(?:.{0,80}?PrintTimings:|(?:[\\d.]++ I )?slot print_timing: [^|]*+\\|[^|]*+\\|)? *+(?=(?:prompt eval|eval|total) time ++=)");

  /** In a note, a server's requests are results while they are few enough to be read one by one. */
  private static final int MOST_REQUESTS = 6;

  private final Tool tool;

  private LlamaAnswers(Printout out, Tool tool) {
    super(out, ToolCommand.none(), PHRASES);
    this.tool = tool;
  }

  static Printer ofCommandLine(Printout out) {
    return shownOnly(PREFIX, MOST_ANSWERS, new LlamaAnswers(out, Tool.LLAMA_CLI));
  }

  static Printer ofServer(Printout out) {
    return shownOnly(
        OF_A_SERVER, out.isNote() ? MOST_REQUESTS : -1, new LlamaAnswers(out, Tool.LLAMA_SERVER));
  }

  /**
   * The two print the same words after their prefixes. Requests that overlap are a load, and no
   * lone answers.
   */
  private static Printer shownOnly(Pattern before, int most, LlamaAnswers reader) {
    List<Line> timings = new ArrayList<>();
    return new Printer() {
      private int answers;
      private boolean busy;

      @Override
      public void accept(Line line, Row row) {
        if (answers > most) {
          return;
        }
        String text = line.text();
        if (text.contains(LlamaParallel.MARKER)) {
          answers = most + 1;
        } else if (text.contains("| processing task")) {
          answers = busy ? most + 1 : answers;
          busy = true;
        }
        Matcher prefix = before.matcher(text);
        if (text.contains(" time ") && prefix.find()) {
          timings.add(new Line(line.number(), text.substring(prefix.end())));
          answers += text.contains("prompt eval") ? 1 : 0;
          busy = false;
        }
        busy &= !text.contains("stop processing");
      }

      @Override
      public void finish() {
        if (answers <= most) {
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
    RunDraft run = results.begin(tool, record.line()).fixed(Setting.ENGINE, Engines.LLAMA_CPP);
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
