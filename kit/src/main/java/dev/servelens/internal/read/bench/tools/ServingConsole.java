package dev.servelens.internal.read.bench.tools;

import dev.servelens.internal.read.Json;
import dev.servelens.internal.read.bench.Lengths;
import dev.servelens.internal.read.bench.Records;
import dev.servelens.internal.read.bench.Results;
import dev.servelens.internal.read.bench.RunDraft;
import dev.servelens.internal.read.bench.WordTable;
import dev.servelens.internal.read.grid.Row;
import dev.servelens.internal.source.Line;
import dev.servelens.internal.vocabulary.Message;
import dev.servelens.internal.vocabulary.Setting;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.ObjIntConsumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The block that vLLM's and SGLang's clients print, read as the record that they would save. */
final class ServingConsole implements Printer {
  static final String TITLE = "Serving Benchmark Result";
  static final String FIRST_LABEL = "Successful requests:";
  static final String OUTPUT_LABEL = "Output token throughput (tok/s):";
  static final String TTFT_LABEL = "P99 TTFT (ms):";

  private static final Map<String, String> KEYS =
      WordTable.of(
          """
          backend backend
          completed successful_requests
          failed failed_requests
          max_concurrency maximum_request_concurrency max_request_concurrency max_reqeuest_concurrency
          request_rate request_rate_configured traffic_request_rate
          duration benchmark_duration
          total_input_tokens total_input_tokens
          total_cached_tokens total_cached_tokens
          total_output_tokens total_generated_tokens total_output_tokens
          request_throughput request_throughput
          request_goodput request_goodput
          input_throughput input_token_throughput
          output_throughput output_token_throughput
          total_token_throughput total_token_throughput total_throughput
          max_output_tokens_per_s peak_output_token_throughput
          max_concurrent_requests peak_concurrent_requests
          user_throughput user_throughput
          concurrency concurrency
          spec_decode_acceptance_rate acceptance_rate
          accept_length acceptance_length accept_length
          num_prompts total_requests
          cache_report.cache_hit_rate_pct cache_hit_rate
          avg_decoded_tokens_per_iter.mean mean_avg_decoded_tokens_per_iter
          last_gen_throughput last_generation_throughput
          """);
  private static final Pattern ENTRY =
      Pattern.compile(
          "[^A-Za-z]{0,12}+(?<label>[A-Za-z][\\w .-]{0,50}+)(?:\\((?<unit>[^)]{1,20}+)\\))?[ *]*+[:：|][\\s*]*+(?<value>[^\\s|*]{1,40}+)(?<rest>.{0,60}+)");
  private static final Pattern LATENCY =
      Pattern.compile(
          "(?:mean|median|std|max|min|p[\\d.]{1,6})_(?:ttft|tpot|itl|e2el|e2e_latency)");
  private static final Pattern WHOLE_NUMBER = Pattern.compile("\\.\\d\\d$|\\s$");
  private static final Pattern PART =
      Pattern.compile(
          "(?:Backend: {4,}+[\\w-]++|(?:Benchmark duration \\(s\\)|Total input tokens|(?:Request|Input token|Output token) throughput \\(\\w{3}/s\\)|Mean (?:TTFT|E2E Latency) \\(ms\\)): ++[-\\d.,]++)\\s*+");

  /** A row with a value for each of several runs is a table's. */
  private static final Pattern FURTHER_VALUE = Pattern.compile("[\\s*]*+\\|[\\s*]*+\\d");

  private static final int LONGEST_GAP = 12;
  private static final int FEWEST_OF_A_PART = 3;

  private final Printout out;
  private ClientEcho echo = new ClientEcho();
  private ClientEcho above = echo;
  private ClientEcho earlier = echo;
  private Json earlierResult = Json.MISSING;
  private Map<String, Json> fields = new LinkedHashMap<>();
  private int first;
  private int last;
  private int gap;
  private int prefix;
  private boolean titled;
  private String firstLabel = "";
  private Consumer<RunDraft> heading = run -> {};
  // The key on the last line seen, if the file may have been cut inside its value.
  private String doubtful = "";

  ServingConsole(Printout out) {
    this.out = out;
  }

  @Override
  public void accept(Line line, Row row) {
    String text = line.text();
    // A time always has two decimals, so one without them is cut even if its line is ended.
    doubtful = text.isBlank() && doubtful.endsWith("_ms") ? doubtful : "";
    if (text.contains(TITLE)) {
      open(
          line, Math.max(0, text.lastIndexOf(' ', Math.max(0, text.indexOf(TITLE) - 2)) + 1), true);
    } else if (text.contains(FIRST_LABEL) && (first == 0 || fields.containsKey("completed"))) {
      open(line, text.indexOf(FIRST_LABEL), false);
      entry(line);
    } else if (opensPart(text)) {
      open(line, 0, false);
      entry(line);
    } else if (first == 0) {
      echo.accept(line);
    } else if (text.strip().endsWith("=".repeat(LONGEST_GAP)) && !fields.isEmpty()) {
      last = line.number();
      close();
    } else if (!entry(line) && !text.isBlank()) {
      echo.accept(line);
      if (++gap > LONGEST_GAP || text.startsWith("```")) {
        close();
      }
    }
  }

