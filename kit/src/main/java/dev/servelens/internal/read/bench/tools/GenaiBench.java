package dev.servelens.internal.read.bench.tools;

import dev.servelens.internal.read.Json;
import dev.servelens.internal.read.bench.Records;
import dev.servelens.internal.read.bench.Requests;
import dev.servelens.internal.read.bench.Results;
import dev.servelens.internal.read.bench.RunDraft;
import dev.servelens.internal.read.bench.Shape;
import dev.servelens.internal.read.bench.Tool;
import dev.servelens.internal.read.bench.WordTable;
import dev.servelens.internal.record.Basis;
import dev.servelens.internal.record.Declaration;
import dev.servelens.internal.record.Request;
import dev.servelens.internal.record.Settings;
import dev.servelens.internal.vocabulary.Engines;
import dev.servelens.internal.vocabulary.Message;
import dev.servelens.internal.vocabulary.Metric;
import dev.servelens.internal.vocabulary.Setting;
import dev.servelens.internal.vocabulary.Stat;
import dev.servelens.internal.vocabulary.WrittenUnit;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** One run of genai-bench, or the metadata of the experiment in whose folder its runs lie. */
final class GenaiBench implements Shape {
  static final String AGGREGATE = "aggregated_metrics";

  private static final FieldMap FIELDS =
      new FieldMap(
          """
          duration_s = run_duration
          completed_requests = num_completed_requests
          failed_requests = num_error_requests
          requests_per_s = requests_per_second
          requests_per_s (req/min) = requests_per_minute
          concurrency = num_concurrency
          request_rate = request_rate
          num_prompts = num_requests
          """);
  private static final Map<String, String> METADATA =
      WordTable.of(
          """
          model model
          engine server_engine
          engine_version server_version
          hardware server_gpu_type
          gpus server_gpu_count
          """);
  // D(in,out) is fixed; N(in,spread)/(out,spread) is drawn around its means.
  private static final Pattern LENGTHS =
      Pattern.compile(
          "[DN]\\((?<input>\\d{1,9}),(?:\\d{1,9}\\)/\\()?(?<output>\\d{1,9})(?:,\\d{1,9})?\\)");

  @Override
  public boolean recognises(Json record) {
    return record.get(AGGREGATE).has("stats", "num_completed_requests")
        || record.has("api_backend", "traffic_scenario", "max_time_per_run_s");
  }

  @Override
  public void read(Json record, Results out) {
    if (!record.has(AGGREGATE)) {
      declare(record, out);
      return;
    }
    Json whole = record.get(AGGREGATE);
    Json stats = whole.get("stats");
    double factor =
        record.has("_time_unit")
            ? WrittenUnit.factor(Metric.E2E_MS, record.get("_time_unit").text())
            : RunDraft.SECONDS;
    RunDraft run = FIELDS.fill(out.begin(Tool.GENAI_BENCH, record.line()), whole);
    run.statistics(Metric.E2E_MS, stats.get("e2e_latency"), factor);
    // A task without an answer, such as embedding, has zeros here.
    if (stats.at("num_output_tokens", "mean").number() != 0) {
      run.statistics(Metric.TTFT_MS, stats.get("ttft"), factor)
          .statistics(Metric.TPOT_MS, stats.get("tpot"), factor)
          .statistics(Metric.USER_OUTPUT_TPS, stats.get("output_inference_speed"), 1);
    }
    List<Request> requests =
        record.get("individual_request_metrics").items().stream()
            .map(each -> request(each, factor, out))
            .toList();
    requests.forEach(run.run()::request);
    Json counts = stats.get("num_input_tokens");
    double counted = Math.rint(counts.get("sum").number() / counts.get("mean").number());
    boolean trimmed = counted < run.value(Metric.COMPLETED_REQUESTS);
    if (trimmed) {
      // The written rates leave out the tokens of warm-up and cool-down, but not their time.
      recount(
          run, sum(run, requests, Request::inputTokens), sum(run, requests, Request::outputTokens));
      out.sink().note(Message.of("bench.rates_trimmed").with("counted", counted));
    } else if (whole.has("run_duration")) {
      rates(run, whole);
    } else {
      // Early versions write means of single requests' rates.
      recount(run, counts.get("sum").number(), stats.at("num_output_tokens", "sum").number());
    }
    workload(run, whole);
    out.add(run);
  }

