package dev.servelens.internal.read.bench.tools;

import dev.servelens.internal.read.Json;
import dev.servelens.internal.read.bench.Companion;
import dev.servelens.internal.read.bench.Lengths;
import dev.servelens.internal.read.bench.PrintedLabel;
import dev.servelens.internal.read.bench.Records;
import dev.servelens.internal.read.bench.Results;
import dev.servelens.internal.read.bench.RunDraft;
import dev.servelens.internal.read.bench.Shape;
import dev.servelens.internal.read.bench.Tool;
import dev.servelens.internal.read.bench.WordTable;
import dev.servelens.internal.vocabulary.Metric;
import dev.servelens.internal.vocabulary.Setting;
import dev.servelens.internal.vocabulary.Stat;
import dev.servelens.internal.vocabulary.WrittenUnit;
import java.util.LinkedHashMap;
import java.util.Map;

/**
 * AISBench's two tables: its CSV has a row for each figure of single requests, and its JSON the
 * figures of the whole run. Every value names its unit and its stage.
 */
final class AisBench implements Shape {
  static final String OF_REQUESTS = "Performance Parameters";
  static final String OF_RUN = "Common Metric";

  // A request's "output token throughput" includes its first token, and "prefill" divides by TTFT.
  private static final Map<String, String> PER_REQUEST =
      WordTable.of(
          """
          e2e_ms e2el latency
          ttft_ms ttft
          tpot_ms tpot
          itl_ms itl
          x.request_tps outputtokenthroughput
          x.request_input_tps prefilltokenthroughput
          """);
  private static final Map<String, String> WHOLE_RUN =
      WordTable.of(
          """
          duration_s benchmark_duration
          completed_requests success_requests
          failed_requests failed_requests
          input_tokens total_input_tokens
          output_tokens total_generated_tokens total_output_tokens
          requests_per_s request_throughput
          input_tps input_token_throughput
          output_tps output_token_throughput
          total_tps total_token_throughput
          x.mean_concurrency concurrency
          """);
  private static final String WHOLE = "total";

  private final Map<String, Map<String, Json>> stages = new LinkedHashMap<>();

  @Override
  public boolean recognises(Json record) {
    return record.has(OF_REQUESTS, "N")
        || record.has(OF_RUN, "Value")
        || record.has("Benchmark Duration", "Success Requests", "Max Concurrency");
  }

  @Override
  public void read(Json record, Results out) {
    if (record.has(OF_REQUESTS) || record.has(OF_RUN)) {
      put(
          record.get("Stage").text(),
          nameOf(record),
          record.has(OF_RUN) ? record.get("Value") : record);
      return;
    }
    record
        .fields()
        .forEach(
            (label, value) ->
                (value.isObject() ? value.fields() : Map.of(WHOLE, value))
                    .forEach((stage, each) -> put(stage, PrintedLabel.of(label).name(), each)));
    finish(out);
  }

  /** Whether a row gives a figure again, and so belongs to another run. */
  boolean repeats(Json row) {
    Map<String, Json> stage = stages.getOrDefault(stageOf(row.get("Stage").text()), Map.of());
    return stage.containsKey(nameOf(row))
        || (row.has(OF_REQUESTS) && stage.containsKey("benchmark_duration"));
  }

  @Override
  public void finish(Results out) {
    stages.forEach((stage, values) -> add(stage, Json.object(0, values), out));
    stages.clear();
  }

  private void put(String stage, String name, Json value) {
    stages.computeIfAbsent(stageOf(stage), key -> new LinkedHashMap<>()).putIfAbsent(name, value);
  }

  private static String stageOf(String written) {
    return written.isEmpty() ? WHOLE : written;
  }

  private static String nameOf(Json row) {
    return PrintedLabel.of(row.first(OF_REQUESTS, OF_RUN).text()).name();
  }

  private static void add(String stage, Json values, Results out) {
    RunDraft run = out.begin(Tool.AISBENCH, values.fields().values().iterator().next().line());
    Json latency = values.first("e2el", "latency");
    // Without streaming the first token comes with the last.
    boolean streamed =
        !latency.isPresent()
            || !values.at("ttft", "Average").text().equals(latency.get("Average").text());
    for (Map.Entry<String, Json> each : values.fields().entrySet()) {
      Json value = each.getValue();
      Metric.parse(WHOLE_RUN.getOrDefault(each.getKey(), ""))
          .ifPresent(metric -> figure(run, metric, Stat.VALUE, value));
      Metric.parse(PER_REQUEST.getOrDefault(each.getKey(), ""))
          .filter(metric -> streamed || metric.equals(Metric.E2E_MS))
          .filter(metric -> Records.mean(value.get("Average")).number() != 0)
          .ifPresent(metric -> statistics(run, metric, value));
    }
    run.value(Metric.COMPLETED_REQUESTS, latency.get("N"))
        .positive(Setting.CONCURRENCY, values.get("max_concurrency"))
        .positive(Setting.NUM_PROMPTS, values.get("total_requests"));
    if (!stage.equals(WHOLE)) {
      run.fixed("arg.measured_stage", stage);
    }
    Lengths.infer(run);
    Lengths.infer(
        run,
        values.at("inputtokens", "Average").number(),
        values.at("outputtokens", "Average").number());
    if (values.has("benchmark_duration") || out.medium() == Results.Medium.CONSOLE) {
      out.add(run);
    } else {
      out.add(run, Companion.Relation.COMPLETES);
    }
  }

  private static void statistics(RunDraft run, Metric metric, Json row) {
    row.fields()
        .forEach(
            (word, cell) -> Stat.spelt(word).ifPresent(stat -> figure(run, metric, stat, cell)));
  }

  private static void figure(RunDraft run, Metric metric, Stat stat, Json cell) {
    String[] parts = cell.text().split(" ", 2);
    run.figure(
        metric,
        stat,
        Records.printed(cell.line(), parts[0]),
        WrittenUnit.timeFactor(metric, parts.length > 1 ? parts[1] : ""));
  }
}
