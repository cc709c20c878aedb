package dev.servelens.internal.read.bench.tools;

import dev.servelens.internal.read.Json;
import dev.servelens.internal.read.bench.Companion;
import dev.servelens.internal.read.bench.Lengths;
import dev.servelens.internal.read.bench.Results;
import dev.servelens.internal.read.bench.RunDraft;
import dev.servelens.internal.read.bench.Shape;
import dev.servelens.internal.read.bench.Tool;
import dev.servelens.internal.record.BenchRun;
import dev.servelens.internal.record.Doubt;
import dev.servelens.internal.record.Quantity;
import dev.servelens.internal.vocabulary.Message;
import dev.servelens.internal.vocabulary.Metric;
import dev.servelens.internal.vocabulary.Setting;
import dev.servelens.internal.vocabulary.Stat;
import dev.servelens.internal.vocabulary.Unit;
import java.util.List;
import java.util.Optional;

/** One stage of inference-perf, or its summary of all stages. Latencies are seconds. */
public final class InferencePerf implements Shape {
  private static final FieldMap FIELDS =
      new FieldMap(
          """
          completed_requests = successes.count
          failed_requests = failures.count
          duration_s = benchmark_time_seconds
          input_tokens = successes.prompt_tokens.total
          output_tokens = successes.output_tokens.total
          input_tps = successes.throughput.input_tokens_per_sec
          output_tps = successes.throughput.output_tokens_per_sec
          total_tps = successes.throughput.total_tokens_per_sec
          requests_per_s = successes.throughput.requests_per_sec
          ttft_ms_* (s) = successes.latency.time_to_first_token
          itl_ms_* (s) = successes.latency.inter_token_latency
          e2e_ms_* (s) = successes.latency.request_latency | successes.request_latency
          x.e2e_per_token_ms_mean (s) = successes.latency.normalized_time_per_output_token.mean
          num_prompts = load_summary.count
          concurrency = load_summary.concurrency
          """);

  private static final double TPOT_TOLERANCE = 0.3;

  @Override
  public boolean recognises(Json record) {
    return record.has("load_summary", "successes", "failures");
  }

  @Override
  public void read(Json record, Results out) {
    Json load = record.get("load_summary");
    if (load.fields().isEmpty()) {
      out.format("inference-perf-prometheus");
      out.sink().note(Message.of("bench.server_side"));
      return;
    }
    Json served = record.get("successes");
    RunDraft run = FIELDS.fill(out.begin(Tool.INFERENCE_PERF, record.line()), record);
    // A closed-loop stage fills in the rate with its number of requests.
    if (!load.get("concurrency").isNumber()) {
      run.positive(Setting.REQUEST_RATE, load.get("requested_rate"));
    }
    // It writes 0 where the server does not say what was cached.
    Json cached = served.at("prompt_tokens", "cached");
    if (cached.number() > 0) {
      run.value(Metric.CACHED_TOKENS, cached)
          .derived(
              Metric.CACHE_HIT_RATE, Stat.VALUE, cached.number() / run.value(Metric.INPUT_TOKENS));
    }
    Json answers = served.get("output_len");
    Lengths.infer(
        run,
        served.at("prompt_len", "mean").or(served.at("prompt_tokens", "mean")).number(),
        answers.get("mean").number());
    Optional<Doubt> doubt =
        timePerToken(run, served.at("latency", "time_per_output_token"), answers);
    // An adapter's report holds some of the requests of the stages.
    String name = out.source().fileName();
    boolean stage =
        !name.contains("adapter_")
            && (load.first("requested_rate", "concurrency", "send_duration").isPresent()
                || name.contains("stage"));
    BenchRun added = stage ? out.add(run) : out.add(run, Companion.Relation.POOLS);
    doubt.ifPresent(finding -> out.sink().add(finding.about(List.of(added))));
  }

  /** Older versions divide by chunks rather than tokens; such a figure is not TPOT. */
  static Optional<Doubt> timePerToken(RunDraft run, Json stated, Json answers) {
    double mean = stated.get("mean").number() * RunDraft.SECONDS;
    double implied =
        (run.run().value(Metric.E2E_MS, Stat.MEAN) - run.run().value(Metric.TTFT_MS, Stat.MEAN))
            / (answers.get("mean").number() - 1);
    boolean byChunks =
        Math.abs(mean / implied - 1) > TPOT_TOLERANCE
            && Math.abs(mean / run.run().value(Metric.ITL_MS, Stat.MEAN) - 1) < TPOT_TOLERANCE / 2;
    run.statistics(
        byChunks ? Metric.other("time_per_chunk_ms") : Metric.TPOT_MS, stated, RunDraft.SECONDS);
    if (!byChunks) {
      return Optional.empty();
    }
    return Optional.of(
        Doubt.of(
                "tpot_by_chunks",
                Doubt.Severity.WARNING,
                Message.of("bench.tpot_by_chunks")
                    .with("stated", Quantity.of(mean, Unit.MS))
                    .with("implied", Quantity.of(implied, Unit.MS)))
            .advising(Message.of("bench.tpot_by_chunks.advice")));
  }
}
