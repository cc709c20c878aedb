package dev.servelens.internal.read.bench.tools;

import dev.servelens.internal.read.Json;
import dev.servelens.internal.read.bench.Results;
import dev.servelens.internal.read.bench.RunDraft;
import dev.servelens.internal.read.bench.Shape;
import dev.servelens.internal.read.bench.Tool;
import dev.servelens.internal.record.Run;
import dev.servelens.internal.vocabulary.Metric;
import dev.servelens.internal.vocabulary.Setting;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** llama-benchy's JSON report. */
public final class BenchyReport implements Shape {
  static final String PHASE = "arg.phase";
  static final String CONTEXT = "context";
  static final Metric FIRST_RESPONSE = Metric.other("ttfr_ms");
  static final Metric PREFILL_TIME = Metric.other("est_ppt_ms");
  static final Metric PEAK = Metric.other("peak_output_tps");

  private static final Map<String, Metric> METRICS =
      new TreeMap<>(
          Map.of(
              "pp_throughput", Metric.INPUT_TPS,
              "tg_throughput", Metric.OUTPUT_TPS,
              "tg_req_throughput", Metric.USER_OUTPUT_TPS,
              "e2e_ttft", Metric.TTFT_MS,
              "ttfr", FIRST_RESPONSE,
              "est_ppt", PREFILL_TIME,
              "peak_throughput", PEAK));

  @Override
  public boolean recognises(Json record) {
    return record.get("benchmarks").item(0).or(record).has("pp_throughput", "prompt_size");
  }

  @Override
  public boolean holdsMany() {
    return true;
  }

  @Override
  public void read(Json report, Results out) {
    for (Json point :
        report.has("benchmarks") ? report.get("benchmarks").items() : List.of(report)) {
      RunDraft run =
          out.begin(Tool.LLAMA_BENCHY, point.line())
              .setting(Setting.MODEL, report.get("model"))
              .positive(Setting.CONCURRENCY, point.get("concurrency"))
              .positive(Setting.OUTPUT_LEN, point.get("response_size"))
              .setting(Setting.DEPTH, point.get("context_size"));
      if (point.get("is_context_prefill_phase").isTrue()) {
        run.fixed(PHASE, CONTEXT);
      } else {
        run.positive(Setting.INPUT_LEN, point.get("prompt_size"));
      }
      METRICS.forEach((key, metric) -> run.statistics(metric, point.get(key), 1));
      if (!run.run().hasFigures()) {
        run.run().status(Run.Status.FAILED);
      }
      out.add(run);
    }
  }
}
