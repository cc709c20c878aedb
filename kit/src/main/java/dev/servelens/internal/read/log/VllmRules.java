package dev.servelens.internal.read.log;

import static dev.servelens.internal.vocabulary.Engines.VLLM;

import dev.servelens.internal.read.launch.PythonLiterals;
import dev.servelens.internal.record.Start;
import dev.servelens.internal.vocabulary.Message;
import dev.servelens.internal.vocabulary.Metric;
import dev.servelens.internal.vocabulary.Setting;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** vLLM's start-up lines, from V0 to V1 and in its vendors' forks. */
final class VllmRules {
  /**
   * The nested values of the resolved configuration that are choices. The rest follow from other
   * settings or name cache folders, and would make one change look like many.
   */
  private static final Set<String> NESTED_CHOICES = Set.of("cudagraph_mode", "mode", "level");

  private VllmRules() {}

  static List<Rule> starting() {
    return List.of(
        Rule.of(VLLM, "banner", "vLLM API server version ", "vLLM server version ", "  version ")
            .matching(
                "(?:vLLM (?:API )?server|[^\\p{Alnum}\\s\\]:,.|*>-] ) version (?<version>\\d[\\w.+-]{0,80}+|dev)")
            .opening((hit, current) -> !current.vllm.repeats(hit) && !isSibling(hit, current))
            .as(Rule.Role.LEADING)
            .sample("INFO 03-09 11:18:02 [api_server.py:77] vLLM API server version 0.10.1")
            .then(VllmRules::banner),
        Rule.of(VLLM, "arguments", "non-default args: {", "args: Namespace(")
            .matching(
                "non-default args: (?=\\{)|(?<![\\w-])args: (?=Namespace\\((?=.{0,9000}?gpu_memory_utilization))")
            .opening(
                (hit, current) ->
                    current.diagnosis.isOver()
                        || (current.vllm.reached(VllmState.Step.ARGUMENTS)
                            && !isSibling(hit, current)))
            .as(Rule.Role.LEADING)
            .sample(
                "INFO 03-09 11:18:02 [utils.py:12] non-default args: {'model': 'acme/tiny-7b', 'max_num_seqs': 48}")
            .then(VllmRules::arguments),
        Rule.of(VLLM, "engine", "LLM engine (v", "LLM engine with config")
            .matching(
                "Initializing an? (?<generation>V\\d )?LLM engine (?:\\(v(?<version>[^)]{1,80}+)\\) )?with config: ")
            .opening((hit, current) -> isAnotherEngine(current))
            .sample(
                "INFO 03-09 11:18:09 [core.py:70] Initializing a V1 LLM engine (v0.10.1) with config: model='acme/tiny-7b', max_seq_len=6000, tensor_parallel_size=2")
            .then(VllmRules::engine),
        Rule.of(VLLM, "context", "Using max model len ")
            .matching("Using max model len (?<tokens>\\d{1,12}+)")
            .as(Rule.Role.EARLY)
            .sample("INFO 03-09 11:18:05 [model.py:15] Using max model len 6000")
            .setsOnce(Setting.MAX_MODEL_LEN, "tokens"),
        Rule.of(VLLM, "context-fitted", "Auto-fit max_model_len")
            .matching(
                "(?:reduced from \\d{1,12}+ to|full model context length) (?<tokens>\\d{1,12}+)")
            .sample(
                "INFO 03-09 11:18:40 [kv_cache_utils.py:3] Auto-fit max_model_len: reduced from 65536 to 41200 to fit")
            .sets(Setting.MAX_MODEL_LEN, "tokens"),
        Rule.of(VLLM, "budget", "Chunked prefill is enabled with")
            .matching("max_num_batched_tokens=(?<tokens>\\d{1,12}+)")
            .as(Rule.Role.EARLY)
            .sample(
                "INFO 03-09 11:18:05 [scheduler.py:21] Chunked prefill is enabled with max_num_batched_tokens=3072.")
            .then(VllmRules::budget),
        Rule.of(
                VLLM,
                "block-size",
                "Setting attention block size to",
                "Setting kv cache block size to",
                "Forcing kv cache block size to",
                "Block size is set to",
                "optimal block size is")
            .matching("size (?:(?:is set )?to|is) (?<tokens>\\d{1,9}+)")
            .sample(
                "INFO 03-09 11:18:06 [config.py:48] Setting attention block size to 528 tokens to match the state")
            .sets(Setting.BLOCK_SIZE, "tokens"),
        Rule.of(
                VLLM,
                "ready",
                "Starting vLLM API server",
                "Starting vLLM server on",
                "Available routes are")
            .as(Rule.Role.ANYTIME)
            .sample(
                "INFO 03-09 11:19:01 [api_server.py:90] Starting vLLM API server 0 on http://0.0.0.0:8100")
            .then((hit, start) -> start.ready()),
        Rule.of(VLLM, "engine-ready", "init engine (profile")
            .sample(
                "INFO 03-09 11:18:58 [core.py:19] init engine (profile, create kv cache, warmup model) took 31.20 seconds")
            .then(
                (hit, start) -> {
                  if (!start.vllm.isServer()) {
                    start.ready();
                  }
                }));
  }

