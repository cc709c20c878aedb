package dev.servelens.internal.read.bench.tools;

import dev.servelens.internal.read.Json;
import dev.servelens.internal.read.bench.Lengths;
import dev.servelens.internal.read.bench.Records;
import dev.servelens.internal.read.bench.Requests;
import dev.servelens.internal.read.bench.Results;
import dev.servelens.internal.read.bench.RunDraft;
import dev.servelens.internal.read.bench.Shape;
import dev.servelens.internal.read.bench.Tool;
import dev.servelens.internal.vocabulary.Message;
import dev.servelens.internal.vocabulary.Metric;
import dev.servelens.internal.vocabulary.Setting;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** GuideLLM's report, in all three of its layouts. Only successful requests count. */
public final class GuideLlm implements Shape {
  // The percentiles of a rate describe moments in time, so only its mean is taken.
  private static final FieldMap FIELDS =
      new FieldMap(
          """
          completed_requests = metrics.request_totals.successful | request_totals.successful
          failed_requests = metrics.request_totals.errored | request_totals.errored
          x.incomplete_requests = metrics.request_totals.incomplete | request_totals.incomplete
          duration_s = duration
          input_tokens = metrics.prompt_token_count.successful.total_sum
          output_tokens = metrics.output_token_count.successful.total_sum
          output_tps = metrics.output_tokens_per_second.successful.mean
          input_tps = metrics.prompt_tokens_per_second.successful.mean
          total_tps = metrics.tokens_per_second.successful.mean
          requests_per_s = metrics.requests_per_second.successful.mean
          x.mean_concurrency = metrics.request_concurrency.successful.mean
          x.e2e_per_token_ms_mean = metrics.time_per_output_token_ms.successful.mean
          model = config.backend.model | worker.backend_model
          began = start_time
          ended = end_time
          """);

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
      RunDraft run = begin(point, out).setting(Setting.MODEL, report.at("args", "model"));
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
    RunDraft run = FIELDS.fill(out.begin(Tool.GUIDELLM, point.line()), point);
    distribution(run, Metric.TTFT_MS, metrics.get("time_to_first_token_ms"), 1);
    distribution(run, Metric.TPOT_MS, metrics.get("inter_token_latency_ms"), 1);
    distribution(run, Metric.E2E_MS, metrics.get("request_latency"), RunDraft.SECONDS);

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

  /**
   * Sets the load of a strategy that is written as {@code constant} or {@code constant@2.5}. Where
   * no level is written, the one that was reached stands for it.
   *
   * @return whether the load is stated
   */
  static boolean load(RunDraft run, String strategy, Json listed, Json running) {
    String[] parts = strategy.split("@", 2);
    int line = run.run().origin().line();
    Json level = parts.length > 1 ? Records.printed(line, parts[1]) : listed;
    load(
        run,
        Json.object(
            line, Map.of("type_", Json.string(line, parts[0]), "streams", level, "rate", level)));
    if (level.isNumber() || parts[0].equals("synchronous") || parts[0].equals("throughput")) {
      return true;
    }
    boolean closed = parts[0].equals("concurrent");
    double reached = closed ? Math.ceil(running.number()) : run.value(Metric.REQUESTS_PER_S);
    if (reached > 0) {
      run.run()
          .settings()
          .infer(
              closed ? Setting.CONCURRENCY : Setting.REQUEST_RATE,
              new BigDecimal(reached, new MathContext(closed ? 0 : 3)).doubleValue(),
              Message.of("bench.load_reached"),
              run.run().origin());
    }
    return false;
  }

  /** Under a set rate, {@code max_concurrency} is only a ceiling. */
  private static void load(RunDraft run, Json strategy) {
    switch (strategy.first("type_", "kind").text()) {
      case "synchronous" -> run.fixed(Setting.CONCURRENCY, 1);
      case "concurrent" -> run.positive(Setting.CONCURRENCY, strategy.get("streams"));
      case "throughput" ->
          run.fixed(Setting.REQUEST_RATE, Double.POSITIVE_INFINITY)
              .positive(Setting.CONCURRENCY, strategy.get("max_concurrency"));
      case "trace" -> run.fixed(Setting.WORKLOAD, "trace");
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
