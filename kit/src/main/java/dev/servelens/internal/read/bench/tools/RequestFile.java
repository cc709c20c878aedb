package dev.servelens.internal.read.bench.tools;

import dev.servelens.internal.read.Json;
import dev.servelens.internal.read.bench.Companion;
import dev.servelens.internal.read.bench.RequestLog;
import dev.servelens.internal.read.bench.Requests;
import dev.servelens.internal.read.bench.Results;
import dev.servelens.internal.read.bench.RunDraft;
import dev.servelens.internal.read.bench.Shape;
import dev.servelens.internal.read.bench.Tool;
import dev.servelens.internal.record.Origin;
import dev.servelens.internal.vocabulary.Metric;
import dev.servelens.internal.vocabulary.WrittenUnit;
import java.util.EnumMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A tool's file with one record for each request, which makes one run with derived figures. */
public final class RequestFile implements Shape {
  private static final double NANOSECOND = 1e-9;

  private final Map<Tool, RequestLog> logs = new EnumMap<>(Tool.class);

  @Override
  public boolean recognises(Json record) {
    return toolOf(record) != null;
  }

  @Override
  public void read(Json record, Results out) {
    Tool tool = Objects.requireNonNull(toolOf(record));
    RequestLog log = logs.computeIfAbsent(tool, first -> new RequestLog());
    Origin origin = out.origin(record.line());
    switch (tool) {
      case AIPERF -> aiperf(record, origin, log);
      case EVALSCOPE -> evalscope(record, origin, log);
      case LLMPERF -> llmPerf(record, origin, log);
      default -> inferencePerf(record, origin, log);
    }
  }

  @Override
  public void finish(Results out) {
    logs.values().removeIf(RequestLog::isEmpty);
    for (Map.Entry<Tool, RequestLog> each : logs.entrySet()) {
      Tool tool = each.getKey();
      RunDraft run = out.begin(tool.id() + "-requests", tool, each.getValue().line());
      // inference-perf's file holds all its stages; any other completes the one summary beside it.
      out.add(
          each.getValue().summarise(run),
          tool == Tool.INFERENCE_PERF ? Companion.Relation.POOLS : Companion.Relation.COMPLETES);
    }
  }

  private static @Nullable Tool toolOf(Json record) {
    Json about = record.get("metadata");
    if (record.has("metrics") && (about.has("request_start_ns") || about.has("timestamp_ns"))) {
      return Tool.AIPERF;
    }
    if (record.has("error_code", "ttft_s", "end_to_end_latency_s")) {
      return Tool.LLMPERF;
    }
    if (record.has("success", "latency", "first_chunk_latency", "completion_tokens")) {
      return Tool.EVALSCOPE;
    }
    boolean timed = record.has("start_time", "end_time", "error");
    return timed
            && (record.get("info").has("output_token_times")
                || record.get("info").has("request_metrics")
                || record.get("info").has("response_info"))
        ? Tool.INFERENCE_PERF
        : null;
  }

  /** Every metric of {@code profile_export.jsonl} names its unit. */
  private static void aiperf(Json record, Origin origin, RequestLog log) {
    Json about = record.get("metadata");
    if (about.get("benchmark_phase").text().equals("warmup")) {
      return;
    }
    Json metrics = record.get("metrics");
    double input = metrics.at("input_sequence_length", "value").number();
    double output = metrics.at("output_sequence_length", "value").number();
    double ttft = millis(metrics.first("time_to_first_token", "ttft"));
    double e2e = millis(metrics.get("request_latency"));
    boolean failed = record.get("error").isPresent() || about.get("was_cancelled").isTrue();
    log.add(Requests.timed(origin, input, output, ttft, e2e, failed));
    if (!failed) {
      Json gaps = metrics.get("inter_chunk_latency");
      log.addGaps(gaps.get("value").numbers(), factor(gaps));
      log.span(
          about.get("request_start_ns").number() * NANOSECOND,
          about.get("request_end_ns").number() * NANOSECOND);
    }
  }

  /** The table of requests in {@code benchmark_data.db}. */
  private static void evalscope(Json record, Origin origin, RequestLog log) {
    double input = record.get("prompt_tokens").number();
    double output = record.get("completion_tokens").number();
    double ttft = record.get("first_chunk_latency").number() * RunDraft.SECONDS;
    double e2e = record.get("latency").number() * RunDraft.SECONDS;
    // Without streaming the first chunk is the whole answer.
    log.add(
        Requests.timed(
            origin,
            input,
            output,
            ttft == e2e ? Double.NaN : ttft,
            e2e,
            !record.get("success").isTrue()));
    log.span(record.get("start_time").number(), record.get("completed_time").number());
  }

  private static void llmPerf(Json record, Origin origin, RequestLog log) {
    double input = record.get("number_input_tokens").number();
    double output = record.get("number_output_tokens").number();
    double ttft = record.get("ttft_s").number() * RunDraft.SECONDS;
    double e2e = record.get("end_to_end_latency_s").number() * RunDraft.SECONDS;
    log.add(Requests.timed(origin, input, output, ttft, e2e, record.get("error_code").isPresent()));
  }

  /** Its times are seconds on the client's clock. */
  private static void inferencePerf(Json record, Origin origin, RequestLog log) {
    Json info = record.get("info");
    Json answer = info.first("response_metrics", "response_info").or(info);
    double input =
        info.get("input_tokens").or(info.at("request_metrics", "text", "input_tokens")).number();
    double output = answer.get("output_tokens").number();
    double sent = record.get("start_time").number();
    double done = record.get("end_time").number();
    double ttft = (answer.get("output_token_times").item(0).number() - sent) * RunDraft.SECONDS;
    double e2e = (done - sent) * RunDraft.SECONDS;
    log.add(Requests.timed(origin, input, output, ttft, e2e, record.get("error").isPresent()));
    log.span(sent, done);
  }

  private static double millis(Json metric) {
    return metric.get("value").number() * factor(metric);
  }

  private static double factor(Json metric) {
    return WrittenUnit.factor(Metric.E2E_MS, metric.get("unit").text());
  }
}
