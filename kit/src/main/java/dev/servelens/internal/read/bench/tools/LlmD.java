package dev.servelens.internal.read.bench.tools;

import dev.servelens.internal.read.Json;
import dev.servelens.internal.read.bench.Companion;
import dev.servelens.internal.read.bench.Lengths;
import dev.servelens.internal.read.bench.Results;
import dev.servelens.internal.read.bench.RunDraft;
import dev.servelens.internal.read.bench.Shape;
import dev.servelens.internal.read.bench.Tool;
import dev.servelens.internal.record.BenchRun;
import dev.servelens.internal.record.Doubt;
import dev.servelens.internal.record.Settings;
import dev.servelens.internal.vocabulary.Metric;
import dev.servelens.internal.vocabulary.Setting;
import dev.servelens.internal.vocabulary.Stat;
import dev.servelens.internal.vocabulary.WrittenUnit;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * A benchmark report of llm-d-benchmark, in schema 0.1, 0.2 or 0.2.1. It restates another tool's
 * result and keeps that tool's definitions under common names, so it ranks below the tool's own
 * file.
 */
final class LlmD implements Shape {
  private static final FieldMap RATES =
      new FieldMap(
          """
          input_tps = throughput.input_token_rate.mean | throughput.input_tokens_per_sec
          output_tps = throughput.output_token_rate.mean | throughput.output_tokens_per_sec
          total_tps = throughput.total_token_rate.mean | throughput.total_tokens_per_sec
          requests_per_s = throughput.request_rate.mean | throughput.requests_per_sec
          x.incomplete_requests = requests.incomplete
          """);
  private static final String GUIDELLM = Tool.GUIDELLM.id();
  private static final String AIPERF = Tool.AIPERF.id();
  private static final String INFERENCE_PERF = Tool.INFERENCE_PERF.id();

  @Override
  public boolean recognises(Json record) {
    return record.has("version")
        && record.get("scenario").has("load")
        && figures(record).has("requests");
  }

  private static Json figures(Json report) {
    return report.at("results", "request_performance", "aggregate").or(report.get("metrics"));
  }

  @Override
  public void read(Json report, Results out) {
    Json figures = figures(report);
    Json load = report.at("scenario", "load");
    String harness = load.at("standardized", "tool").or(load.get("name")).text();
    RunDraft run = RATES.fill(out.begin("llm-d-report", Tool.LLM_D, report.line()), figures);
    run.run().kind(BenchRun.Kind.SUMMARY);
    counts(run, figures.get("requests"), harness);
    // The harness's own file, where there is one, gives the finding.
    latencies(run, figures, harness).ifPresent(doubt -> out.sink().note(doubt.message()));
    // For inference-perf it is the time of sending, and in 0.2 that of the whole harness.
    if (!harness.equals(INFERENCE_PERF)) {
      run.value(Metric.DURATION_S, figures.at("time", "duration"));
    }
    load(run, load, harness);
    Lengths.infer(
        run,
        figures.at("requests", "input_length", "mean").number(),
        figures.at("requests", "output_length", "mean").number());
    LlmDStack.put(run, report.get("scenario"));
    if (out.source().fileName().contains("summary_lifecycle")) {
      out.add(run, Companion.Relation.POOLS);
    } else {
      out.add(run);
    }
  }

  /** For AIPerf the total counts successes, and the failures count kinds of error. */
  private static void counts(RunDraft run, Json requests, String harness) {
    Json failures = requests.get("failures");
    if (harness.equals(AIPERF)) {
      run.value(Metric.COMPLETED_REQUESTS, requests.get("total"));
      if (failures.number() > 0) {
        run.run()
            .status(
                requests.get("total").number() > 0
                    ? BenchRun.Status.PARTIAL
                    : BenchRun.Status.FAILED);
        return;
      }
    }
    double unfinished =
        Stream.of(failures, requests.get("incomplete"))
            .filter(Json::isNumber)
            .mapToDouble(Json::number)
            .sum();
    run.value(Metric.FAILED_REQUESTS, failures)
        .derived(
            Metric.COMPLETED_REQUESTS, Stat.VALUE, requests.get("total").number() - unfinished);
  }

