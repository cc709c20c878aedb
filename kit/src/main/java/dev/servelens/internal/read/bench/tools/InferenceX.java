package dev.servelens.internal.read.bench.tools;

import dev.servelens.internal.read.Json;
import dev.servelens.internal.read.bench.Results;
import dev.servelens.internal.read.bench.RunDraft;
import dev.servelens.internal.read.bench.Shape;
import dev.servelens.internal.read.bench.Tool;
import dev.servelens.internal.vocabulary.Metric;
import dev.servelens.internal.vocabulary.Setting;
import dev.servelens.internal.vocabulary.Stat;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/** A result of InferenceX, formerly InferenceMAX: rates are per GPU and latencies are seconds. */
public final class InferenceX implements Shape {
  private static final FieldMap FIELDS =
      new FieldMap(
          """
          hardware = hw | hardware
          model = model
          quantization = precision
          concurrency = conc
          input_len = isl
          output_len = osl
          completed_requests = num_requests_successful
          gpu_power_w_mean = metrics.avg_power_w | avg_power_w
          x.joules_per_output_token = metrics.joules_per_output_token | joules_per_output_token
          total_tps = request_metrics.throughput.total.tokens_per_second
          output_tps = request_metrics.throughput.output.tokens_per_second
          input_tps = request_metrics.throughput.input.tokens_per_second
          x.total_tps_per_gpu = request_metrics.throughput.per_gpu.total_tput_tps
          """);

  private static final Map<String, Metric> LATENCIES =
      Map.of(
          "ttft",
          Metric.TTFT_MS,
          "tpot",
          Metric.TPOT_MS,
          "itl",
          Metric.ITL_MS,
          "e2el",
          Metric.E2E_MS);
  private static final List<String> FLAGS =
      List.of(
          "tp",
          "pp",
          "ep",
          "dp_attention",
          "spec_decoding",
          "disagg",
          "image",
          "pcp_size",
          "dcp_size",
          "kv_p2p_transfer",
          "prefill_hw",
          "prefill_tp",
          "prefill_pp",
          "prefill_ep",
          "prefill_dcp_size",
          "prefill_pcp_size",
          "prefill_dp_attention",
          "prefill_num_workers",
          "decode_hw",
          "decode_tp",
          "decode_pp",
          "decode_ep",
          "decode_dcp_size",
          "decode_pcp_size",
          "decode_dp_attention",
          "decode_num_workers",
          "num_prefill_gpu",
          "num_decode_gpu");

  @Override
  public boolean recognises(Json record) {
    return record.has("conc")
        && (record.has("hw") || record.has("hardware"))
        && (record.get("metrics").or(record).has("tput_per_gpu") || record.has("request_metrics"));
  }

  @Override
  public void read(Json record, Results out) {
    Json metrics = record.get("metrics").or(record);
    RunDraft run = FIELDS.fill(out.begin(Tool.INFERENCEX, record.line()), record);
    run.named(Setting.ENGINE, record.get("framework"));
    FLAGS.forEach(flag -> run.flag(null, flag, record.get(flag)));
    for (Map.Entry<String, Json> named :
        record.at("request_metrics", "latency").fields().entrySet()) {
      named.getValue().fields().forEach((stat, value) -> latency(run, named.getKey(), stat, value));
    }
    rates(run, record, metrics);
    metrics
        .fields()
        .forEach(
            (key, value) -> {
              int cut = key.indexOf('_');
              if (cut > 0) {
                latency(
                    run,
                    key.substring(cut + 1).toLowerCase(Locale.ROOT),
                    key.substring(0, cut),
                    value);
              }
            });
    out.add(run);
  }

  private static void rates(RunDraft run, Json record, Json metrics) {
    boolean split =
        record.get("is_multinode").isTrue()
            || (!record.get("tp").isNumber() && record.has("num_decode_gpu"));
    double prefill = record.get("num_prefill_gpu").number();
    double decode = record.get("num_decode_gpu").number();
    double all =
        split
            ? prefill + decode
            : record.get("tp").number() * orOne(record.get("pp")) * orOne(record.get("pcp_size"));
    if (all > 0) {
      run.fixed(Setting.GPUS, all)
          .scaled(Metric.TOTAL_TPS, Stat.VALUE, metrics.get("tput_per_gpu"), all)
          .scaled(
              Metric.OUTPUT_TPS,
              Stat.VALUE,
              metrics.get("output_tput_per_gpu"),
              split && decode > 0 ? decode : all)
          .scaled(
              Metric.INPUT_TPS,
              Stat.VALUE,
              metrics.get("input_tput_per_gpu"),
              split && prefill > 0 ? prefill : all);
    } else {
      run.value(Metric.other("total_tps_per_gpu"), metrics.get("tput_per_gpu"));
    }
  }

  private static void latency(RunDraft run, String name, String statName, Json value) {
    Metric metric = LATENCIES.get(name);
    Optional<Stat> stat = Stat.spelt(statName);
    if (stat.isPresent() && metric != null) {
      run.figure(metric, stat.get(), value, RunDraft.SECONDS);
    } else if (stat.isPresent() && name.equals("intvty")) {
      // It is 1 / TPOT, so its high percentiles are the slow tail and its spread means nothing.
      stat.get()
          .rank()
          .ifPresent(rank -> run.figure(Metric.USER_OUTPUT_TPS, Stat.mirrored(rank), value, 1));
      if (stat.get().equals(Stat.MEAN)) {
        run.figure(Metric.USER_OUTPUT_TPS, Stat.MEAN, value, 1);
      }
    }
  }

  private static double orOne(Json count) {
    return count.number() > 0 ? count.number() : 1;
  }
}
