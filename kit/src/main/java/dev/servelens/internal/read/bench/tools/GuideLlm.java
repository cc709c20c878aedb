package dev.servelens.internal.read.bench.tools;

import dev.servelens.internal.read.Json;
import dev.servelens.internal.read.bench.Lengths;
import dev.servelens.internal.read.bench.Records;
import dev.servelens.internal.read.bench.Requests;
import dev.servelens.internal.read.bench.Results;
import dev.servelens.internal.read.bench.RunDraft;
import dev.servelens.internal.read.bench.Shape;
import dev.servelens.internal.read.bench.Tool;
import dev.servelens.internal.vocabulary.Metric;
import dev.servelens.internal.vocabulary.Setting;
import dev.servelens.internal.vocabulary.Stat;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** GuideLLM's report, in all three of its layouts. Only successful requests count. */
public final class GuideLlm implements Shape {
  private static final String SUCCESSFUL = "successful";
  private static final Pattern LENGTH =
      Pattern.compile("\\b(?<side>prompt|output)_tokens\\W{1,6}(?<tokens>\\d{1,9})");

  @Override
  public boolean recognises(Json record) {
    return record.get("benchmarks").item(0).at("metrics", "time_to_first_token_ms").has(SUCCESSFUL);
  }

  @Override
  public boolean holdsMany() {
    return true;
  }

  @Override
  public void read(Json report, Results out) {
    for (Json point : report.get("benchmarks").items()) {
      RunDraft run =
          begin(point, out)
              .setting(
                  Setting.MODEL,
                  point
                      .at("config", "backend", "model")
                      .or(point.at("worker", "backend_model"))
                      .or(report.at("args", "model")));
      lengths(
          run,
          point
              .at("config", "requests", "data")
              .or(point.at("request_loader", "data"))
              .or(report.at("args", "data").item(0)));
      requests(run, point.get("requests"), out);
      Lengths.infer(run);
      out.add(run);
    }
  }

  /** A run with one benchmark's figures and load. */
  static RunDraft begin(Json point, Results out) {
    Json metrics = point.get("metrics");
    Json totals = metrics.get("request_totals").or(point.get("request_totals"));
    RunDraft run =
        out.begin(Tool.GUIDELLM, point.line())
            .value(Metric.COMPLETED_REQUESTS, totals.get(SUCCESSFUL))
            .value(Metric.FAILED_REQUESTS, totals.get("errored"))
            .value(Metric.other("incomplete_requests"), totals.get("incomplete"))
            .value(Metric.DURATION_S, point.get("duration"))
            .value(Metric.INPUT_TOKENS, metrics.at("prompt_token_count", SUCCESSFUL, "total_sum"))
            .value(Metric.OUTPUT_TOKENS, metrics.at("output_token_count", SUCCESSFUL, "total_sum"))
            // The percentiles of a rate describe moments in time, so only its mean is taken.
            .value(Metric.OUTPUT_TPS, metrics.at("output_tokens_per_second", SUCCESSFUL, "mean"))
            .value(Metric.INPUT_TPS, metrics.at("prompt_tokens_per_second", SUCCESSFUL, "mean"))
            .value(Metric.TOTAL_TPS, metrics.at("tokens_per_second", SUCCESSFUL, "mean"))
            .value(Metric.REQUESTS_PER_S, metrics.at("requests_per_second", SUCCESSFUL, "mean"))
            .value(
                Metric.other("mean_concurrency"),
                metrics.at("request_concurrency", SUCCESSFUL, "mean"))
            .began(point.get("start_time"))
            .ended(point.get("end_time"));
    distribution(run, Metric.TTFT_MS, metrics.get("time_to_first_token_ms"), 1);
    distribution(run, Metric.TPOT_MS, metrics.get("inter_token_latency_ms"), 1);
    distribution(run, Metric.E2E_MS, metrics.get("request_latency"), RunDraft.SECONDS);
    run.figure(
        Metric.other("e2e_per_token_ms"),
        Stat.MEAN,
        metrics.at("time_per_output_token_ms", SUCCESSFUL, "mean"),
        1);
    load(run, point.first("config", "args").get("strategy"));
    return run;
  }

  /** Takes the lengths from a description of synthetic data. */
  static void lengths(RunDraft run, Json data) {
    run.positive(Setting.INPUT_LEN, data.get("prompt_tokens"))
        .positive(Setting.OUTPUT_LEN, data.get("output_tokens"));
    Matcher length = LENGTH.matcher(data.text());
    while (length.find()) {
      run.positive(
          length.group("side").equals("prompt") ? Setting.INPUT_LEN : Setting.OUTPUT_LEN,
          Records.group(data.line(), length, "tokens"));
    }
  }

  private static void distribution(RunDraft run, Metric metric, Json outcomes, double factor) {
    Json served = outcomes.get(SUCCESSFUL);
    if (served.get("mean").number() > 0) {
      run.statistics(metric, served, factor).statistics(metric, served.get("percentiles"), factor);
    }
  }

  /** Under a set rate, {@code max_concurrency} is only a ceiling. */
  private static void load(RunDraft run, Json strategy) {
    switch (strategy.first("type_", "kind").text()) {
      case "synchronous" -> run.fixed(Setting.CONCURRENCY, 1);
      case "concurrent" -> run.positive(Setting.CONCURRENCY, strategy.get("streams"));
      case "throughput" ->
          run.fixed(Setting.REQUEST_RATE, Double.POSITIVE_INFINITY)
              .positive(Setting.CONCURRENCY, strategy.get("max_concurrency"));
      default -> run.positive(Setting.REQUEST_RATE, strategy.get("rate"));
    }
  }

  private static void requests(RunDraft run, Json outcomes, Results out) {
    for (String outcome : List.of(SUCCESSFUL, "errored")) {
      for (Json request : outcomes.get(outcome).items()) {
        run.run()
            .request(
                Requests.timed(
                    out.origin(request.line()),
                    request.get("prompt_tokens").number(),
                    request.get("output_tokens").number(),
                    request.get("time_to_first_token_ms").number(),
                    request.get("request_latency").number() * RunDraft.SECONDS,
                    !outcome.equals(SUCCESSFUL)));
      }
    }
  }
}