  @Override
  public void finish() {
    if (first > 0 && titled && gap == 0) {
      fields.remove(doubtful);
      out.results().sink().damaged(out.results().origin(last), Message.of("bench.block_cut_off"));
    }
    close();
  }

  /** Reads blocks that stood side by side, and so below the same command. */
  void abreast(List<List<Line>> columns, ObjIntConsumer<RunDraft> headings) {
    close();
    ClientEcho shared = echo;
    for (int i = 0; i < columns.size(); i++) {
      int column = i;
      echo = shared;
      heading = run -> headings.accept(run, column);
      columns.get(i).forEach(line -> accept(line, new Row(line.number(), List.of())));
      close();
    }
    heading = run -> {};
  }

  /**
   * Whether it is the first line of what someone copied out of a block, or of the next such part.
   */
  private boolean opensPart(String text) {
    return (first == 0 || (!titled && text.startsWith(firstLabel)))
        && text.contains(":")
        && PART.matcher(text).matches();
  }

  private void open(Line line, int prefixLength, boolean withTitle) {
    close();
    first = line.number();
    last = first;
    gap = 0;
    prefix = prefixLength;
    titled = withTitle;
    firstLabel = line.text().substring(0, line.text().indexOf(':') + 1);
    above = echo;
    echo = new ClientEcho();
  }

  private boolean entry(Line line) {
    String text = line.text();
    Matcher entry = ENTRY.matcher(text.length() > prefix ? text.substring(prefix) : text);
    if (!entry.matches() || FURTHER_VALUE.matcher(entry.group("rest")).lookingAt()) {
      return false;
    }
    String label =
        entry
            .group("label")
            .strip()
            .toLowerCase(Locale.ROOT)
            .replace("std dev", "std")
            .replace(' ', '_');
    String unit = Objects.requireNonNullElse(entry.group("unit"), entry.group("rest").strip());
    String key = unit.equals("retokenized") ? Serving.RETOKENIZED : KEYS.get(label);
    if (LATENCY.matcher(label).matches() && unit.equals("ms")) {
      key = label + "_ms";
    }
    if (key != null
        && fields.putIfAbsent(
                key, Records.printed(line.number(), entry.group("value").replace("%", "")))
            == null) {
      doubtful = WHOLE_NUMBER.matcher(text).find() ? "" : key;
    } else if (line.number() > last + 2
        || entry.group("value").chars().noneMatch(Character::isLetterOrDigit)) {
      return false;
    }
    last = line.number();
    gap = 0;
    return true;
  }

  private void close() {
    Json record = nested(fields);
    boolean complete =
        fields.size() >= FEWEST_OF_A_PART
            && (record.has("output_throughput") || record.has("mean_ttft_ms", "p99_ttft_ms"));
    if (first > 0 && (complete || (titled && !fields.isEmpty()))) {
      out.covering(first, last, results -> read(record, results));
    }
    first = 0;
    fields = new LinkedHashMap<>();
  }

  /** A percentile's key has a point too. */
  private Json nested(Map<String, Json> flat) {
    Map<String, Json> all = new LinkedHashMap<>(flat);
    Map<String, Json> deep = new LinkedHashMap<>(flat);
    deep.keySet().removeIf(key -> key.endsWith("_ms"));
    all.putAll(Records.nested(first, deep).fields());
    return Json.object(first, all);
  }

  /** SGLang's benchmark without a server prints the same labels. */
  private static Json asOffline(Json record) {
    Map<String, Json> saved = new LinkedHashMap<>(record.fields());
    saved.put("successful_requests", record.get("completed"));
    saved.put("total_latency", record.get("duration"));
    saved.put("total_throughput", record.get("total_token_throughput"));
    return Json.object(record.line(), saved);
  }

  private void read(Json record, Results results) {
    if (record.has("completed")
        && List.of("engine", "runtime").contains(record.get("backend").text())) {
      results.add(SglangBatches.begin(asOffline(record), results));
      return;
    }
    RunDraft run =
        Serving.begin(record, results).positive(Setting.NUM_PROMPTS, record.get("num_prompts"));
    heading.accept(run);
    if (record.line() != earlierResult.line()) {
      above.follow(earlier, record);
    }
    earlier = above;
    earlierResult = record;
    Json arguments = above.argumentsOf(record);
    ClientArguments.put(run, arguments, record.has(Serving.RETOKENIZED));
    // The versions that print these labels leave the rate out only when it is unlimited.
    if (!record.has(Serving.RETOKENIZED)
        && titled
        && !arguments.has("ramp_up_strategy")
        && (record.has("failed") || record.has("max_concurrency"))
        && record.has("duration")) {
      run.fixed(Setting.REQUEST_RATE, Double.POSITIVE_INFINITY);
    }
    Lengths.infer(run);
    results.add(run);
  }
}