  static List<Rule> memory() {
    return List.of(
        Rule.of(VLLM, "weights", "Model loading took ", "Loading model weights took ")
            .matching("took (?:in total )?(?<gib>%decimal) ?Gi?B")
            .sample(
                "INFO 03-09 11:18:30 [gpu_model_runner.py:20] Model loading took 6.7412 GiB and 9.1 seconds")
            .keepsGreatest(Metric.WEIGHTS_GIB, "gib")
            .then((hit, start) -> start.diagnosis.enter(Health.Stage.WARM_UP)),
        Rule.of(VLLM, "offloaded", "Total CPU offloaded parameters: ")
            .matching("parameters: (?<gib>%decimal)")
            .sample("INFO 03-09 11:18:20 [uva.py:9] Total CPU offloaded parameters: 4.25")
            .keepsGreatest(Start.OFFLOADED_GIB, "gib"),
        Rule.of(
                VLLM,
                "kv-memory",
                "Available KV cache memory: ",
                "kv_cache_size=",
                "reserved for KV Cache is ",
                "memory for KV Cache as specified")
            .matching(
                "(?:KV cache memory: |kv_cache_size=|for KV Cache is |, reserved )(?<gib>%decimal) ?GiB")
            .sample("INFO 03-09 11:18:41 [gpu_worker.py:29] Available KV cache memory: 33.25 GiB")
            .then(VllmRules::cacheMemory),
        Rule.of(VLLM, "kv-capacity", "KV cache size: ")
            .matching(
                "KV cache size: (?<tokens>%count) tokens(?:.{1,4}?Maximum concurrency for %count tokens per request: (?<requests>%decimal)x)?")
            .sample("INFO 03-09 11:18:41 [kv_cache_utils.py:86] GPU KV cache size: 544,768 tokens")
            .then(
                (hit, start) -> {
                  start.readings.put(hit.figure(Metric.KV_CAPACITY_TOKENS, "tokens"));
                  if (hit.has("requests")) {
                    start.readings.put(hit.figure(Start.MAX_CONCURRENCY, "requests"));
                  }
                }),
        Rule.of(VLLM, "kv-blocks", " blocks: ")
            .matching("(?<!, )# \\w{2,12}+ blocks: (?<blocks>\\d{1,12}+)")
            .sample(
                "INFO 03-09 11:18:41 executor_base.py:11] # cuda blocks: 9120, # CPU blocks: 2048")
            .then((hit, start) -> start.vllm.blocks(hit)),
        Rule.of(VLLM, "kv-concurrency", "Maximum concurrency for ")
            .matching(
                "(?<!tokens, )Maximum concurrency for (?<tokens>%count) tokens per request: (?<requests>%decimal)x")
            .sample(
                "INFO 03-09 11:18:41 [kv_cache_utils.py:87] Maximum concurrency for 6,000 tokens per request: 90.79x")
            .then((hit, start) -> start.readings.put(hit.figure(Start.MAX_CONCURRENCY, "requests")))
            .then(
                (hit, start) ->
                    start.readings.setOnce(Setting.MAX_MODEL_LEN, hit.number("tokens"), hit))
            .then((hit, start) -> start.vllm.fullLength(hit.number("tokens"))));
  }

