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
import dev.servelens.internal.vocabulary.Measure;
import dev.servelens.internal.vocabulary.Metric;
import dev.servelens.internal.vocabulary.Setting;
import dev.servelens.internal.vocabulary.Stat;
import dev.servelens.internal.vocabulary.Unit;
import dev.servelens.internal.vocabulary.WrittenUnit;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** The summary and the percentiles of {@code evalscope perf}, whose labels name their units. */
public final class Evalscope implements Shape {
  private static final Map<String, String> MEANINGS =
      WordTable.of(
          """
          duration_s time_taken_for_tests test_duration
          completed_requests succeed_requests success_requests
          failed_requests failed_requests
          output_tps output_token_throughput output_throughput throughput
          input_tps input_token_throughput input_throughput
          total_tps total_token_throughput total_throughput
          requests_per_s request_throughput req_throughput average_qps
          e2e_ms average_latency avg_latency latency
          ttft_ms average_time_to_first_token avg_ttft ttft
          tpot_ms average_time_per_output_token avg_tpot tpot
          itl_ms average_inter_token_latency avg_itl itl
          spec_accept_length average_decoded_tokens_per_iter decoded_tok_iter
          concurrency number_of_concurrency concurrency
          request_rate request_rate
          num_prompts total_requests
          input average_input_tokens_per_request avg_input_tokens
          output average_output_tokens_per_request avg_output_tokens
          """);
  private static final String OLDEST_RATE = "Throughput(average tokens/s)";

  private final List<Json> percentiles = new ArrayList<>();

  @Override
  public boolean recognises(Json record) {
    return isSummary(record) || isPercentile(record);
  }

  public static boolean isSummary(Json record) {
    return record.has("Total requests")
        && (record.has("Time taken for tests (s)", "Succeed requests")
            || record.has("Test Duration (s)", "Success Requests"));
  }

  private static boolean isPercentile(Json record) {
    return (record.has("Percentiles") || record.has("Percentile"))
        && record.has("Latency (s)", "Input tokens");
  }

  @Override
  public void read(Json record, Results out) {
    if (isSummary(record)) {
      out.add(summary(record, out));
    } else if (record.first("Percentiles", "Percentile").isArray()) {
      percentiles.addAll(Records.rowsOfColumns(record));
    } else {
      percentiles.add(record);
    }
  }

  @Override
  public void finish(Results out) {
    if (!percentiles.isEmpty()) {
      RunDraft run = out.begin("evalscope-percentiles", Tool.EVALSCOPE, percentiles.get(0).line());
      percentiles.forEach(row -> percentile(run, row));
      out.add(run, Companion.Relation.COMPLETES);
    }
  }

  /** A run with a summary's figures and load. */
  public static RunDraft summary(Json record, Results out) {
    RunDraft run = out.begin(Tool.EVALSCOPE, record.line());
    Map<String, Json> values = new HashMap<>();
    Map<Metric, Double> factors = new TreeMap<>();
    record
        .fields()
        .forEach(
            (text, value) -> {
              PrintedLabel label = PrintedLabel.of(text);
              String meaning = MEANINGS.getOrDefault(label.name(), "");
              values.putIfAbsent(meaning, value);
              Metric.parse(meaning)
                  .ifPresent(
                      metric ->
                          factors.putIfAbsent(
                              metric, WrittenUnit.timeFactor(metric, label.unit())));
            });
    Json known = Json.object(record.line(), values);
    // Without streaming the first token comes with the last.
    if (same(
        known.get("ttft_ms").number() * factors.getOrDefault(Metric.TTFT_MS, Double.NaN),
        known.get("e2e_ms").number() * factors.getOrDefault(Metric.E2E_MS, Double.NaN))) {
      factors.keySet().removeAll(List.of(Metric.TTFT_MS, Metric.TPOT_MS, Metric.ITL_MS));
    }
    // The oldest layout's "time per output token" is one over the aggregate rate.
    if (record.has(OLDEST_RATE)
        || same(known.get("tpot_ms").number() * known.get("output_tps").number(), 1)) {
      factors.remove(Metric.TPOT_MS);
    }
    factors
        .keySet()
        .removeIf(metric -> metric.unit() == Unit.MS && known.get(metric.name()).number() == 0);
    factors.forEach(
        (metric, factor) -> run.figure(Measure.of(metric), known.get(metric.name()), factor));
    for (String setting : List.of(Setting.CONCURRENCY, Setting.REQUEST_RATE, Setting.NUM_PROMPTS)) {
      run.positive(setting, known.get(setting));
    }
    Lengths.infer(run, known.get("input").number(), known.get("output").number());
    return run;
  }

  /** Adds one row of the percentiles. Its rates are single requests', and are left out. */
  public static void percentile(RunDraft run, Json row) {
    Optional<Stat> stat = Stat.spelt(row.first("Percentiles", "Percentile").text());
    // Before there was a column for the gaps between chunks, they were called TPOT.
    boolean gapsAsTpot = row.has("Throughput(tokens/s)") && !row.has("ITL (s)");
    boolean streamed =
        !same(
            row.get("TTFT (s)").or(row.get("TTFT (ms)")).number()
                / (row.has("TTFT (ms)") ? RunDraft.SECONDS : 1),
            row.get("Latency (s)").number());
    row.fields()
        .forEach(
            (text, value) -> {
              PrintedLabel label = PrintedLabel.of(text);
              Metric.parse(MEANINGS.getOrDefault(label.name(), ""))
                  .filter(
                      metric ->
                          stat.isPresent()
                              && value.number() > 0
                              && metric.unit() == Unit.MS
                              && (streamed || metric.equals(Metric.E2E_MS)))
                  .map(
                      metric ->
                          gapsAsTpot && metric.equals(Metric.TPOT_MS) ? Metric.ITL_MS : metric)
                  .ifPresent(
                      metric ->
                          run.figure(
                              metric,
                              stat.orElseThrow(),
                              value,
                              WrittenUnit.factor(Metric.E2E_MS, label.unit())));
            });
  }

  private static boolean same(double a, double b) {
    return Math.abs(a / b - 1) < 1e-4;
  }
}
