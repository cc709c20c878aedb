package dev.servelens.internal.read.bench.tools;

import dev.servelens.internal.read.Json;
import dev.servelens.internal.read.bench.Lengths;
import dev.servelens.internal.read.bench.PrintedLabel;
import dev.servelens.internal.read.bench.Results;
import dev.servelens.internal.read.bench.RunDraft;
import dev.servelens.internal.read.bench.Shape;
import dev.servelens.internal.read.bench.Tool;
import dev.servelens.internal.read.bench.WordTable;
import dev.servelens.internal.read.grid.Grid;
import dev.servelens.internal.read.grid.GridCell;
import dev.servelens.internal.read.grid.GridRow;
import dev.servelens.internal.read.grid.GridTable;
import dev.servelens.internal.vocabulary.Metric;
import dev.servelens.internal.vocabulary.Setting;
import dev.servelens.internal.vocabulary.Stat;
import dev.servelens.internal.vocabulary.WrittenUnit;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** The summary of AIPerf or of GenAI-Perf, its forerunner. Every metric names its own unit. */
public final class Aiperf implements Shape {
  private static final Set<String> HEADERS = Set.of("metric", "metrics", "statistic");

  // Their "inter token latency" leaves out the first token and is one value per request.
  private static final Map<String, String> PER_REQUEST =
      WordTable.of(
          """
          ttft_ms time_to_first_token ttft
          e2e_ms request_latency
          tpot_ms inter_token_latency
          itl_ms inter_chunk_latency
          user_output_tps output_token_throughput_per_user
          x.request_tps output_token_throughput_per_request e2e_output_token_throughput
          x.request_input_tps prefill_throughput prefill_throughput_per_user
          """);
  // total_output_tokens leaves out reasoning tokens, which the throughput counts.
  private static final Map<String, String> WHOLE_RUN =
      WordTable.of(
          """
          output_tps output_token_throughput
          input_tps input_token_throughput
          total_tps total_token_throughput
          requests_per_s request_throughput
          duration_s benchmark_duration
          completed_requests request_count
          failed_requests error_request_count
          input_tokens total_isl total_input_sequence_length
          output_tokens total_osl total_output_sequence_length
          x.reasoning_tokens total_reasoning_tokens
          x.goodput_per_s goodput request_goodput
          """);

  @Override
  public boolean recognises(Json record) {
    Json metrics = metrics(record);
    return Stream.of("request_latency", "request_throughput", "error_request_count")
        .anyMatch(key -> metrics.get(key).has("unit", "avg"));
  }

  @Override
  public void read(Json record, Results out) {
    Json metrics = metrics(record);
    Json config = record.get("input_config");
    boolean forerunner =
        config.has("subcommand")
            || config.has("perf_analyzer")
            || metrics.at("request_throughput", "unit").text().equals("per sec");
    RunDraft run = out.begin(forerunner ? Tool.GENAI_PERF : Tool.AIPERF, record.line());
    metrics.fields().forEach((key, value) -> figure(run, key.toLowerCase(Locale.ROOT), value));
    if (!forerunner
        && metrics.get("request_count").isPresent()
        && out.medium() != Results.Medium.CONSOLE) {
      run.derived(Metric.FAILED_REQUESTS, Stat.VALUE, 0);
    }
    if (run.value(Metric.FAILED_REQUESTS) > 0 && !metrics.get("request_latency").isPresent()) {
      run.derived(Metric.COMPLETED_REQUESTS, Stat.VALUE, 0);
    }
    run.began(
            metrics
                .first("min_request_timestamp", "minimum_request_timestamp")
                .get("avg")
                .or(record.get("start_time")))
        .ended(
            metrics
                .first("max_response_timestamp", "maximum_response_timestamp")
                .get("avg")
                .or(record.get("end_time")));
    load(run, config);
    lengths(run, config, metrics);
    out.add(run);
  }

