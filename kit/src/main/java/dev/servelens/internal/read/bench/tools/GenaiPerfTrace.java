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
import java.util.BitSet;
import java.util.Iterator;

/**
 * GenAI-Perf's {@code profile_export.json}: nanosecond timestamps, and no token counts. As in its
 * summary, a chunk without text, such as the one that opens a chat's answer, does not count.
 */
final class GenaiPerfTrace implements Shape {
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
    Iterator<TextChunks.Answer> answers = TextChunks.of(out.source()).iterator();
    for (Json experiment : record.get("experiments").items()) {
      RequestLog log = new RequestLog();
      for (Json request : experiment.get("requests").items()) {
        boolean known = request.has("response_outputs") && answers.hasNext();
        add(log, request, known ? answers.next() : new TextChunks.Answer(new BitSet(), false), out);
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

  /** Where no chunk is known to hold text, there is a latency but no first token. */
  private static void add(RequestLog log, Json request, TextChunks.Answer answer, Results out) {
    Json times = request.get("response_timestamps");
    int chunks = times.numbers().length;
    BitSet filled = answer.filled();
    double sent = request.get("timestamp").number() / NANOS_IN_A_MILLI;
    double first =
        chunks > 1 && !filled.isEmpty()
            ? times.item(filled.nextSetBit(0)).number() / NANOS_IN_A_MILLI
            : Double.NaN;
    int end = filled.isEmpty() ? chunks : filled.length();
    double last = times.item(Math.max(0, end - 1)).number() / NANOS_IN_A_MILLI;
    log.add(
        Requests.timed(
            out.origin(request.line()),
            Double.NaN,
            Double.NaN,
            first - sent,
            last - sent,
            chunks == 0 || answer.failed()));
    log.span(sent / RunDraft.SECONDS, last / RunDraft.SECONDS);
  }
}
