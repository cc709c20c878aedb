package dev.servelens.internal.read.bench.tools;

import dev.servelens.internal.read.Json;
import dev.servelens.internal.read.bench.Lengths;
import dev.servelens.internal.read.bench.Results;
import dev.servelens.internal.read.bench.RunDraft;
import dev.servelens.internal.read.bench.Shape;
import dev.servelens.internal.read.bench.Tool;
import dev.servelens.internal.vocabulary.Engines;
import dev.servelens.internal.vocabulary.Metric;
import dev.servelens.internal.vocabulary.Setting;
import dev.servelens.internal.vocabulary.Stat;
import java.util.stream.Stream;

/** The CSV files of LMDeploy's benchmarks. */
public final class LmdeployRows implements Shape {
  private static final FieldMap FIELDS =
      new FieldMap(
          """
          concurrency = batch | bs
          num_prompts = num_prompts | num_promts
          input_len = prompt_tokens
          output_len = completion_tokens
          arg.backend = backend
          arg.dataset_name = dataset_name
          completed_requests = completed
          duration_s = duration
          input_tokens = total_input_tokens
          output_tokens = total_output_tokens
          requests_per_s = RPS | request_throughput
          input_tps = input_throughput
          output_tps = throughput(out tok/s) | output_throughput
          total_tps = throughput(total tok/s)
          ttft_ms_mean (s) = FTL(ave)(s)
          ttft_ms_min (s) = FTL(min)(s)
          ttft_ms_max (s) = FTL(max)(s)
          ttft_ms_mean = mean_ttft_ms
          tpot_ms_mean = mean_tpot_ms
          itl_ms_mean = mean_itl_ms
          e2e_ms_mean = mean_e2e_latency_ms
          vram_gib = mem(GB)
          """);

  @Override
  public boolean recognises(Json record) {
    return record.has("batch", "FTL(ave)(s)", "throughput(out tok/s)")
        || record.has("bs", "completed", "input_throughput", "mean_e2e_latency_ms");
  }

  @Override
  public void read(Json row, Results out) {
    RunDraft run = FIELDS.fill(out.begin(Tool.LMDEPLOY, row.line()), row);
    Stream.of("50%", "75%", "95%", "99%").forEach(rank -> gap(run, rank, row.get(rank + "(s)")));
    // The client for a server, which prints no gaps between tokens, was used on other engines too.
    if (row.has("50%(s)") || row.has("bs")) {
      run.fixed(Setting.ENGINE, Engines.LMDEPLOY);
    }
    Lengths.infer(run.failedOutOf(row.get("num_prompts").number()));
    out.add(run);
  }

  /** Adds a gap between tokens. It is zero for all but one of the tokens that arrive together. */
  static void gap(RunDraft run, String stat, Json seconds) {
    Stat.spelt(stat)
        .filter(known -> seconds.number() > 0)
        .ifPresent(known -> run.figure(Metric.ITL_MS, known, seconds, RunDraft.SECONDS));
  }
}
