package dev.servelens.internal.read.log;

import static dev.servelens.internal.vocabulary.Engines.VLLM;

import dev.servelens.internal.record.Samples;
import dev.servelens.internal.vocabulary.Metric;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** vLLM's periodic lines. Fields are found by name, since versions add and reorder them. */
final class VllmTraffic {
  static final int OUTPUT = 0;
  static final int INPUT = 1;
  static final int RUNNING = 2;
  static final int WAITING = 3;
  static final int USAGE = 4;
  private static final int HIT_RATE = 5;
  static final int ENGINE = 6;
  private static final int PREEMPTED = 7;

  private VllmTraffic() {}

  static List<Rule> rules() {
    return List.of(
        Rule.of(VLLM, "statistics", "Avg prompt throughput: ")
            .parsing(VllmTraffic::statistics)
            .sample(
                "INFO 03-09 11:20:05 [loggers.py:12] Engine 001: Avg prompt throughput: 812.4 tokens/s, Avg generation throughput: 355.1 tokens/s, Running: 9 reqs, Waiting: 2 reqs, GPU KV cache usage: 12.3%, Prefix cache hit rate: 40.7%")
            .then(VllmTraffic::sample),
        Rule.of(VLLM, "prefix-hits", "Prefix cache hit rate: GPU: ")
            .as(Rule.Role.ANYTIME)
            .sample(
                "INFO 03-09 11:20:05 metrics.py:36] Prefix cache hit rate: GPU: 61.25%, CPU: 0.00%")
            .then(
                (hit, start) ->
                    amend(
                        start,
                        Samples.Field.CACHE_HIT_RATE,
                        new Fields(hit.text()).share("rate: GPU: "))),
        Rule.of(VLLM, "speculation", "SpecDecoding metrics: ")
            .parsing(line -> line.contains("Avg thr (") ? null : speculation(line))
            .sample(
                "INFO 03-09 11:20:05 [metrics.py:10] SpecDecoding metrics: Mean acceptance length: 2.50, Accepted: 300 tokens, Drafted: 600 tokens, Per-position acceptance rate: 0.700, 0.500, 0.300, Avg Draft acceptance rate: 50.0%")
            .then((hit, start) -> speculated(hit.values(), hit, start)),
        Rule.of(VLLM, "speculation-v0", "Speculative metrics: ")
            .as(Rule.Role.ANYTIME)
            .sample(
                "INFO 03-09 11:20:05 metrics.py:37] Speculative metrics: Draft acceptance rate: 0.640, System efficiency: 0.520, Number of speculative tokens: 4")
            .then(
                (hit, start) -> {
                  double rate = new Fields(hit.text()).whole("acceptance rate: ");
                  amend(start, Samples.Field.SPEC_ACCEPT_RATE, rate);
                  if (rate >= 0) {
                    start.readings.put(hit.figure(Metric.SPEC_ACCEPT_RATE, rate));
                  }
                }),
        Rule.of(VLLM, "workers-silent", "No available shared memory broadcast block")
            .matching("This typically happens")
            .as(Rule.Role.ANYTIME)
            .sample(
                "INFO 03-09 11:22:05 [shm_broadcast.py:9] No available shared memory broadcast block found in 60 seconds. This typically happens when")
            .then((hit, start) -> start.stall.waited(hit)),
        Rule.of(
                VLLM,
                "preemption",
                "is preempted by PreemptionMode",
                "is preempted in PreemptionMode")
            .as(Rule.Role.ANYTIME)
            .sample(
                "WARNING 03-09 11:20:07 scheduler.py:14] Sequence group cmpl-7 is preempted by PreemptionMode.RECOMPUTE mode. total_num_cumulative_preemption=151")
            .then(
                (hit, start) -> {
                  double total = new Fields(hit.text()).number("cumulative_preemption=");
                  start.traffic.preemptedInAll(total > 0 ? total : 1, hit);
                  start.preempting();
                }));
  }

  private static double @Nullable [] statistics(String line) {
    double[] values = fields(line);
    boolean borrowed = Double.isNaN(values[ENGINE]) && line.contains(LmdeployRules.UNFINISHED);
    return borrowed || Double.isNaN(values[OUTPUT]) ? null : values;
  }

  /** What a statistics line says under vLLM's labels, which LMDeploy's share. */
  static double[] fields(String line) {
    Fields fields = new Fields(line);
    double[] values = new double[PREEMPTED + 1];
    values[ENGINE] = fields.whole("Engine ");
    values[INPUT] = fields.whole("prompt throughput: ");
    values[OUTPUT] = fields.whole("generation throughput: ");
    values[RUNNING] = fields.whole("Running: ");
    double waiting = fields.whole("Waiting: ");
    values[WAITING] = Double.isNaN(waiting) ? fields.whole("Pending: ") : waiting;
    values[USAGE] = fields.share("KV cache usage: ");
    values[HIT_RATE] = fields.share("Prefix cache hit rate: ");
    values[PREEMPTED] = fields.whole("Preemptions: ");
    return values;
  }

  static void sample(Hit hit, StartDraft start) {
    double[] values = hit.values();
    start
        .sample(hit, values[OUTPUT])
        .set(Samples.Field.INPUT_TPS, values[INPUT])
        .set(Samples.Field.RUNNING, values[RUNNING])
        .set(Samples.Field.WAITING, values[WAITING])
        .set(Samples.Field.KV_USAGE, values[USAGE])
        .set(Samples.Field.CACHE_HIT_RATE, values[HIT_RATE])
        .set(Samples.Field.ENGINE, values[ENGINE]);
    start.traffic.preempted(values[PREEMPTED], hit);
    double tokens = values[INPUT] + values[OUTPUT];
    // A server that is shutting down repeats its last counts.
    if (tokens > 0 || !start.diagnosis.isStopped()) {
      double requests = values[RUNNING] + values[WAITING];
      start.stall.sample(hit, values[ENGINE], tokens, requests, values[USAGE]);
    }
  }

  private static double @Nullable [] speculation(String line) {
    double accepted = new Fields(line).whole("Accepted: ");
    double drafted = new Fields(line).whole("Drafted: ");
    return Double.isNaN(accepted + drafted)
        ? null
        : new double[] {accepted, drafted, new Fields(line).whole("acceptance length: ")};
  }

  /** LMDeploy ends its statistics line with these. */
  static void speculatedOnLine(Hit hit, StartDraft start) {
    double[] counts = speculation(hit.text());
    if (counts != null) {
      speculated(counts, hit, start);
    }
  }

  private static void speculated(double[] counts, Hit hit, StartDraft start) {
    double accepted = counts[0];
    double drafted = counts[1];
    start.traffic.acceptance.add(accepted, drafted, hit);
    amend(start, Samples.Field.SPEC_ACCEPT_RATE, drafted > 0 ? accepted / drafted : Double.NaN);
    amend(start, Samples.Field.SPEC_ACCEPT_LENGTH, counts[2]);
  }

  /** These lines follow the statistics line whose interval they describe. */
  private static void amend(StartDraft start, Samples.Field field, double value) {
    Samples.Builder samples = start.traffic.samples;
    if (samples.size() > 0) {
      samples.set(field, value);
    }
  }
}
