package dev.servelens.internal.read.bench.tools;

import dev.servelens.internal.read.Json;
import dev.servelens.internal.read.bench.Companion;
import dev.servelens.internal.read.bench.RequestLog;
import dev.servelens.internal.read.bench.Requests;
import dev.servelens.internal.read.bench.RunDraft;
import dev.servelens.internal.read.bench.Tool;
import dev.servelens.internal.record.Origin;

/** inference-perf's record of each request of all its stages, in seconds on the client's clock. */
public final class InferencePerfRequests extends RequestFile {
  public InferencePerfRequests() {
    super(Tool.INFERENCE_PERF, Companion.Relation.POOLS);
  }

  @Override
  public boolean recognises(Json record) {
    return record.has("start_time", "end_time", "error")
        && record.get("info").has("output_token_times");
  }

  @Override
  void add(Json record, Origin origin, RequestLog into) {
    Json info = record.get("info");
    double sent = record.get("start_time").number();
    double done = record.get("end_time").number();
    into.add(
        Requests.timed(
            origin,
            info.get("input_tokens").number(),
            info.get("output_tokens").number(),
            (info.get("output_token_times").item(0).number() - sent) * RunDraft.SECONDS,
            (done - sent) * RunDraft.SECONDS,
            record.get("error").isPresent()));
    into.span(sent, done);
  }
}