  private static void rates(RunDraft run, Json whole) {
    run.value(Metric.INPUT_TOKENS, whole.at("stats", "num_input_tokens", "sum"))
        .value(Metric.INPUT_TPS, whole.get("mean_input_throughput_tokens_per_s"))
        .value(Metric.TOTAL_TPS, whole.get("mean_total_tokens_throughput_tokens_per_s"));
    if (whole.at("stats", "num_output_tokens", "mean").number() != 0) {
      run.value(Metric.OUTPUT_TOKENS, whole.at("stats", "num_output_tokens", "sum"))
          .value(Metric.OUTPUT_TPS, whole.get("mean_output_throughput_tokens_per_s"));
    }
  }

  private static void recount(RunDraft run, double input, double output) {
    double seconds = run.value(Metric.COMPLETED_REQUESTS) / run.value(Metric.REQUESTS_PER_S);
    run.derived(Metric.INPUT_TOKENS, Stat.VALUE, input)
        .derived(Metric.INPUT_TPS, Stat.VALUE, input / seconds)
        .derived(Metric.TOTAL_TPS, Stat.VALUE, (input + output) / seconds);
    if (output > 0) {
      run.derived(Metric.OUTPUT_TOKENS, Stat.VALUE, output)
          .derived(Metric.OUTPUT_TPS, Stat.VALUE, output / seconds);
    }
  }

  /** NaN unless all the completed requests are listed. */
  private static double sum(
      RunDraft run, List<Request> requests, ToDoubleFunction<Request> tokens) {
    double[] counts =
        requests.stream().filter(each -> !each.failed()).mapToDouble(tokens).toArray();
    return counts.length == run.value(Metric.COMPLETED_REQUESTS)
        ? Arrays.stream(counts).sum()
        : Double.NaN;
  }

  private static Request request(Json each, double factor, Results out) {
    return Requests.timed(
        out.origin(each.line()),
        each.get("num_input_tokens").number(),
        each.get("num_output_tokens").number(),
        each.get("ttft").number() * factor,
        each.get("e2e_latency").number() * factor,
        each.get("error_code").isPresent());
  }

  private static void workload(RunDraft run, Json whole) {
    Json scenario = whole.get("scenario");
    Matcher lengths = LENGTHS.matcher(scenario.text().replace(" ", ""));
    if (lengths.matches()) {
      run.positive(Setting.INPUT_LEN, Records.group(scenario.line(), lengths, "input"))
          .positive(Setting.OUTPUT_LEN, Records.group(scenario.line(), lengths, "output"));
    }
    if (!scenario.text().startsWith("D(")) {
      run.setting(Setting.WORKLOAD, scenario);
    }
    if (!whole.has("num_concurrency") || whole.get("iteration_type").text().equals("batch_size")) {
      run.positive(Setting.BATCH, whole.get("batch_size"));
    }
  }

  /** Only these fields are taken, since the file also holds the command and its key. */
  private static void declare(Json metadata, Results out) {
    Settings.Builder settings = Settings.builder();
    metadata
        .fields()
        .forEach(
            (key, value) -> {
              String name = METADATA.get(key);
              if (name != null && !value.text().isEmpty()) {
                String text = name.equals(Setting.ENGINE) ? Engines.of(value.text()) : value.text();
                settings.put(name, text, Basis.RESULT, out.origin(value.line()));
              }
            });
    out.format("genai-bench-metadata");
    out.sink().add(new Declaration(out.origin(metadata.line()), "", settings.build()));
  }
}
