package dev.servelens.internal.read.bench.tools;

import dev.servelens.internal.read.Json;
import dev.servelens.internal.read.bench.Lengths;
import dev.servelens.internal.read.bench.Results;
import dev.servelens.internal.read.bench.RunDraft;
import dev.servelens.internal.read.bench.Shape;
import dev.servelens.internal.read.bench.Tool;
import dev.servelens.internal.record.Figure;
import dev.servelens.internal.vocabulary.Engines;
import dev.servelens.internal.vocabulary.Metric;
import dev.servelens.internal.vocabulary.Setting;
import dev.servelens.internal.vocabulary.Stat;
import java.util.Map;
import java.util.stream.Stream;

/**
 * The records of SGLang's {@code bench_one_batch} and {@code bench_one_batch_server}, which time
 * the prefill and the decode of one batch apart, and of {@code bench_offline_throughput}.
 */
public final class SglangBatches implements Shape {
  static final String INPUT_RATE = "input throughput (tok/s)";
  static final String OUTPUT_RATE = "output throughput (tok/s)";

  private static final FieldMap SIZES =
      new FieldMap(
          """
          concurrency = batch_size | batch size
          input_len = input_len | input len
          output_len = output_len
          model = model_path
          total_tps = overall_throughput | total_throughput
          """);
  // Every request of the batch gets each token at the same moment.
  private static final FieldMap MODEL_RUNNER =
      new FieldMap(
          """
          input_tps = prefill_throughput
          output_tps = median_decode_throughput | avg_decode_throughput
          ttft_ms_mean (s) = prefill_latency
          itl_ms_p50 (s) = median_decode_latency
          tpot_ms_mean (s) = avg_decode_latency
          e2e_ms_mean (s) = total_latency
          duration_s = total_latency
          """);
  // Its times are those of the last request. Its ITL is the batch over the output rate.
  private static final FieldMap SERVER =
      new FieldMap(
          """
          duration_s = latency | latency (s)
          e2e_ms_max (s) = latency | latency (s)
          ttft_ms_max (s) = last_ttft | ttft
          tpot_ms_mean = ITL (ms)
          spec_accept_length = acc_length | acc length
          cache_hit_rate = cache_hit_rate | cache hit rate
          x.last_gen_tps = last_gen_throughput
          """);
  private static final FieldMap OFFLINE =
      new FieldMap(
          """
          completed_requests = successful_requests
          duration_s = total_latency
          input_tokens = total_input_tokens
          output_tokens = total_output_tokens
          requests_per_s = request_throughput
          input_tps = input_throughput
          output_tps = output_throughput
          total_tps = total_throughput
          x.last_gen_tps = last_gen_throughput
          num_prompts = successful_requests
          """);
  private static final double SAME_WITHIN = 0.01;

  @Override
  public boolean recognises(Json record) {
    return (record.has("batch_size", "prefill_latency", "prefill_throughput", "total_latency")
            && record.first("run_name", "median_decode_latency").isPresent())
        || record.has(
            "run_name", "batch_size", "latency", "output_throughput", "overall_throughput")
        || record.has("batch size", "latency (s)", INPUT_RATE, OUTPUT_RATE)
        || record.has(
            "backend",
            "successful_requests",
            "total_latency",
            "total_output_tokens",
            "total_throughput");
  }

  @Override
  public void read(Json record, Results out) {
    RunDraft run = begin(record, out);
    String name = record.get("run_name").text();
    out.name(out.add(run), name.equals("default") ? "" : name);
  }

  static RunDraft begin(Json record, Results out) {
    RunDraft run;
    if (record.has("successful_requests")) {
      run = OFFLINE.fill(out.begin(Tool.SGLANG_OFFLINE, record.line()), record);
      Lengths.infer(run);
    } else if (!record.has("latency") && !record.has("latency (s)")) {
      run =
          MODEL_RUNNER.fill(
              SIZES.fill(out.begin(Tool.SGLANG_BATCH, record.line()), record), record);
    } else {
      run =
          SERVER.fill(
              SIZES.fill(out.begin(Tool.SGLANG_BATCH_SERVER, record.line()), record), record);
      rates(run, record);
    }
    return record.get("backend").text().equals(Engines.VLLM)
        ? run
        : run.fixed(Setting.ENGINE, Engines.SGLANG);
  }

  /** Only the first versions printed "token/s". */
  static boolean isEarly(Json record) {
    return record.get("unit").text().equals("token");
  }

  /** Until May 2025, and for a time in March 2026, the rates were over the whole latency. */
  private static void rates(RunDraft run, Json record) {
    Json input = record.first("input_throughput", INPUT_RATE);
    Json output = record.first("output_throughput", OUTPUT_RATE);
    double prompts =
        record.first("batch_size", "batch size").number()
            * record.first("input_len", "input len").number();
    double share = prompts / input.number() / run.value(Metric.DURATION_S);
    boolean whole =
        input.isPresent()
            ? Math.abs(share - 1) < SAME_WITHIN
                && Math.abs(
                        run.run().value(Metric.TTFT_MS, Stat.MAX)
                                / RunDraft.SECONDS
                                / run.value(Metric.DURATION_S)
                            - 1)
                    > 2 * SAME_WITHIN
            : (record.has("overall_throughput") || isEarly(record))
                && !record.has("last_gen_throughput");
    String definition = whole ? Figure.WHOLE_RUN : Figure.PHASE_ONLY;
    Stream.of(Map.entry(Metric.INPUT_TPS, input), Map.entry(Metric.OUTPUT_TPS, output))
        // A batch that asks for no answer has no output rate.
        .filter(rate -> rate.getValue().number() != 0 || !(run.value(Metric.TOTAL_TPS) > 0))
        // With one token to an answer there is no decode, and its rate is the clock's noise.
        .filter(
            rate ->
                rate.getKey().equals(Metric.INPUT_TPS)
                    || whole
                    || record.get("output_len").number() != 1)
        .flatMap(
            rate ->
                RunDraft.written(
                    rate.getKey(), Stat.VALUE, rate.getValue(), 1, run.origin(rate.getValue()))
                    .stream())
        .forEach(figure -> run.run().figure(figure.definedAs(definition)));
  }
}
