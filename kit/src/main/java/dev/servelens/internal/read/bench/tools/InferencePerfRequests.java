package dev.servelens.internal.read.bench.tools;

import dev.servelens.internal.core.Origin;
import dev.servelens.internal.read.bench.run.Companion;
import dev.servelens.internal.read.bench.run.Draft;
import dev.servelens.internal.read.bench.run.RequestLog;
import dev.servelens.internal.read.bench.run.Requests;
import dev.servelens.internal.read.bench.run.Tool;
import dev.servelens.internal.read.json.Json;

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
            (info.get("output_token_times").item(0).number() - sent) * Draft.SECONDS,
            (done - sent) * Draft.SECONDS,
            record.get("error").isPresent()));
    into.span(sent, done);
  }
}
