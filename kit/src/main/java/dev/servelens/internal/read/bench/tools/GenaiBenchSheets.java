package dev.servelens.internal.read.bench.tools;

import dev.servelens.internal.read.Json;
import dev.servelens.internal.read.bench.PrintedLabel;
import dev.servelens.internal.read.bench.Records;
import dev.servelens.internal.read.bench.Results;
import dev.servelens.internal.read.bench.Shape;
import java.util.LinkedHashMap;
import java.util.Map;

/**
 * The workbook that genai-bench writes beside its results. One sheet has the runs, with their
 * statistics as JSON in the cells; the others repeat them or list their requests.
 */
final class GenaiBenchSheets implements Shape {
  @Override
  public boolean recognises(Json row) {
    return isRun(row)
        || row.has("scenario", "output_inference_speed", "error_code")
        || (row.has("GPU Type", "Use Case")
            && (row.has("Total Characters per hour") || row.has("Request Throughput (RPS)")));
  }

  private static boolean isRun(Json row) {
    return row.has("scenario", "mean_output_throughput_tokens_per_s", "output_inference_speed");
  }

  @Override
  public void read(Json row, Results out) {
    if (!isRun(row)) {
      return;
    }
    Map<String, Json> record = new LinkedHashMap<>();
    row.fields()
        .forEach(
            (heading, cell) -> {
              PrintedLabel label = PrintedLabel.of(heading);
              if (label.name().equals("e2e_latency") && !label.unit().isEmpty()) {
                record.put("_time_unit", Json.string(cell.line(), label.unit()));
              }
              record.put(GenaiBench.AGGREGATE + "." + label.name(), cell);
              Json.parse(cell.text())
                  .orElse(Json.MISSING)
                  .fields()
                  .forEach(
                      (stat, value) ->
                          record.put(
                              String.join(".", GenaiBench.AGGREGATE, "stats", label.name(), stat),
                              Records.printed(cell.line(), value.text())));
            });
    new GenaiBench().read(Records.nested(row.line(), record), out);
  }
}
