package dev.servelens.internal.read.bench.tools;

import dev.servelens.internal.read.Json;
import dev.servelens.internal.read.bench.Companion;
import dev.servelens.internal.read.bench.RequestLog;
import dev.servelens.internal.read.bench.Requests;
import dev.servelens.internal.read.bench.RunDraft;
import dev.servelens.internal.read.bench.Tool;
import dev.servelens.internal.record.Origin;

/** LLMPerf's individual responses. */
public final class LlmPerfRequests extends RequestFile {
  public LlmPerfRequests() {
    super(Tool.LLMPERF, Companion.Relation.COMPLETES);
  }

  @Override
  public boolean recognises(Json record) {
    return record.has("error_code", "ttft_s", "end_to_end_latency_s");
  }

  @Override
  void add(Json record, Origin origin, RequestLog into) {
    into.add(
        Requests.timed(
            origin,
            record.get("number_input_tokens").number(),
            record.get("number_output_tokens").number(),
            record.get("ttft_s").number() * RunDraft.SECONDS,
            record.get("end_to_end_latency_s").number() * RunDraft.SECONDS,
            record.get("error_code").isPresent()));
  }
}
