package dev.servelens.internal.read.bench.tools;

import dev.servelens.internal.read.Json;
import dev.servelens.internal.read.bench.Requests;
import dev.servelens.internal.read.bench.RunDraft;
import dev.servelens.internal.record.Origin;
import dev.servelens.internal.vocabulary.Metric;
import dev.servelens.internal.vocabulary.Stat;
import java.util.Arrays;
import java.util.List;

/** The per-request arrays of a serving result, whose times are seconds. */
final class ServingRequests {
  private ServingRequests() {}

  static void put(RunDraft run, Json record) {
    Json firstTokens = record.get("ttfts");
    double[] ttfts = firstTokens.numbers();
    double[] inputs = record.get("input_lens").numbers();
    double[] outputs = record.get("output_lens").numbers();
    List<Json> gaps = record.get("itls").items();
    List<Json> errors = record.get("errors").items();
    Origin origin = run.origin(firstTokens);
    int failures = 0;
    for (int i = 0; i < ttfts.length; i++) {
      boolean failed =
          (i < errors.size() && !errors.get(i).text().isEmpty()) || at(outputs, i) == 0;
      failures += failed ? 1 : 0;
      double ttft = failed || ttfts[i] <= 0 ? Double.NaN : ttfts[i] * RunDraft.SECONDS;
      double decode =
          i < gaps.size()
              ? Arrays.stream(gaps.get(i).numbers()).sum() * RunDraft.SECONDS
              : Double.NaN;
      run.run()
          .request(
              Requests.timed(origin, at(inputs, i), at(outputs, i), ttft, ttft + decode, failed));
    }
    if (ttfts.length > 0 && !errors.isEmpty()) {
      run.derived(Metric.FAILED_REQUESTS, Stat.VALUE, failures);
    }
  }

  private static double at(double[] values, int index) {
    return index < values.length ? values[index] : Double.NaN;
  }
}
