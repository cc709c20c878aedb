package dev.servelens.internal.read.bench.tools;

import dev.servelens.internal.read.Json;
import dev.servelens.internal.read.bench.Companion;
import dev.servelens.internal.read.bench.RequestLog;
import dev.servelens.internal.read.bench.Requests;
import dev.servelens.internal.read.bench.Tool;
import dev.servelens.internal.record.Origin;
import dev.servelens.internal.vocabulary.Metric;
import dev.servelens.internal.vocabulary.WrittenUnit;

/** AIPerf's {@code profile_export.jsonl}. */
public final class AiperfRequests extends RequestFile {
  private static final double NANOSECOND = 1e-9;

  public AiperfRequests() {
    super(Tool.AIPERF, Companion.Relation.COMPLETES);
  }

  @Override
  public boolean recognises(Json record) {
    Json about = record.get("metadata");
    return record.has("metrics") && (about.has("request_start_ns") || about.has("timestamp_ns"));
  }

  @Override
  void add(Json record, Origin origin, RequestLog into) {
    Json about = record.get("metadata");
    if (about.get("benchmark_phase").text().equals("warmup")) {
      return;
    }
    Json metrics = record.get("metrics");
    boolean failed = record.get("error").isPresent() || about.get("was_cancelled").isTrue();
    into.add(
        Requests.timed(
            origin,
            metrics.at("input_sequence_length", "value").number(),
            metrics.at("output_sequence_length", "value").number(),
            millis(metrics.first("time_to_first_token", "ttft")),
            millis(metrics.get("request_latency")),
            failed));
    if (!failed) {
      Json gaps = metrics.get("inter_chunk_latency");
      into.addGaps(
          gaps.get("value").numbers(), WrittenUnit.factor(Metric.E2E_MS, gaps.get("unit").text()));
      into.span(
          about.get("request_start_ns").number() * NANOSECOND,
          about.get("request_end_ns").number() * NANOSECOND);
    }
  }

  private static double millis(Json metric) {
    return metric.get("value").number()
        * WrittenUnit.factor(Metric.E2E_MS, metric.get("unit").text());
  }
}
