package dev.servelens.internal.read.bench.tools;

import dev.servelens.internal.read.Json;
import dev.servelens.internal.read.bench.Records;
import dev.servelens.internal.read.bench.Results;
import dev.servelens.internal.read.bench.RunDraft;
import dev.servelens.internal.read.grid.Row;
import dev.servelens.internal.record.Settings;
import dev.servelens.internal.source.Line;
import dev.servelens.internal.vocabulary.Engines;
import dev.servelens.internal.vocabulary.Setting;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What {@code bench_one_batch_server} prints for each batch, and the table that sums them up. */
final class SglangServerConsole extends PhrasePrinter {
  static final List<String> MARKERS =
      List.of(
          "ast generation throughput: ",
          "(input + output) throughput:",
          "last_ttft: ",
          "nput throughput: ",
          "| acc length");

  private static final String PHRASES =
      """
      batch size: {batch_size}
      input_len: {input_len}
      output_len: {output_len}
      latency: {latency} s
      input throughput: {input_throughput} tok/s
      output throughput: {output_throughput} {unit=token|tok}
      (input + output) throughput: {overall_throughput} token/s
      ttft: {ttft} s
      last_ttft: {last_ttft} s
      last generation throughput: {last_gen_throughput} tok/s
      input throughput: {input_throughput} tok/s
      output throughput: {output_throughput} tok
      acc_length: {acc_length}
      cache hit rate: {cache_hit_rate}
      """;
  private static final Pattern LENGTH =
      Pattern.compile("(?<side>Input|Output) lens: [\\[(](?<tokens>\\d{1,9}),?[])]");
  // The first versions warm up unannounced, with 16 requests of 1024 tokens in and 16 out.
  private static final int WARM_UP_BATCH = 16;
  private static final double WARM_UP_RATIO = (1024 + 16) / 16.0;

  // People cut off the later columns, which hold costs and paths.
  private static final int FIGURES_WITHIN = 7;

  private final Map<String, Json> lengths = new LinkedHashMap<>();
  private final List<Json> rows = new ArrayList<>();
  private final Set<List<Double>> printed = new HashSet<>();
  private @Nullable Row header;
  private boolean warming;

  SglangServerConsole(Printout out) {
    super(
        out,
        new ToolCommand(
            "sglang", "(?:one_batch_server|bench_server_latency)(?:\\.py)?(?= ++[-\\\\])"),
        PHRASES);
  }

  @Override
  void notice(Line line, Row row) {
    String text = line.text();
    if (text.contains("= Warmup ")) {
      warming = text.contains("Warmup End");
      leadIn(line);
      warming = text.contains("Warmup Begin");
      command.spent(warming);
    } else if (text.contains(" lens: ")) {
      lengths.clear();
      Matcher length = LENGTH.matcher(text);
      while (length.find()) {
        lengths.put(
            length.group("side").toLowerCase(Locale.ROOT) + "_len",
            Records.group(line.number(), length, "tokens"));
      }
    } else if (row.cell(0).equals("batch size") && new SglangBatches().recognises(row.under(row))) {
      header = row;
      keep(line);
    } else if (header != null
        && row.cells().size() >= Math.min(header.cells().size() - 1, FIGURES_WITHIN)) {
      Map<String, Json> fields = new LinkedHashMap<>(lengths);
      fields.putAll(row.under(header).fields());
      rows.add(Json.object(line.number(), fields));
      keep(line);
    } else if (header != null) {
      header = null;
      lengths.clear();
      finish();
    }
    warming &= !ToolCommand.isFence(line);
  }

  @Override
  void read(Json record, Results results) {
    double ratio =
        record.get("overall_throughput").number() / record.get("output_throughput").number();
    boolean warmUp =
        warming
            || (record.get("batch_size").number() == WARM_UP_BATCH
                && Math.abs(ratio - WARM_UP_RATIO) < 0.05
                && printed.isEmpty());
    if (warmUp) {
      leadFrom(record.line());
    } else if (record.has("latency", "overall_throughput")
        || (record.has("batch_size", "latency")
            && (record.has("input_len", "input_throughput") || SglangBatches.isEarly(record)))) {
      printed.add(
          List.of(record.get("batch_size").number(), record.get("input_throughput").number()));
      add(record, results);
    }
    for (Json row : rows) {
      List<Double> point =
          List.of(row.get("batch size").number(), row.get(SglangBatches.INPUT_RATE).number());
      if (row.get("batch size").isNumber() && !printed.contains(point)) {
        add(row, results);
      }
    }
    rows.clear();
  }

  private void add(Json record, Results results) {
    Settings flags = command.flags(Engines.SGLANG, results);
    Map<String, Json> fields = new LinkedHashMap<>(record.fields());
    fields.put("backend", ToolCommand.flag(flags, "arg.backend"));
    RunDraft run =
        SglangBatches.begin(Json.object(record.line(), fields), results)
            .positive(Setting.CONCURRENCY, ToolCommand.flag(flags, Setting.BATCH, "arg.batch"))
            .positive(Setting.INPUT_LEN, ToolCommand.flag(flags, Setting.INPUT_LEN, "arg.input"))
            .positive(
                Setting.OUTPUT_LEN, ToolCommand.flag(flags, Setting.OUTPUT_LEN, "arg.output"));
    // Against a server that is already up, the engine's flags do nothing.
    results.add(flags.has("arg.base_url") ? run : ToolCommand.give(run, flags));
  }
}
