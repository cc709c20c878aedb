package dev.servelens.internal.read.bench.tools;

import dev.servelens.internal.read.Json;
import dev.servelens.internal.read.bench.Results;
import dev.servelens.internal.read.bench.RunDraft;
import dev.servelens.internal.read.bench.Shape;
import dev.servelens.internal.read.bench.Tool;
import dev.servelens.internal.vocabulary.Engines;
import dev.servelens.internal.vocabulary.Metric;
import dev.servelens.internal.vocabulary.Setting;
import java.util.List;

/** One row of llama-batched-bench, or of ik_llama.cpp's sweep-bench, which has no batch. */
public final class LlamaBatched implements Shape {
  private static final List<String> FLAGS =
      List.of("n_batch", "n_ubatch", "flash_attn", "n_gpu_layers", "n_threads", "n_threads_batch");

  @Override
  public boolean recognises(Json record) {
    return record.has("pp", "tg")
        && (record.has("speed_pp", "speed_tg") || record.has("S_PP t/s", "S_TG t/s"));
  }

  @Override
  public void announce(Results out) {
    out.format(Tool.LLAMA_BATCHED.id());
  }

  @Override
  public void read(Json record, Results out) {
    if (!record.get("pp").isNumber() || !record.get("tg").isNumber()) {
      return;
    }
    Json batch = record.first("pl", "B");
    RunDraft run =
        out.begin(batch.isPresent() ? Tool.LLAMA_BATCHED : Tool.LLAMA_SWEEP, record.line())
            .value(Metric.INPUT_TPS, record.first("speed_pp", "S_PP t/s"))
            .value(Metric.OUTPUT_TPS, record.first("speed_tg", "S_TG t/s"))
            .value(Metric.TOTAL_TPS, record.first("speed", "S t/s"))
            .value(Metric.DURATION_S, record.first("t", "T s"))
            .value(Metric.KV_CAPACITY_TOKENS, record.get("n_kv_max"))
            .positive(Setting.INPUT_LEN, record.get("pp"))
            .positive(Setting.OUTPUT_LEN, record.get("tg"))
            .positive(Setting.CONCURRENCY, batch);
    if (!batch.isPresent()) {
      run.fixed(Setting.CONCURRENCY, 1).setting(Setting.DEPTH, record.get("n_kv"));
    }
    if (record.get("is_pp_shared").isTrue()) {
      run.setting("arg.prefix_len", record.get("pp"));
    }
    // The sequences are then decoded one after another.
    if (record.get("is_tg_separate").isTrue()) {
      run.setting("arg.tg_separate", record.get("is_tg_separate"));
    }
    LlamaBench.machine(run, record);
    FLAGS.forEach(flag -> run.flag(Engines.LLAMA_CPP, flag, record.get(flag)));
    out.add(run);
  }
}
