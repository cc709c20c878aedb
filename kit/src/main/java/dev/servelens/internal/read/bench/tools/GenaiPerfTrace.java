package dev.servelens.internal.read.bench.tools;

import dev.servelens.internal.read.Json;
import dev.servelens.internal.read.bench.Companion;
import dev.servelens.internal.read.bench.RequestLog;
import dev.servelens.internal.read.bench.Requests;
import dev.servelens.internal.read.bench.Results;
import dev.servelens.internal.read.bench.RunDraft;
import dev.servelens.internal.read.bench.Shape;
import dev.servelens.internal.read.bench.Tool;
import dev.servelens.internal.vocabulary.Setting;

/** GenAI-Perf's {@code profile_export.json}: nanosecond timestamps, and no token counts. */
public final class GenaiPerfTrace implements Shape {
  private static final double NANOS_IN_A_MILLI = 1e6;

  @Override
  public boolean recognises(Json record) {
    return record
        .get("experiments")
        .item(0)
        .get("requests")
        .item(0)
        .has("timestamp", "response_timestamps");
  }

  @Override
  public void read(Json record, Results out) {
    for (Json experiment : record.get("experiments").items()) {
      RequestLog log = new RequestLog();
      for (Json request : experiment.get("requests").items()) {
        double sent = request.get("timestamp").number() / NANOS_IN_A_MILLI;
        double[] chunks = request.get("response_timestamps").numbers();
        double first = chunks.length > 1 ? chunks[0] / NANOS_IN_A_MILLI : Double.NaN;
        double last = chunks.length > 0 ? chunks[chunks.length - 1] / NANOS_IN_A_MILLI : Double.NaN;
        log.add(
            Requests.timed(
                out.origin(request.line()),
                Double.NaN,
                Double.NaN,
                first - sent,
                last - sent,
                chunks.length == 0));
        log.span(sent / RunDraft.SECONDS, last / RunDraft.SECONDS);
      }
      Json load = experiment.get("experiment");
      RunDraft run =
          out.begin("genai-perf-requests", Tool.GENAI_PERF, experiment.line())
              .positive(
                  load.get("mode").text().equals("concurrency")
                      ? Setting.CONCURRENCY
                      : Setting.REQUEST_RATE,
                  load.get("value"));
      out.add(log.summarise(run), Companion.Relation.COMPLETES);
    }
  }
}
