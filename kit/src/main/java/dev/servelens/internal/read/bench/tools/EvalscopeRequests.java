package dev.servelens.internal.read.bench.tools;

import dev.servelens.internal.core.Origin;
import dev.servelens.internal.read.bench.run.Companion;
import dev.servelens.internal.read.bench.run.Draft;
import dev.servelens.internal.read.bench.run.RequestLog;
import dev.servelens.internal.read.bench.run.Requests;
import dev.servelens.internal.read.bench.run.Tool;
import dev.servelens.internal.read.json.Json;

/** The table of requests in evalscope's {@code benchmark_data.db}, in seconds. */
public final class EvalscopeRequests extends RequestFile {
  public EvalscopeRequests() {
    super(Tool.EVALSCOPE, Companion.Relation.COMPLETES);
  }

  @Override
  public boolean recognises(Json record) {
    return record.has("success", "latency", "first_chunk_latency", "completion_tokens");
  }

  @Override
  void add(Json record, Origin origin, RequestLog into) {
    into.add(
        Requests.timed(
            origin,
            record.get("prompt_tokens").number(),
            record.get("completion_tokens").number(),
            record.get("first_chunk_latency").number() * Draft.SECONDS,
            record.get("latency").number() * Draft.SECONDS,
            !record.get("success").isTrue()));
    into.span(record.get("start_time").number(), record.get("completed_time").number());
  }
}