  /** The record that a CSV export or the printed table holds, a row for each metric. */
  public static Json ofGrid(int line, Grid grid) {
    Map<String, Json> metrics = new LinkedHashMap<>();
    List<String> header = List.of();
    for (GridRow row : grid.rows()) {
      String name = row.cells().get(0).text();
      if (isHeader(name)) {
        header = row.cells().stream().map(GridCell::text).toList();
      } else if (row.cells().size() <= header.size()) {
        Json figures = GridTable.record(header, row);
        PrintedLabel label = PrintedLabel.of(name);
        Map<String, Json> fields = new LinkedHashMap<>(figures.fields());
        fields.put("unit", Json.string(row.line(), label.unit()));
        fields.put("avg", figures.first("avg", "value"));
        metrics.putIfAbsent(label.name(), Json.object(row.line(), fields));
      }
    }
    return Json.object(line, metrics);
  }

  /** Whether a table of theirs begins with this cell. */
  static boolean isHeader(String cell) {
    return HEADERS.contains(cell.toLowerCase(Locale.ROOT));
  }

  /** Only NVIDIA's exports have these rows, and their "inter token latency" is not other tools'. */
  public static boolean isExport(Json table) {
    return table.has("error_request_count")
        || Stream.of("output_sequence_length", "input_sequence_length", "num_output_token")
            .anyMatch(length -> table.has("request_latency", length));
  }

  private static Json metrics(Json record) {
    return record.get("records").isObject() ? record.get("records") : record;
  }

  private static void figure(RunDraft run, String key, Json value) {
    String unit = value.get("unit").text();
    Optional.ofNullable(PER_REQUEST.get(key))
        .flatMap(Metric::parse)
        .ifPresent(metric -> run.statistics(metric, value, WrittenUnit.timeFactor(metric, unit)));
    Optional.ofNullable(WHOLE_RUN.get(key))
        .flatMap(Metric::parse)
        .ifPresent(
            metric ->
                run.figure(
                    metric, Stat.VALUE, value.get("avg"), WrittenUnit.timeFactor(metric, unit)));
  }

  private static void load(RunDraft run, Json config) {
    Json phase =
        config.get("phases").items().stream()
            .filter(each -> !each.get("name").text().equals("warmup"))
            .findFirst()
            .orElse(config.at("phases", "profiling"));
    Json load =
        config.get("loadgen").or(config.at("perf_analyzer", "stimulus")).or(phase).or(config);
    Json models =
        config.at("endpoint", "model_names").or(config.first("model_names", "model", "m"));
    run.setting(
            Setting.MODEL,
            models.item(0).or(models).or(config.at("models", "items").item(0).get("name")))
        .positive(Setting.CONCURRENCY, load.get("concurrency"))
        .positive(Setting.REQUEST_RATE, load.first("request_rate", "rate"))
        .positive(Setting.NUM_PROMPTS, load.first("request_count", "requests"));
  }

  private static void lengths(RunDraft run, Json config, Json metrics) {
    Json input = config.get("input");
    double sent = metrics.first("input_sequence_length", "num_input_token").get("avg").number();
    double received =
        metrics.first("output_sequence_length", "num_output_token").get("avg").number();
    Json prompt =
        input
            .at("prompt", "input_tokens", "mean")
            .or(input.at("synthetic_tokens", "mean"))
            .or(config.first("synthetic_input_tokens_mean", "prompt_input_tokens_mean", "isl"));
    // The default length is written even when the prompts come from a file.
    if (Math.abs(sent / prompt.number() - 1) < 0.25) {
      run.positive(Setting.INPUT_LEN, prompt);
    }
    run.positive(
        Setting.OUTPUT_LEN,
        input
            .at("prompt", "output_tokens", "mean")
            .or(input.at("output_tokens", "mean"))
            .or(config.first("output_tokens_mean", "prompt_output_tokens_mean", "osl")));
    Lengths.infer(run, sent, received);
  }
}
