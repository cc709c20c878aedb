package dev.servelens.internal.read.log;

import static dev.servelens.internal.vocabulary.Engines.SGLANG;

import dev.servelens.internal.read.launch.EngineFlags;
import dev.servelens.internal.read.launch.PythonLiterals;
import dev.servelens.internal.vocabulary.Metric;
import dev.servelens.internal.vocabulary.Setting;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** SGLang's start-up lines. Its "GB" are GiB. */
final class SglangRules {
  private SglangRules() {}

  static List<Rule> starting() {
    return List.of(
        Rule.of(SGLANG, "version", "SGLang Version ", "SGLang version")
            .matching("SGLang [Vv]ersion:? v?(?<version>\\d[\\w.+-]{0,80}+)")
            .as(Rule.Role.EARLY)
            .sample("SGLang Version 0.5.4")
            .sets(Setting.ENGINE_VERSION, "version"),
        Rule.of(SGLANG, "arguments", "server_args=ServerArgs(", "server_args={")
            .matching("(?:^|\\s)server_args=")
            .opening((hit, current) -> true)
            .sample(
                "[2026-03-09 11:18:02] server_args=ServerArgs(model_path='acme/tiny-7b', tp_size=2, mem_fraction_static=0.82)")
            .then((hit, start) -> start.readings.setAll(PythonLiterals.parse(hit.rest()), hit))
            .then(
                (hit, start) ->
                    start.sglang.draftTokens(start.readings.number(Setting.SPEC_TOKENS))),
        Rule.of(SGLANG, "loading", "Load weight begin")
            .opening((hit, current) -> current.diagnosis.isReady() && current.diagnosis.isOver())
            .sample("[2026-03-09 11:18:11 TP0] Load weight begin. avail mem=78.10 GB")
            .then((hit, start) -> start.diagnosis.enter(Health.Stage.WEIGHTS)),
        Rule.of(SGLANG, "weights", "Load weight end")
            .matching(
                "weight end\\.(?:.{0,100}?\\btype=(?<type>\\w{1,100}+))?(?:.{0,200}?mem usage=(?<gib>%decimal) GB)?")
            .sample(
                "[2026-03-09 11:18:20 TP0] Load weight end. type=TinyForCausalLM, avail mem=71.30 GB, mem usage=6.80 GB.")
            .then(
                (hit, start) -> {
                  start.diagnosis.enter(Health.Stage.WARM_UP);
                  if (start.sglang.isTarget(hit.group("type")) && hit.has("gib")) {
                    start.readings.putGreatest(hit.figure(Metric.WEIGHTS_GIB, "gib"));
                  }
                }),
        Rule.of(SGLANG, "sliding-window", "sliding window memory pool")
            .sample(
                "[2026-03-09 11:18:21] Use sliding window memory pool. full_layer_tokens=9000, swa_layer_tokens=7200")
            .then((hit, start) -> start.sglang.slidingWindow()),
        Rule.of(SGLANG, "kv-pools", "SWAKVPool mem usage: ")
            .matching("mem usage: (?<gib>%decimal) GB")
            .sample(
                "[2026-03-09 11:18:21 TP0] SWAKVPool mem usage: 21.50 GB, swa size: 7200, full size: 9000")
            .keepsGreatest(Metric.KV_CACHE_GIB, "gib"),
        Rule.of(SGLANG, "kv-pool", "KV Cache is allocated")
            .matching(
                "(?:(?<rank>(?: [A-Z_]{2,8}+\\d{1,4}+){1,6}+)\\] .{0,20}?)?KV Cache is allocated.{0,100}?(?:K size: (?<k>%decimal) GB, V|KV) size: (?<v>%decimal) GB")
            .sample(
                "[2026-03-09 11:18:21 TP1] KV Cache is allocated. #tokens: 450000, K size: 13.73 GB, V size: 13.73 GB")
            .then(SglangRules::pool),
        Rule.of(SGLANG, "limits", "max_total_num_tokens=")
            .matching("(?=max_total_num_tokens=(?<tokens>\\d{1,15}+), )")
            .sample(
                "[2026-03-09 11:18:40 TP0] max_total_num_tokens=450000, chunked_prefill_size=4096, max_running_requests=96, context_len=16384, available_gpu_mem=9.10 GB")
            .then(SglangRules::limits),
        Rule.of(SGLANG, "attention-backend", "Attention backend not s")
            .matching("Use (?<name>\\w{1,40}+) backend")
            .as(Rule.Role.EARLY)
            .sample(
                "[2026-03-09 11:18:01] Attention backend not specified. Use fa3 backend by default.")
            .sets(EngineFlags.ATTENTION_BACKEND, "name"),
        Rule.of(SGLANG, "cuda-graphs", "graph end. ")
            .matching("Capture (?:cuda|npu|target \\w{1,10}+ CUDA) graph end")
            .sample("[2026-03-09 11:18:39 TP0] Capture cuda graph end. Time elapsed: 8.20 s.")
            .then((hit, start) -> start.readings.setOnce(EngineFlags.CUDAGRAPH_MODE, "ON", hit)),
        Rule.of(SGLANG, "ready", "fired up and ready to roll")
            .as(Rule.Role.ANYTIME)
            .sample("[2026-03-09 11:18:45] The server is fired up and ready to roll!")
            .then((hit, start) -> start.ready()));
  }

  private static void pool(Hit hit, StartDraft start) {
    if (hit.follows("] Full ") || hit.follows("] SWA ")) {
      start.sglang.slidingWindow();
    }
    if (start.sglang.countsPool(hit.group("rank"))) {
      if (hit.has("k")) {
        start.readings.add(hit.figure(Metric.KV_CACHE_GIB, "k"));
      }
      start.readings.add(hit.figure(Metric.KV_CACHE_GIB, "v"));
      double tokens = new Fields(hit.text()).whole("#tokens: ");
      if (tokens > 0) {
        start.readings.putGreatest(hit.figure(Metric.KV_CAPACITY_TOKENS, tokens));
      }
    }
  }

  private static void limits(Hit hit, StartDraft start) {
    start.readings.put(hit.figure(Metric.KV_CAPACITY_TOKENS, "tokens"));
    Map<String, Object> limits = new LinkedHashMap<>(PythonLiterals.parse(hit.rest()));
    limits
        .keySet()
        .removeIf(name -> name.equals("max_total_num_tokens") || name.startsWith("available_"));
    start.readings.setAll(limits, hit);
  }
}
