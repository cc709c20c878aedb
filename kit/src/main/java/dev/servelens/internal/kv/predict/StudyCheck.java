package dev.servelens.internal.kv.predict;

import dev.servelens.internal.kv.CountRule;
import dev.servelens.internal.kv.Demand;
import dev.servelens.internal.kv.Pool;
import dev.servelens.internal.kv.Pools;
import dev.servelens.internal.record.BenchRun;
import dev.servelens.internal.study.Dataset;
import dev.servelens.internal.vocabulary.Metric;
import dev.servelens.internal.vocabulary.Setting;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Sets a study's printed capacity beside the one predicted from its printed memory. */
public record StudyCheck(Pool pool, PredictedCapacity prediction) {
  /** The engines' own names for the knobs that are not in the vocabulary. */
  private static final Map<Knob, String> FLAGS =
      Map.of(
          Knob.DCP, "decode_context_parallel_size",
          Knob.DP_ATTENTION, "enable_dp_attention",
          Knob.UBATCH, "n_ubatch");

  /**
   * A check of each pool whose log states its memory.
   *
   * @param overrides laid over each pool's own settings
   */
  public static List<StudyCheck> of(Dataset data, ModelConfig config, Deployment overrides) {

    List<StudyCheck> checks = new ArrayList<>();
    for (Pool pool : Pools.of(data)) {
      if (pool.figure(Metric.KV_CACHE_GIB).filter(memory -> memory.value() > 0).isPresent()) {
        Deployment server = deployment(pool, data.runs()).with(overrides);
        checks.add(new StudyCheck(pool, CapacityPredictor.predict(config, server)));
      }
    }
    return checks;
  }

  /** Predicted over printed, less one; NaN without both. */
  public double error() {
    return prediction.figure(Capacity::tokens) / pool.tokens() - 1;
  }

  private static Deployment deployment(Pool pool, List<BenchRun> runs) {
    Deployment server =
        Deployment.NONE.with(
            Knob.KV_CACHE_GIB, pool.figure(Metric.KV_CACHE_GIB).orElseThrow().value());
    for (Knob knob : Knob.values()) {
      String name =
          Setting.isCanonical(knob.code())
              ? knob.code()
              : Setting.arg(FLAGS.getOrDefault(knob, knob.code()));
      Object value = pool.settings().value(name);
      if (value != null && knob != Knob.NUM_GPU_BLOCKS_OVERRIDE && knob.accepts(value)) {
        server = server.with(knob, value);
      }
    }
    CountRule rule = pool.rule();
    if (rule != null && pool.isHybrid()) {
      server = server.with(Knob.COUNT_RULE, rule.code());
    }
    double length = Math.ceil(Demand.on(pool, runs).requestTokens());
    return Knob.REQUEST_TOKENS.accepts(length) ? server.with(Knob.REQUEST_TOKENS, length) : server;
  }
}
