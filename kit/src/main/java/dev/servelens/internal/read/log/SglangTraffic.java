package dev.servelens.internal.read.log;

import static dev.servelens.internal.vocabulary.Engines.SGLANG;

import dev.servelens.internal.record.Samples;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** SGLang's line for every prefill batch and for every so many decode steps. */
final class SglangTraffic {
  private static final int RATE = 0;
  private static final int RUNNING = 1;
  private static final int WAITING = 2;
  private static final int USAGE = 3;
  private static final int ENGINE = 4;
  private static final int ACCEPT_LENGTH = 5;
  private static final int COMPUTED = 5;
  private static final int CACHED = 6;

  private SglangTraffic() {}

  static List<Rule> rules() {
    return List.of(
        Rule.of(SGLANG, "decode", "gen throughput (token/s): ")
            .parsing(SglangTraffic::decode)
            .sample(
                "[2026-03-09 11:20:05 DP1 TP1] Decode batch, #running-req: 12, #token: 9100, token usage: 0.02, accept len: 2.80, cuda graph: True, gen throughput (token/s): 941.55, #queue-req: 3")
            .then(SglangTraffic::decoded),
        Rule.of(SGLANG, "prefill", "#new-token: ")
            .parsing(SglangTraffic::prefill)
            .sample(
                "[2026-03-09 11:20:04] Prefill batch, #new-seq: 2, #new-token: 750, #cached-token: 250, token usage: 0.01, #running-req: 10, #queue-req: 0")
            .then(SglangTraffic::prefilled),
        Rule.of(SGLANG, "retraction", "#retracted_reqs: ")
            .as(Rule.Role.ANYTIME)
            .sample(
                "[2026-03-09 11:20:09] KV cache pool is full. Retract requests. #retracted_reqs: 4, #new_token_ratio: 0.3000 -> 0.6000")
            .then(SglangTraffic::retracted),
        Rule.of(SGLANG, "unanswered", "get a response from detokenizer")
            .as(Rule.Role.ANYTIME)
            .sample(
                "[2026-03-09 11:21:09] Health check failed. Server couldn't get a response from detokenizer for last 20 seconds.")
            .then((hit, start) -> start.stall.unanswered(hit)));
  }

  /** Every rank of an engine tells of the same retraction. */
  private static void retracted(Hit hit, StartDraft start) {
    Fields fields = new Fields(hit.text());
    start.preempting();
    if (start.sglang.speaksForEngine(fields.whole(" DP"), fields.whole(" TP"))) {
      start.traffic.preempted(fields.number("#retracted_reqs: "), hit);
    }
  }

  private static double @Nullable [] decode(String line) {
    Fields fields = new Fields(line);
    double[] values = new double[ACCEPT_LENGTH + 1];
    values[ENGINE] = fields.whole(" DP");
    values[RUNNING] = fields.whole("#running-req: ");
    values[USAGE] = fields.whole("token usage: ");
    values[ACCEPT_LENGTH] = fields.whole("accept len: ");
    values[RATE] = fields.whole("gen throughput (token/s): ");
    values[WAITING] = fields.number("#queue-req: ");
    return Double.isNaN(values[RATE]) ? null : values;
  }

  private static double @Nullable [] prefill(String line) {
    Fields fields = new Fields(line);
    double[] values = new double[CACHED + 1];
    values[ENGINE] = fields.whole(" DP");
    values[COMPUTED] = fields.whole("#new-token: ");
    values[CACHED] = fields.whole("#cached-token: ");
    values[USAGE] = fields.whole("token usage: ");
    values[RUNNING] = fields.whole("#running-req: ");
    values[WAITING] = fields.number("#queue-req: ");
    values[RATE] = fields.number("input throughput (token/s): ");
    return Double.isNaN(values[COMPUTED]) ? null : values;
  }

  private static void decoded(Hit hit, StartDraft start) {
    start.stall.worked();
    double length = hit.values()[ACCEPT_LENGTH];
    Samples.Builder row = queues(start.sample(hit, hit.values()[RATE]), hit.values());
    if (length >= 1) {
      row.set(Samples.Field.SPEC_ACCEPT_LENGTH, length)
          .set(Samples.Field.SPEC_ACCEPT_RATE, start.sglang.acceptRate(length));
    }
  }

  private static void prefilled(Hit hit, StartDraft start) {
    start.stall.worked();
    double cached = hit.values()[CACHED];
    double tokens = cached + hit.values()[COMPUTED];
    queues(start.sample(hit, Double.NaN), hit.values())
        .set(Samples.Field.INPUT_TPS, hit.values()[RATE])
        .set(Samples.Field.CACHE_HIT_RATE, cached / tokens);
    start.traffic.cacheHits.add(cached, tokens, hit);
  }

  private static Samples.Builder queues(Samples.Builder row, double[] values) {
    return row.set(Samples.Field.RUNNING, values[RUNNING])
        .set(Samples.Field.WAITING, values[WAITING])
        .set(Samples.Field.KV_USAGE, values[USAGE])
        .set(Samples.Field.ENGINE, values[ENGINE]);
  }
}
