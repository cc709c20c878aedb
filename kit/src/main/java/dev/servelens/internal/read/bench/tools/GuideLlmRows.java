package dev.servelens.internal.read.bench.tools;

import dev.servelens.internal.read.Json;
import dev.servelens.internal.read.bench.Records;
import dev.servelens.internal.read.bench.Results;
import dev.servelens.internal.read.bench.RunDraft;
import dev.servelens.internal.read.bench.Shape;
import dev.servelens.internal.vocabulary.Setting;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** GuideLLM's CSV, with its older single header or its header of three rows joined by spaces. */
public final class GuideLlmRows implements Shape {

  /** Each metric of the JSON report, and how the columns for it begin in the newer header. */
  private static final Map<String, String> COLUMNS =
      new TreeMap<>(
          Map.of(
              "request_latency", "Request Latency Successful Sec",
              "time_to_first_token_ms", "Time to First Token Successful ms",
              "time_per_output_token_ms", "Time per Output Token Successful ms",
              "inter_token_latency_ms", "Inter Token Latency Successful ms",
              "requests_per_second", "Server Throughput Successful Requests/Sec",
              "request_concurrency", "Server Throughput Successful Concurrency",
              "prompt_tokens_per_second", "Token Throughput Successful Input Tokens/Sec",
              "output_tokens_per_second", "Token Throughput Successful Output Tokens/Sec",
              "tokens_per_second", "Token Throughput Successful Total Tokens/Sec"));

  private static final List<String> LISTED =
      List.of("min", "p001", "p01", "p05", "p10", "p25", "p75", "p90", "p95", "p99", "max");
  private static final String LIST_COLUMN = " [min, 0.1, 1, 5, 10, 25, 75, 90, 95, 99, max]";

  @Override
  public boolean recognises(Json record) {
    return record.has("Request Counts Successful", "Benchmark Strategy")
        || record.has("Successful Time to first token ms mean");
  }

  @Override
  public void read(Json row, Results out) {
    Map<String, Json> point = new LinkedHashMap<>();
    COLUMNS.forEach((metric, column) -> distribution(point, row, metric, column));
    for (String outcome : List.of("successful", "errored", "incomplete")) {
      point.put(
          "request_totals." + outcome,
          row.first("Request Counts " + outcome, outcome + " Requests"));
    }
    point.put("duration", row.first("Timings Duration Sec", "Duration"));
    point.put("start_time", row.first("Timings Measure Start Time", "Start Time"));
    point.put("end_time", row.first("Timings Measure End Time", "End Time"));
    String[] strategy = row.first("Benchmark Strategy", "Name").text().split("@", 2);
    Json level =
        strategy.length > 1 ? Records.printed(row.line(), strategy[1]) : level(row, strategy[0]);
    point.put("config.strategy.type_", Json.string(row.line(), strategy[0]));
    point.put("config.strategy.streams", level);
    point.put("config.strategy.rate", level);
    RunDraft run =
        GuideLlm.begin(Records.nested(row.line(), point), out)
            .setting(Setting.MODEL, embedded(row.get("Run Info Backend")).get("model"));
    GuideLlm.lengths(run, row.first("Run Info Requests", "Request Loader"));
    out.add(run);
  }

  /** The profile lists the load of each benchmark; a sweep's first two have none. */
  private static Json level(Json row, String strategy) {
    Json profile = embedded(row.get("Run Info Profile"));
    int index = (int) row.get("Run Info Run Index").number();
    boolean sweep = profile.get("type_").text().equals("sweep");
    Json levels =
        profile.get(sweep ? "measured_rates" : strategy.equals("concurrent") ? "streams" : "rate");
    int position = sweep ? index - 2 : index;
    return position < 0 ? Json.MISSING : levels.item(position);
  }

  private static void distribution(Map<String, Json> point, Json row, String metric, String newer) {
    String older = "Successful " + metric.replace('_', ' ');
    String path = "metrics." + metric + ".successful.";
    for (String stat : List.of("mean", "median", "std dev")) {
      point.put(path + stat.replace(' ', '_'), row.first(newer + " " + stat, older + " " + stat));
    }
    List<Json> listed = embedded(row.first(newer + " Percentiles", older + LIST_COLUMN)).items();
    for (int i = 0; listed.size() == LISTED.size() && i < listed.size(); i++) {
      point.put(path + LISTED.get(i), Records.printed(row.line(), listed.get(i).text()));
    }
  }

  private static Json embedded(Json cell) {
    return Json.parse(cell.text()).orElse(Json.MISSING);
  }
}
