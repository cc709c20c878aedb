package dev.servelens.internal.read.bench.tools;

import dev.servelens.internal.read.Json;
import dev.servelens.internal.read.bench.Records;
import dev.servelens.internal.read.bench.Results;
import dev.servelens.internal.read.bench.RunDraft;
import dev.servelens.internal.read.grid.Row;
import dev.servelens.internal.record.BenchRun;
import dev.servelens.internal.record.Figure;
import dev.servelens.internal.record.Settings;
import dev.servelens.internal.source.Line;
import dev.servelens.internal.vocabulary.Engines;
import dev.servelens.internal.vocabulary.Message;
import dev.servelens.internal.vocabulary.Metric;
import dev.servelens.internal.vocabulary.Setting;
import dev.servelens.internal.vocabulary.Stat;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.LongStream;

/** What {@code bench_one_batch}, once {@code bench_latency}, prints for each batch. */
final class SglangBatchConsole extends PhrasePrinter {
  static final List<String> MARKERS = List.of("Prefill. latency:", "Total. latency:");

  private static final String PHRASES =
      """
      Prefill. latency: {prefill_latency=\\d++\\.\\d\\d\\d++} s, throughput: {prefill_throughput} token/s
      Decode. median latency: {median_decode_latency} s, median throughput: {median_decode_throughput} token/s
      Decode. avg latency: {avg_decode_latency} s, avg throughput: {avg_decode_throughput} token/s
      Total. latency: {total_latency} s, throughput: {overall_throughput} token/s
      """;
  private static final Pattern STEP =
      Pattern.compile(
          "Decode(?: \\d{1,6})?\\. ++(?:Batch size: (?<batch>\\d{1,6}), )?latency(?:: *+(?<seconds>[\\d.]++) s, throughput: *+(?<rate>[\\d.]++) token/s)?");
  private static final int FEWEST_STEPS = 3;
  private static final int MOST_CANDIDATES = 200;

  private final Set<String> printed = new HashSet<>();
  private final List<Json> steps = new ArrayList<>();
  private Json stepped = Json.MISSING;
  private boolean warming;
  private boolean measuring;

  SglangBatchConsole(Printout out) {
    super(
        out,
        new ToolCommand(
            "sglang", "(?:bench_|benchmark\\.)(?:one_batch|latency)(?:\\.py)?(?= ++[-\\\\])"),
        PHRASES);
  }

  @Override
  void notice(Line line, Row row) {
    String text = line.text().stripTrailing();
    if (text.endsWith("Warmup ...")) {
      leadIn(line);
      command.spent(true);
      warming = true;
      measuring = false;
    } else if (text.endsWith("Benchmark ...")) {
      // What came before is the warm-up, even if its own banner was not pasted.
      warming = !measuring;
      leadIn(line);
      warming = false;
      measuring = true;
    } else if (text.contains("Decode")) {
      Matcher step = STEP.matcher(text);
      if (step.find()) {
        stepped = Records.group(line.number(), step, "batch");
        if (step.group("rate") != null) {
          steps.add(Records.groups(line.number(), step, "seconds", "rate"));
        }
        keep(line);
      }
    } else if (ToolCommand.isFence(line)) {
      warming = false;
      measuring = false;
    }
  }

  @Override
  void read(Json record, Results results) {
    Json step =
        record.first("median_decode_latency", "avg_decode_latency").isPresent()
            ? Json.MISSING
            : middleStep();
    steps.clear();
    if (warming) {
      leadFrom(record.line());
    }
    if (warming || record.fields().isEmpty()) {
      return;
    }
    Settings flags = command.flags(Engines.SGLANG, results);
    RunDraft run =
        SglangBatches.begin(record, results)
            .scaled(Metric.OUTPUT_TPS, Stat.VALUE, step.get("rate"), 1);
    double batch =
        size(
            run,
            Setting.CONCURRENCY,
            Tokens.of(
                record.first("median_decode_latency", "avg_decode_latency").or(step.get("seconds")),
                record
                    .first("median_decode_throughput", "avg_decode_throughput")
                    .or(step.get("rate"))),
            stepped.line() > record.line()
                ? stepped
                : ToolCommand.flag(flags, Setting.BATCH, "arg.batch"));
    double input =
        size(
            run,
            Setting.INPUT_LEN,
            Tokens.of(record.get("prefill_latency"), record.get("prefill_throughput"))
                .each(batch, 0),
            ToolCommand.flag(flags, Setting.INPUT_LEN, "arg.input"));
    size(
        run,
        Setting.OUTPUT_LEN,
        Tokens.of(record.get("total_latency"), record.get("overall_throughput")).each(batch, input),
        ToolCommand.flag(flags, Setting.OUTPUT_LEN, "arg.output"));
    // One line that is quoted again is no repeat.
    if (!printed.addAll(record.fields().values().stream().map(Json::text).toList())
        && record.fields().size() == 2) {
      run.run().kind(BenchRun.Kind.SUMMARY);
    }
    results.add(run);
  }

  /** Of the first steps, which are printed one by one, that of the median speed. */
  private Json middleStep() {
    steps.sort(Comparator.comparingDouble(step -> step.get("rate").number()));
    return steps.size() < FEWEST_STEPS ? Json.MISSING : steps.get(steps.size() / 2);
  }

  /** How many tokens a time and a rate may stand for, given their rounding. */
  private record Tokens(double low, double high) {
    static Tokens of(Json seconds, Json rate) {
      double time = seconds.isNumber() ? Figure.roundingOf(seconds.text()) : 0;
      double speed = rate.isNumber() ? Figure.roundingOf(rate.text()) : 0;
      return new Tokens(
          (seconds.number() - time) * (rate.number() - speed),
          (seconds.number() + time) * (rate.number() + speed));
    }

    Tokens each(double requests, double less) {
      return new Tokens(low / requests - less, high / requests - less);
    }

    boolean admits(long count) {
      return count > 0 && !(count < low || count > high);
    }
  }

  /**
   * Sets a size that is not printed: the one in the command that the figures admit, else the only
   * whole or the only round one. Gives NaN where there is none.
   */
  private static double size(RunDraft run, String name, Tokens tokens, Json asked) {
    long[] given =
        Arrays.stream(asked.text().split("[\\[,\\]]"))
            .filter(word -> word.matches("\\d{1,9}"))
            .mapToLong(Long::parseLong)
            .filter(tokens::admits)
            .distinct()
            .toArray();
    if (given.length == 1) {
      run.setting(name, Json.string(asked.line(), Long.toString(given[0])));
      return given[0];
    }
    if (!(tokens.high() - tokens.low() < MOST_CANDIDATES)) {
      return Double.NaN;
    }
    long[] whole =
        LongStream.rangeClosed((long) tokens.low(), (long) tokens.high())
            .filter(tokens::admits)
            .toArray();
    long[] found =
        whole.length == 1
            ? whole
            : Arrays.stream(whole).filter(n -> n % 16 == 0 || n % 50 == 0).toArray();
    if (found.length != 1) {
      return Double.NaN;
    }
    run.run()
        .settings()
        .infer(name, found[0], Message.of("timer.size_from_rate"), run.run().origin());
    return found[0];
  }
}
