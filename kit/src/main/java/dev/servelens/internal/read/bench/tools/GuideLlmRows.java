package dev.servelens.internal.read.bench.tools;

import dev.servelens.internal.read.Json;
import dev.servelens.internal.read.bench.Lengths;
import dev.servelens.internal.read.bench.Records;
import dev.servelens.internal.read.bench.Results;
import dev.servelens.internal.read.bench.RunDraft;
import dev.servelens.internal.read.bench.Shape;
import dev.servelens.internal.read.grid.Grid;
import dev.servelens.internal.read.grid.GridCell;
import dev.servelens.internal.read.grid.GridRow;
import dev.servelens.internal.vocabulary.Message;
import dev.servelens.internal.vocabulary.Setting;
import java.util.ArrayList;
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
  private static final int HEADER_ROWS = 3;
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
    Json profile = embedded(row.get("Run Info Profile"));
    int index = (int) Math.max(0, row.get("Run Info Run Index").number());
    point.put(
        "config.strategy",
        profile
            .get("completed_strategies")
            .item(index)
            .or(embedded(row.get("Args")).get("strategy")));
    RunDraft run =
        GuideLlm.begin(Records.nested(row.line(), point), out)
            .setting(
                Setting.MODEL,
                embedded(row.first("Run Info Backend", "Worker")).first("model", "backend_model"));
    if (run.run().settings().build().only(Setting.Part.LOAD).isEmpty()) {
      GuideLlm.load(
          run,
          row.first("Benchmark Strategy", "Name").text(),
          profile.first("streams", "rate").item(index),
          row.get("Server Throughput Successful Concurrency Median"));
    }
    GuideLlm.lengths(run, row.first("Run Info Requests", "Request Loader"));
    Lengths.infer(
        run,
        row.first(
                "Token Metrics Successful Input Tokens Mean", "Successful Prompt token count mean")
            .number(),
        row.first(
                "Token Metrics Successful Output Tokens Mean", "Successful Output token count mean")
            .number());
    out.add(run);
  }

  /**
   * GuideLLM 0.4 to 0.6 leave out the columns of an outcome that a benchmark lacks, but write only
   * the first benchmark's header. A row of another width is sound only up to its first percentiles.
   */
  public static Grid aligned(Grid grid, Results out) {
    List<GridRow> rows = new ArrayList<>(grid.rows());
    int top = 0;
    while (top < rows.size() && !isHeader(rows.get(top))) {
      top++;
    }
    for (int i = top + HEADER_ROWS; i < rows.size(); i++) {
      GridRow row = rows.get(i);
      int sound = texts(rows.get(top + HEADER_ROWS - 1)).indexOf("Percentiles") + 1;
      if (sound > 0 && row.cells().size() > sound && width(row) != width(rows.get(top))) {
        out.sink().damaged(out.origin(row.line()), Message.of("bench.guidellm_shifted"));
        rows.set(i, new GridRow(row.line(), row.cells().subList(0, sound)));
      }
    }
    return new Grid(rows, grid.notation(), grid.ruled());
  }

  private static boolean isHeader(GridRow row) {
    return row.cells().get(0).text().equals("Run Info") && texts(row).contains("Scheduler Metrics");
  }

  private static List<String> texts(GridRow row) {
    return row.cells().stream().map(GridCell::text).toList();
  }

  /** A spreadsheet pads the shorter rows. */
  private static int width(GridRow row) {
    int width = row.cells().size();
    while (width > 0 && row.cells().get(width - 1).text().isEmpty()) {
      width--;
    }
    return width;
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
    return cell.isArray() ? cell : Json.parse(cell.text()).orElse(Json.MISSING);
  }
}
