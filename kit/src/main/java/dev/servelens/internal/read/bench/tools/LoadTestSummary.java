package dev.servelens.internal.read.bench.tools;

import dev.servelens.internal.read.Json;
import dev.servelens.internal.read.bench.Lengths;
import dev.servelens.internal.read.bench.Records;
import dev.servelens.internal.read.bench.Results;
import dev.servelens.internal.read.bench.RunDraft;
import dev.servelens.internal.read.bench.Shape;
import dev.servelens.internal.read.bench.Tool;
import dev.servelens.internal.vocabulary.Metric;
import dev.servelens.internal.vocabulary.Setting;
import dev.servelens.internal.vocabulary.Stat;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The summary of Fireworks' {@code llm_bench} load test and its copies, which run under Locust. Its
 * latency per token divides the time after the first token by all the tokens.
 */
public final class LoadTestSummary implements Shape {
  private static final FieldMap FIELDS =
      new FieldMap(
          """
          model = Model
          concurrency = Concurrency
          completed_requests = Num Requests
          requests_per_s = Qps
          e2e_ms_mean = Total Latency
          """);
  private static final Pattern PERCENTILE =
      Pattern.compile("(?<rank>P[\\d.]{1,5}) (?:(?<first>Time To First Token)|Total Latency)");
  private static final Pattern OFFERED = Pattern.compile("QPS (?<rate>[\\d.]{1,12}+).*+");

  @Override
  public boolean recognises(Json record) {
    return record.has("Provider", "Total Latency", "Num Requests", "Qps");
  }

  @Override
  public void read(Json summary, Results out) {
    out.add(begin(summary, out));
  }

  static RunDraft begin(Json summary, Results out) {
    RunDraft run = FIELDS.fill(out.begin(Tool.LOCUST, summary.line()), summary);

    run.figure(Metric.TTFT_MS, Stat.MEAN, measured(summary.get("Time To First Token")), 1)
        .figure(Metric.TPOT_MS, Stat.MEAN, measured(summary.get("Latency Per Token")), 1);
    summary
        .fields()
        .forEach(
            (label, value) -> {
              Matcher name = PERCENTILE.matcher(label);
              if (name.matches()) {
                Metric metric = name.group("first") == null ? Metric.E2E_MS : Metric.TTFT_MS;
                Stat.spelt(name.group("rank"))
                    .ifPresent(stat -> LocustStats.percentile(run, metric, stat, value));
              }
            });
    Json load = summary.get("Concurrency");
    Matcher offered = OFFERED.matcher(load.text());
    if (offered.matches()) {
      run.positive(Setting.REQUEST_RATE, Records.group(load.line(), offered, "rate"));
    }
    double output = measured(summary.first("Completion Tokens", "Num Tokens")).number();
    Lengths.infer(run, summary.get("Prompt Tokens").number(), output);
    return run.derived(Metric.OUTPUT_TPS, Stat.VALUE, output * summary.get("Qps").number());
  }

  /** It writes zero for what it could not measure. */
  private static Json measured(Json mean) {
    return mean.number() > 0 ? mean : Json.MISSING;
  }
}