  private static Optional<Doubt> latencies(RunDraft run, Json figures, String harness) {
    Json latency = figures.get("latency");
    Json whole = latency.get("request_latency");
    Json perToken = latency.get("time_per_output_token");
    Json gaps = latency.get("inter_token_latency");
    put(run, Metric.TTFT_MS, latency.get("time_to_first_token"));
    // GuideLLM's latency is seconds, whatever unit the report gives it.
    put(run, Metric.E2E_MS, whole, harness.equals(GUIDELLM) ? RunDraft.SECONDS : factor(whole));
    if (harness.equals(GUIDELLM) || harness.equals(AIPERF)) {
      put(run, Metric.TPOT_MS, gaps);
      return Optional.empty();
    }
    put(run, Metric.ITL_MS, gaps);
    if (harness.equals(INFERENCE_PERF)
        && factor(perToken) == RunDraft.SECONDS
        && perToken.get("mean").number() > 0) {
      return InferencePerf.timePerToken(
          run, ranked(perToken), figures.at("requests", "output_length"));
    }
    put(run, Metric.TPOT_MS, perToken);
    return Optional.empty();
  }

  private static void put(RunDraft run, Metric metric, Json statistics) {
    put(run, metric, statistics, factor(statistics));
  }

  /** Zero stands for what was not measured. */
  private static void put(RunDraft run, Metric metric, Json statistics, double factor) {
    if (statistics.get("mean").number() > 0) {
      run.statistics(metric, ranked(statistics), factor);
    }
  }

  /** The report writes p99.9 as {@code p99p9}. */
  private static Json ranked(Json statistics) {
    Map<String, Json> fields = new LinkedHashMap<>();
    statistics
        .fields()
        .forEach((key, value) -> fields.put(key.replaceFirst("(?<=\\d)p", "."), value));
    return Json.object(statistics.line(), fields);
  }

  private static double factor(Json statistics) {
    return WrittenUnit.factor(Metric.E2E_MS, statistics.get("units").text().replace("/token", ""));
  }

  /** Schema 0.1 has only the harness's own arguments, and the stage that the report is of. */
  private static void load(RunDraft run, Json load, String harness) {
    Json args = load.get("args");
    int stage = (int) Math.max(0, load.at("metadata", "stage").number());
    Json stated =
        load.get("standardized")
            .or(args.at("load", "stages").item(stage))
            .or(args.get("loadgen"))
            .or(args);
    if (harness.equals(GUIDELLM) && !load.has("standardized")) {
      Json profile = args.at("spec", "profile");
      Json levels = profile.first("streams", "rate").or(args.get("rate"));
      String strategy = profile.get("kind").or(args.first("profile", "rate_type")).text();
      if (!strategy.equals("sweep")) {
        GuideLlm.load(run, strategy, levels.isArray() ? levels.item(stage) : levels, Json.MISSING);
      }
    } else {
      Json cap = stated.first("concurrency", "max_concurrency", "concurrency_level");
      run.positive(Setting.CONCURRENCY, Double.isFinite(cap.number()) ? cap : Json.MISSING);
      // A closed-loop stage of inference-perf fills in the rate with its number of requests.
      if (!(harness.equals(INFERENCE_PERF) && Double.isFinite(cap.number()))) {
        run.positive(Setting.REQUEST_RATE, stated.first("rate_qps", "request_rate", "rate"));
      }
    }
    run.positive(Setting.NUM_PROMPTS, args.get("num_prompts"))
        .failedOutOf(args.get("num_prompts").number());
    Settings known = run.run().settings().build();
    if (known.only(Setting.Part.LOAD).isEmpty()) {
      run.setting("arg.stage", load.at("standardized", "stage").or(load.at("metadata", "stage")));
    }
  }
}