  /** With several API servers in front of one engine, each may print the opening lines. */
  private static boolean isSibling(Hit hit, StartDraft current) {
    return (hit.follows("(ApiServer_") || hit.follows("(APIServer_")) && !current.isSettled();
  }

  /** Data-parallel engines each print their configuration, and are one start. */
  private static boolean isAnotherEngine(StartDraft current) {
    if (!current.vllm.reached(VllmState.Step.ENGINE)) {
      return current.diagnosis.isOver() || current.isSettled();
    }
    boolean parallel = current.vllm.isServer() || current.readings.number(Setting.DP) > 1;
    return current.isSettled()
        || (!parallel && (current.isUnderWay() || current.diagnosis.hasRaised()));
  }

  private static void banner(Hit hit, StartDraft start) {
    start.vllm.banner(hit);
    start.readings.set(Setting.ENGINE_VERSION, hit.group("version"), hit);
  }

  private static void arguments(Hit hit, StartDraft start) {
    Map<String, Object> flags = new LinkedHashMap<>(PythonLiterals.parse(hit.rest()));
    // Old versions leave the default model beside the one that was named on the command line.
    Object named = flags.remove("model_tag");
    LogFacts given = new LogFacts();
    given.setAll(flags, hit);
    if (named != null) {
      given.set(Setting.MODEL, named, hit);
    }
    start.readings.putAll(given);
    start.vllm.arguments(given.settings().build(), hit);
  }

  private static void engine(Hit hit, StartDraft start) {
    LogFacts readings = start.readings;
    start.vllm.engine(hit.group("generation").startsWith("V1"));
    readings.setOnce(Setting.ENGINE_VERSION, hit.group("version"), hit);
    PythonLiterals.parse(hit.rest())
        .forEach(
            (key, value) -> {
              if (key.equals("compilation_config") && value instanceof Map<?, ?> compilation) {
                compilation(compilation, hit, readings);
              } else if (key.equals("speculative_config") || !(value instanceof Map)) {
                // Before data parallelism was resolved here, each engine printed a size of 1.
                if (!key.equals("data_parallel_size") || !start.vllm.wasGiven(Setting.DP)) {
                  readings.set(key, value, hit);
                }
              }
            });
  }

  private static void compilation(Map<?, ?> config, Hit hit, LogFacts readings) {
    for (Map.Entry<?, ?> entry : config.entrySet()) {
      String key = String.valueOf(entry.getKey());
      Object value = entry.getValue();
      if (value != null && NESTED_CHOICES.contains(key)) {
        readings.set("compilation_config." + key, value, hit);
      } else if (key.startsWith("compile_ranges_")
          && value instanceof List<?> ends
          && !ends.isEmpty()) {
        Message reason = Message.of("log.inferred.compile_range");
        Object last = ends.get(ends.size() - 1);
        readings.settings().infer(Setting.MAX_NUM_BATCHED_TOKENS, last, reason, hit.origin());
      }
    }
  }

  /** Throw-away default configurations print this line too, before and after the real one. */
  private static void budget(Hit hit, StartDraft start) {
    LogFacts readings = start.readings;
    if (start.vllm.reached(VllmState.Step.ENGINE)) {
      readings.setOnce(Setting.MAX_NUM_BATCHED_TOKENS, hit.group("tokens"), hit);
      readings.setOnce(Setting.CHUNKED_PREFILL, true, hit);
    } else if (!start.vllm.wasGiven(Setting.MAX_NUM_BATCHED_TOKENS)) {
      readings.set(Setting.MAX_NUM_BATCHED_TOKENS, hit.group("tokens"), hit);
      readings.setOnce(Setting.CHUNKED_PREFILL, true, hit);
    }
  }

  private static void cacheMemory(Hit hit, StartDraft start) {
    start.readings.putLeast(hit.figure(Metric.KV_CACHE_GIB, "gib"));
    double share = new Fields(hit.text()).number("gpu_memory_utilization=");
    start.readings.setOnce(Setting.GPU_MEMORY_UTILIZATION, share, hit);
  }
}
