package dev.servelens.internal.read.bench.tools;

import dev.servelens.internal.read.Json;
import dev.servelens.internal.read.bench.Companion;
import dev.servelens.internal.read.bench.Records;
import dev.servelens.internal.read.bench.Results;
import dev.servelens.internal.read.bench.Shape;
import dev.servelens.internal.read.bench.Tool;
import java.util.List;

/** The summary and the percentiles that {@code evalscope perf} saves, each in its own file. */
final class Evalscope implements Shape {
  private final EvalscopePoint percentiles = new EvalscopePoint();
  private int line;

  @Override
  public boolean recognises(Json record) {
    return isSummary(record) || isPercentile(record);
  }

  private static boolean isSummary(Json record) {
    return record.has("Total requests")
        && (record.has("Time taken for tests (s)", "Succeed requests")
            || record.has("Test Duration (s)", "Success Requests"));
  }

  static boolean isPercentile(Json record) {
    return (record.has("Percentiles") || record.has("Percentile"))
        && record.has("Latency (s)", "Input tokens");
  }

  @Override
  public void read(Json record, Results out) {
    if (isSummary(record)) {
      EvalscopePoint summary = new EvalscopePoint();
      record.fields().forEach(summary::put);
      out.add(summary.fill(out.begin(Tool.EVALSCOPE, record.line())));
    } else {
      line = line > 0 ? line : record.line();
      boolean columns = record.first("Percentiles", "Percentile").isArray();
      (columns ? Records.rowsOfColumns(record) : List.of(record)).forEach(percentiles::putRanks);
    }
  }

  @Override
  public void finish(Results out) {
    if (percentiles.hasResults()) {
      out.add(
          percentiles.fill(out.begin("evalscope-percentiles", Tool.EVALSCOPE, line)),
          Companion.Relation.COMPLETES);
    }
  }
}
