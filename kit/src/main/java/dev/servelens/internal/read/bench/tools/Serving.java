package dev.servelens.internal.read.bench.tools;

import dev.servelens.internal.read.Json;
import dev.servelens.internal.read.bench.Lengths;
import dev.servelens.internal.read.bench.Results;
import dev.servelens.internal.read.bench.RunDraft;
import dev.servelens.internal.read.bench.Shape;
import dev.servelens.internal.read.bench.Tool;
import dev.servelens.internal.record.BenchRun;
import dev.servelens.internal.vocabulary.Metric;
import dev.servelens.internal.vocabulary.Setting;
import dev.servelens.internal.vocabulary.Stat;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;

/**
 * The result of {@code vllm bench serve}, of {@code vllm bench sweep}, of SGLang's {@code
 * bench_serving}, and of the many copies of that script.
 */
public final class Serving implements Shape {
  private static final FieldMap FIELDS =
      new FieldMap(
          """
          duration_s = duration
          completed_requests = completed
          failed_requests = failed
          input_tokens = total_input_tokens | total_input
          output_tokens = total_output_tokens | total_output
          cached_tokens = total_cached_tokens | cache_report.total_cached_tokens
          cache_hit_rate (%) = cache_report.cache_hit_rate_pct
          requests_per_s = request_throughput
          input_tps = input_throughput
          output_tps = output_throughput
          total_tps = total_token_throughput | total_throughput
          spec_accept_rate (%) = spec_decode_acceptance_rate
          spec_accept_length = spec_decode_acceptance_length | accept_length
          x.goodput_per_s = request_goodput | request_goodput:
          x.peak_output_tps = max_output_tokens_per_s
          x.peak_concurrency = max_concurrent_requests
          x.request_tps_mean = user_throughput
          model = model_id
          concurrency = max_concurrency
          request_rate = request_rate
          began = benchmark_start_time_unix
          ended = benchmark_end_time_unix | date
          """);

  private static final Map<String, Metric> LATENCIES =
      Map.of(
          "ttft", Metric.TTFT_MS,
          "tpot", Metric.TPOT_MS,
          "itl", Metric.ITL_MS,
          "e2el", Metric.E2E_MS,
          "e2e_latency", Metric.E2E_MS);
  private static final String MS = "_ms";

  /** The key that only SGLang writes. */
  public static final String RETOKENIZED = "total_output_tokens_retokenized";

  @Override
  public boolean recognises(Json record) {
    return record.has("completed", "output_throughput")
        && (record.has("model_id")
            || record.has(RETOKENIZED)
            || record.has("backend", "total_input_tokens"))
        // A copy that drops the unit from its keys may have changed it too.
        && !record.has("median_ttft")
        && !record.has("mean_ttft");
  }

  @Override
  public void read(Json record, Results out) {
    RunDraft run = begin(record, out);
    boolean listed = record.has("run_number") && !out.source().path().contains("run=");
    if (listed || out.medium() != Results.Medium.JSON) {
      run.run().kind(BenchRun.Kind.SUMMARY);
    }
    ClientArguments.put(run, record, record.has(RETOKENIZED));
    ServingSettings.put(run, record);
    ServingRequests.put(run, record);
    // Under a ramp the rate is written as unlimited.
    if (record.get("ramp_up_strategy").isPresent()) {
      run.run().settings().remove(Setting.REQUEST_RATE);
    }
    // TensorRT-LLM's copy writes 1 where nothing is drafted.
    Json decoded = record.at("avg_decoded_tokens_per_iter", "mean");
    run.value(Metric.SPEC_ACCEPT_LENGTH, decoded.number() > 1 ? decoded : Json.MISSING);
    Lengths.infer(run);
    out.add(run);
  }

  /** A run with the record's figures, load and times. */
  public static RunDraft begin(Json record, Results out) {
    boolean sglang = record.has(RETOKENIZED);
    String family =
        sglang ? "sglang-serving" : record.has("run_number") ? "vllm-sweep" : "vllm-serve";
    RunDraft run = out.begin(family, sglang ? Tool.SGLANG : Tool.VLLM, record.line());
    FIELDS
        .fill(run, record)
        .value(Metric.other("mean_concurrency"), sglang ? record.get("concurrency") : Json.MISSING);
    record.fields().forEach((key, value) -> latency(run, key.toLowerCase(Locale.ROOT), value));
    // SGLang's own protocol is spoken by no other server; every other backend names a protocol.
    if (sglang && List.of("sglang", "sglang-native").contains(record.get("backend").text())) {
      run.engine(record.get("backend"));
    }
    run.run()
        .label(
            Stream.of("label", "tag", "source_file", "filename")
                .map(key -> record.get(key).text())
                .filter(text -> !text.isEmpty())
                .findFirst()
                .orElse(""));
    return run;
  }

  private static void latency(RunDraft run, String key, Json value) {
    int cut = key.indexOf('_');
    if (!key.endsWith(MS) || cut >= key.length() - MS.length()) {
      return;
    }
    Metric metric = LATENCIES.get(key.substring(cut + 1, key.length() - MS.length()));
    if (metric == null) {
      return;
    }
    // What was not measured, without streaming or with answers of one token, has a deviation of zero.
    Stat.spelt(key.substring(0, cut))
        .filter(stat -> !stat.equals(Stat.STD) || run.run().value(metric, Stat.MEAN) > 0 || value.number() > 0)
        .ifPresent(stat -> run.figure(metric, stat, value, 1));
  }
}
