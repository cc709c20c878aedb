package dev.servelens.internal.read.bench.tools;

import dev.servelens.internal.read.Json;
import dev.servelens.internal.read.bench.Records;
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
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The timings that llama.cpp prints after an answer: its command line's, or a few of its server's
 * that were pasted into a note.
 */
final class LlamaAnswers extends PhrasePrinter {
  private static final String PHRASES =
      """
      encoded {input} tokens in {prompt_s} seconds, speed: {prefill} t/s
      decoded {output} tokens in {answer_s} seconds, speed: {speed} t/s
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
          "^(?:.{0,80}?PrintTimings:|print_timings:|(?:INFO )?\\[ *+print_timings]|.{0,200}?\"print_timings\".{0,40}?\"m(?:sg|essage)\":\"|(?:[\\d.]++ I )?slot print_timing: [^|]*+\\|[^|]*+\\|)? *+(?:generation )?(?=(?:prompt eval|eval|total) time ++=)");

  /** In a note, a server's requests are results while they are few enough to be read one by one. */
  private static final int MOST_REQUESTS = 6;

  private static final Pattern SLOT_TAKEN =
      Pattern.compile("\\| processing task|slot (?:\\d++ )?is processing");
  private static final Pattern SLOT_FREED =
      Pattern.compile("stop processing|slot (?:\\d++ )?released");

  /** The speculative examples time the whole answer, and then each model's share of the work. */
  private static final Pattern WHOLE_ANSWER =
      Pattern.compile("(?:en|de)coded ++\\d++ tokens in ++[\\d.]++ seconds");

  private static final Set<String> SHARES = Set.of("draft:", "target:");

  /** Perplexity and importance matrices go over a text in chunks, and count the tokens of all. */
  private static final Pattern CHUNKS =
      Pattern.compile(
          "(?:perplexity|computing) over \\d++ chunks(?:, n_ctx=(?<length>\\d{1,9}+))?(?:.{0,40}?n_seq=(?<together>\\d{1,9}+))?|Final estimate: PPL");

  private final NavigableMap<Integer, Json> passes = new TreeMap<>();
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
      private boolean share;

      @Override
      public void accept(Line line, Row row) {
        if (answers > most) {
          return;
        }
        String text = line.text();
        if (text.contains(LlamaParallel.MARKER)) {
          answers = most + 1;
        } else if (text.contains(" processing") && SLOT_TAKEN.matcher(text).find()) {
          answers = busy ? most + 1 : answers;
          busy = true;
        } else if (text.contains(" chunks") || text.contains("PPL")) {
          reader.notePass(line);
        }
        share |= SHARES.contains(text.strip());
        Matcher prefix = before.matcher(text);
        if (reader.tool == Tool.LLAMA_CLI
            && text.contains("coded ")
            && WHOLE_ANSWER.matcher(text).lookingAt()) {
          timings.add(line);
          share = true;
        } else if (share) {
          share = !text.contains("total time") && !ToolCommand.isFence(line);
        } else if (text.contains(" time ") && prefix.find()) {
          timings.add(new Line(line.number(), text.substring(prefix.end())));
          answers += text.contains("prompt eval") ? 1 : 0;
          busy = false;
        }
        busy = busy && !SLOT_FREED.matcher(text).find();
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

  private void notePass(Line line) {
    Matcher pass = CHUNKS.matcher(line.text());
    int at = line.number();
    if (pass.find()) {
      passes.put(at, Records.groups(at, pass, "length", "together"));
    }
  }

  @Override
  void read(Json record, Results results) {
    Map<Integer, Json> above = passes.headMap(record.line());
    Json pass =
        above.values().stream()
            .reduce((earlier, later) -> later.get("length").isPresent() ? later : earlier)
            .orElse(Json.MISSING);
    above.clear();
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
    results.add(
        answered || !pass.isPresent()
            ? TimedAnswer.complete(run)
            : run.positive(Setting.INPUT_LEN, pass.get("length"))
                .positive(Setting.CONCURRENCY, pass.get("together")));
  }
}
