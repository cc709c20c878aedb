package dev.servelens.internal.read.log;

import static dev.servelens.internal.vocabulary.Engines.LMDEPLOY;

import dev.servelens.internal.read.launch.PythonLiterals;
import dev.servelens.internal.record.Failure;
import dev.servelens.internal.record.Figure;
import dev.servelens.internal.record.Request;
import dev.servelens.internal.vocabulary.Metric;
import dev.servelens.internal.vocabulary.Setting;
import dev.servelens.internal.vocabulary.Stat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The lines of LMDeploy's TurboMind and PyTorch engines. Its "MB" are MiB. */
final class LmdeployRules {
  /** What tells its first statistics line from vLLM's. */
  static final String UNFINISHED = "Unfinished: ";

  private static final Metric BLOCKS = Metric.other("kv_blocks");
  private static final Metric BLOCK_MIB = Metric.other("kv_block_mib");

  private static final Pattern STATISTICS =
      Pattern.compile(
          "\\(in/out\\): (?<in>[\\d.]{1,15}+) / (?<out>[\\d.]{1,15}+) tokens/s, .{0,120}?(?<outside>\\d{1,9}+), "
              + "Engine \\(running/waiting\\): (?<running>\\d{1,9}+) / (?<waiting>\\d{1,9}+),");

  private LmdeployRules() {}

  static List<Rule> rules() {
    return List.of(
        Rule.of(LMDEPLOY, "arguments", "input backend=")
            .matching("input backend=(?<backend>\\w{1,20}+), backend_config=")
            .opening((hit, current) -> true)
            .sample(
                "2026-03-09 11:18:02,100 - lmdeploy - INFO - async_engine.py:9 - input backend=turbomind, backend_config=TurbomindEngineConfig(tp=2, session_len=6000)")
            .sets("backend", "backend")
            .then(LmdeployRules::configuration),
        Rule.of(LMDEPLOY, "configuration", "updated backend_config=")
            .matching("updated backend_config=")
            .sample(
                "2026-03-09 11:18:40,100 - lmdeploy - INFO - async_engine.py:9 - updated backend_config=PytorchEngineConfig(tp=2, max_batch_size=48)")
            .then(LmdeployRules::configuration),
        Rule.of(LMDEPLOY, "block-size", "[BlockManager] block_size = ")
            .matching("block_size = (?<mib>%decimal) MB")
            .sample("[TM][INFO] [BlockManager] block_size = 3.500 MB")
            .then(
                (hit, start) -> {
                  // Earlier releases cut the fraction off.
                  if (hit.group("mib").contains(".")) {
                    start.readings.put(hit.figure(BLOCK_MIB, "mib"));
                  }
                }),
        Rule.of(LMDEPLOY, "kv-blocks", "[BlockManager] max_block_count = ")
            .matching("max_block_count = (?<blocks>\\d{1,12}+)")
            .sample("[TM][INFO] [BlockManager] max_block_count = 5120")
            .then((hit, start) -> start.readings.putLeast(hit.figure(BLOCKS, "blocks"))),
        Rule.of(LMDEPLOY, "kv-capacity", "max cached tokens: ")
            .matching("max cached tokens: (?<tokens>\\d{1,15}+)")
            .sample("[TM][INFO] max cached tokens: 327680")
            .keepsGreatest(Metric.KV_CAPACITY_TOKENS, "tokens"),
        Rule.of(LMDEPLOY, "kv-memory", "Object cache budget: ")
            .matching("budget: (?<mib>%decimal) MB")
            .sample(
                "[TM][INFO] Object cache budget: 17920.00 MB from free 22400.00 MB and ratio 0.800")
            .then(
                (hit, start) ->
                    start.readings.putLeast(
                        hit.figure(Metric.KV_CACHE_GIB, hit.number("mib") / 1024))),
        // The context is cut to all that the cache holds.
        Rule.of(LMDEPLOY, "context-cut", "No enough blocks for ", "`session_len` truncated to ")
            .matching("session_len`? truncated to (?<tokens>\\d{1,12}+)")
            .sample("[TM][WARNING] `session_len` truncated to 41216 due to limited KV cache memory")
            .keepsGreatest(Metric.KV_CAPACITY_TOKENS, "tokens"),
        Rule.of(LMDEPLOY, "cache", "CacheConfig(max_batches=", "CacheConfig(block_size=")
            .matching(
                "block_size=(?<size>\\d{1,6}+), num_cpu_blocks=\\d{1,12}+, num_gpu_blocks=(?<blocks>[1-9]\\d{0,11}+),")
            .sample(
                "CacheConfig(max_batches=48, block_size=64, num_cpu_blocks=0, num_gpu_blocks=5120, window_size=-1).")
            .then(
                (hit, start) -> {
                  // A draft model's cache follows the model's own.
                  if (!start.readings.has(Metric.KV_CAPACITY_TOKENS)) {
                    double tokens = hit.number("blocks") * hit.number("size");
                    start.readings.put(hit.figure(Metric.KV_CAPACITY_TOKENS, tokens).asDerived());
                  }
                }),
        Rule.of(LMDEPLOY, "statistics", "Avg thr (in/out): ")
            .parsing(LmdeployRules::statistics)
            .sample(
                "[2026-03-09 11:20:05 DP0] Avg thr (in/out): 812.4 / 355.1 tokens/s, API server (completed/routed/waiting): 70 / 11 / 4, Engine (running/waiting): 9 / 2, KV cache: 12.3%, ")
            .then(VllmTraffic::sample)
            .then(VllmTraffic::speculatedOnLine),
        Rule.of(LMDEPLOY, "first-statistics", UNFINISHED)
            .parsing(LmdeployRules::firstStatistics)
            .sample(
                "[2026-03-09 11:20:05 DP0] Avg prompt throughput: 812.4 tokens/s, Avg generation throughput: 355.1 tokens/s, Finished: 70 reqs, Unfinished: 15 reqs, Running: 9 reqs, Waiting: 2 reqs, GPU KV cache usage: 12.3%")
            .then(VllmTraffic::sample),
        Rule.of(LMDEPLOY, "request", " finished, reason ")
            .matching(
                "session \\d{1,20}+ finished, reason \"(?<reason>\\w{1,20}+)\", input_tokens (?<in>\\d{1,9}+), outu?pu?t_tokens (?<out>\\d{1,9}+)")
            .as(Rule.Role.ANYTIME)
            .sample(
                "2026-03-09 11:20:06,100 - lmdeploy - INFO - async_engine.py:9 - session 7 finished, reason \"stop\", input_tokens 310, output_tokens 64")
            .then(
                (hit, start) ->
                    start.request(
                        Request.counted(
                            hit.origin(),
                            hit.number("in"),
                            hit.number("out"),
                            Double.NaN,
                            hit.group("reason")))),
        Rule.of(LMDEPLOY, "no-cache", "No enough gpu memory for ")
            .as(Rule.Role.ANYTIME)
            .sample("RuntimeError: No enough gpu memory for kv cache.")
            .then((hit, start) -> start.diagnosis.found(Failure.Kind.KV_TOO_SMALL, hit)),
        Rule.of(LMDEPLOY, "death", "Engine main loop failed")
            .as(Rule.Role.ANYTIME)
            .sample(
                "2026-03-09 11:21:00,100 - lmdeploy - ERROR - engine.py:9 - Engine main loop failed.")
            .then((hit, start) -> start.diagnosis.seenAt(Health.Stage.SERVING))
            .then((hit, start) -> start.diagnosis.died(hit)));
  }

