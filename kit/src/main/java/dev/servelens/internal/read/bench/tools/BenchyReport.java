package dev.servelens.internal.read.bench.tools;

import dev.servelens.internal.read.Json;
import dev.servelens.internal.read.bench.Results;
import dev.servelens.internal.read.bench.RunDraft;
import dev.servelens.internal.read.bench.Shape;
import dev.servelens.internal.read.bench.Tool;
import dev.servelens.internal.record.BenchRun;
import dev.servelens.internal.vocabulary.Setting;
import java.util.List;

/** llama-benchy's JSON report. */
public final class BenchyReport implements Shape {
  private static final FieldMap FIELDS =
      new FieldMap(
          """
          ttft_ms_* = e2e_ttft
          x.est_ppt_ms_* = est_ppt
          x.peak_output_tps_* = peak_throughput
          input_tps_* = pp_throughput
          user_output_tps_* = tg_req_throughput
          output_tps_* = tg_throughput
          x.ttfr_ms_* = ttfr
          concurrency = concurrency
          output_len = response_size
          depth = context_size
          """);

  static final String PHASE = "arg.phase";
  static final String CONTEXT = "context";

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
      RunDraft run = FIELDS.fill(out.begin(Tool.LLAMA_BENCHY, point.line()), point);
      run.setting(Setting.MODEL, report.get("model"));
      if (point.get("is_context_prefill_phase").isTrue()) {
        run.fixed(PHASE, CONTEXT);
      } else {
        run.positive(Setting.INPUT_LEN, point.get("prompt_size"));
      }

      if (!run.run().hasFigures()) {
        run.run().status(BenchRun.Status.FAILED);
      }
      out.add(run);
    }
  }
}
