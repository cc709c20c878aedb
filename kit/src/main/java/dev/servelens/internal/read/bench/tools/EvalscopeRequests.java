package dev.servelens.internal.read.bench.tools;

import dev.servelens.internal.read.Json;
import dev.servelens.internal.read.bench.Companion;
import dev.servelens.internal.read.bench.RequestLog;
import dev.servelens.internal.read.bench.Requests;
import dev.servelens.internal.read.bench.RunDraft;
import dev.servelens.internal.read.bench.Tool;
import dev.servelens.internal.record.Origin;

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
            record.get("first_chunk_latency").number() * RunDraft.SECONDS,
            record.get("latency").number() * RunDraft.SECONDS,
            !record.get("success").isTrue()));
    into.span(record.get("start_time").number(), record.get("completed_time").number());
  }
}