  private static void configuration(Hit hit, StartDraft start) {
    Map<String, Object> flags = new LinkedHashMap<>(PythonLiterals.parse(hit.rest()));
    flags.keySet().removeIf(name -> name.endsWith("pu_blocks"));
    start.readings.setAll(flags, hit);
    String policy = String.valueOf(flags.get("quant_policy")).toLowerCase(Locale.ROOT);
    if (policy.matches("[48]|int[48]|fp8\\w*")) {
      start.readings.set(
          Setting.KV_CACHE_DTYPE, policy.length() == 1 ? "int" + policy : policy, hit);
    }
  }

  /** Requests wait in the API server as well as in the engine. */
  private static double @Nullable [] statistics(String line) {
    Matcher found = STATISTICS.matcher(line);
    if (!found.find()) {
      return null;
    }
    Fields fields = new Fields(line);
    double[] values = VllmTraffic.fields(line);
    values[VllmTraffic.ENGINE] = fields.whole(" DP");
    values[VllmTraffic.INPUT] = fields.whole("(in/out): ");
    values[VllmTraffic.OUTPUT] = fields.whole(" / ");
    values[VllmTraffic.RUNNING] = QuotedLine.number(found, "running");
    values[VllmTraffic.WAITING] =
        QuotedLine.number(found, "outside") + QuotedLine.number(found, "waiting");
    values[VllmTraffic.USAGE] = fields.share("KV cache: ");
    return values;
  }

  private static double @Nullable [] firstStatistics(String line) {
    Fields fields = new Fields(line);
    double[] values = VllmTraffic.fields(line);
    values[VllmTraffic.ENGINE] = fields.whole(" DP");
    values[VllmTraffic.WAITING] =
        Math.max(
            values[VllmTraffic.WAITING], fields.whole(UNFINISHED) - values[VllmTraffic.RUNNING]);
    return Double.isNaN(values[VllmTraffic.OUTPUT]) ? null : values;
  }

  /** TurboMind counts its cache in blocks, whose length only the configuration gives. */
  static void report(LogFacts into) {
    for (Figure blocks : Figure.among(into.figures(), BLOCKS).stream().toList()) {
      double gib = blocks.value() * into.value(BLOCK_MIB) / 1024;
      double ranks = into.number("arg.attn_cp_size") > 1 ? into.number("arg.attn_cp_size") : 1;
      double tokens = blocks.value() * into.number(Setting.BLOCK_SIZE) * ranks;
      if (gib > 0) {
        into.put(Figure.of(Metric.KV_CACHE_GIB, Stat.VALUE, gib, blocks.origin()).asDerived());
      }
      if (tokens > 0 && !into.has(Metric.KV_CAPACITY_TOKENS)) {
        into.put(
            Figure.of(Metric.KV_CAPACITY_TOKENS, Stat.VALUE, tokens, blocks.origin()).asDerived());
      }
    }
    into.remove(BLOCK_MIB);
  }
}
