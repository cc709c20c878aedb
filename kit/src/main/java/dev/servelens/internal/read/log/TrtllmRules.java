package dev.servelens.internal.read.log;

import static dev.servelens.internal.vocabulary.Engines.TRTLLM;

import dev.servelens.internal.read.launch.EngineFlags;
import dev.servelens.internal.read.launch.PythonLiterals;
import dev.servelens.internal.record.Samples;
import dev.servelens.internal.record.Settings;
import dev.servelens.internal.vocabulary.Metric;
import dev.servelens.internal.vocabulary.Setting;
import java.util.List;

/** TensorRT-LLM's lines, from its PyTorch backend and from compiled engines. */
final class TrtllmRules {
  /**
   * Arguments that repeat others, or that the engine fills in from the memory it happened to find.
   */
  private static final List<String> NOT_CHOSEN =
      List.of(
          "arg.build_config.",
          "arg.kv_cache_config.max_tokens",
          "arg.kv_cache_config.max_gpu_total_bytes");

  private TrtllmRules() {}

  static List<Rule> rules() {
    return List.of(
        Rule.of(TRTLLM, "version", "LLM version: ", "] Engine version ")
            .matching(
                "TensorRT[- ]LLM(?: version:|\\]\\[INFO\\] Engine version) (?<version>\\d[\\w.+-]{0,80}+)")
            .opening(
                (hit, current) ->
                    current.isUnderWay()
                        && (!hit.text().contains("Engine version") || current.diagnosis.isReady()))
            .sample("[TensorRT-LLM] TensorRT LLM version: 1.1.0")
            .setsOnce(Setting.ENGINE_VERSION, "version"),
        Rule.of(TRTLLM, "arguments", " skip_tokenizer_init=")
            .matching("(?=\\bmodel=\\S{1,1000}+ tokenizer=\\S{1,1000}(?<!,) )")
            .sample(
                "model='acme/tiny-7b' tokenizer=None skip_tokenizer_init=False tensor_parallel_size=2 max_seq_len=4000")
            .then(TrtllmRules::arguments),
        Rule.of(TRTLLM, "weights", "GB for model weights", "Loaded engine size: ")
            .matching("Use (?<gib>%decimal) GB for|engine size: (?<mib>\\d{1,9}+) MiB")
            .sample("[03/09/2026-11:18:20] [TRT-LLM] [I] Use 6.80 GB for model weights.")
            .then(
                (hit, start) ->
                    start.readings.putGreatest(
                        hit.has("gib")
                            ? hit.figure(Metric.WEIGHTS_GIB, "gib")
                            : hit.figure(Metric.WEIGHTS_GIB, hit.number("mib") / 1024))),
        Rule.of(TRTLLM, "kv-cache", "for max tokens in paged KV cache")
            .matching(
                "Allocated (?<gib>%decimal) GiB for max tokens in paged KV cache \\((?<tokens>\\d{1,15}+)\\)")
            .sample(
                "[TensorRT-LLM][INFO] [MemUsageChange] Allocated 31.25 GiB for max tokens in paged KV cache (512000).")

            // A small pool for profiling comes before the real one, and a draft model's after.
            .keepsGreatest(Metric.KV_CACHE_GIB, "gib")
            .keepsGreatest(Metric.KV_CAPACITY_TOKENS, "tokens"),
        Rule.of(
                TRTLLM,
                "kv-capacity",
                "Max tokens in paged KV cache: ",
                " tokens in paged KV cache.")
            .matching("(?:Max tokens in paged KV cache:|Using) (?<tokens>\\d{1,15}+)")
            .sample(
                "[TensorRT-LLM][INFO] Max tokens in paged KV cache: 96000. Allocating 12582912000 bytes.")
            .keepsGreatest(Metric.KV_CAPACITY_TOKENS, "tokens"),
        Rule.of(TRTLLM, "limits", ", max_num_requests=")
            .matching(
                "max_seq_len=(?<length>\\d{1,12}+), max_num_requests=\\d{1,12}+, max_num_tokens=(?<tokens>\\d{1,12}+), max_batch_size=(?<batch>\\d{1,12}+)")
            .sample(
                "[03/09/2026-11:18:22] [TRT-LLM] [I] max_seq_len=4001, max_num_requests=24, max_num_tokens=2048, max_batch_size=24")
            .setsOnce(Setting.MAX_MODEL_LEN, "length")
            .sets(Setting.MAX_NUM_BATCHED_TOKENS, "tokens")
            .sets(Setting.MAX_NUM_SEQS, "batch"),
        Rule.of(TRTLLM, "compiled-limit", "TRTGptModel max")
            .matching(
                "TRTGptModel max(?<name>BatchSize|NumTokens|SequenceLen): (?<value>\\d{1,12}+)")
            .sample("[TensorRT-LLM][INFO] TRTGptModel maxBatchSize: 24")
            .then(TrtllmRules::compiledLimit),
        Rule.of(TRTLLM, "block-size", "Number of tokens per block: ", "tokens per block=")
            .matching("tokens per block(?:: |=)(?<tokens>\\d{1,9}+)")
            .sample("[TensorRT-LLM][INFO] Number of tokens per block: 64.")
            .sets(Setting.BLOCK_SIZE, "tokens"),
        Rule.of(TRTLLM, "features", "AttentionRuntimeFeatures(")
            .matching("chunked_prefill=(?<chunked>True|False), cache_reuse=(?<reuse>True|False)")
            .sample(
                "[03/09/2026-11:18:19] [TRT-LLM] [I] AttentionRuntimeFeatures(chunked_prefill=True, cache_reuse=False)")
            .sets(Setting.CHUNKED_PREFILL, "chunked")
            .sets(Setting.PREFIX_CACHING, "reuse"),
        Rule.of(TRTLLM, "cuda-graphs", "Creating CUDA graph instances")
            .sample(
                "[03/09/2026-11:18:30] [TRT-LLM] [I] Creating CUDA graph instances for 24 batch sizes.")
            .then((hit, start) -> start.readings.setOnce(EngineFlags.CUDAGRAPH_MODE, "ON", hit)),
        Rule.of(TRTLLM, "iteration", "num_scheduled_requests")
            .matching("iter = \\d.{0,400}?num_scheduled_requests(?::| =) (?<running>\\d{1,9}+),")
            .as(Rule.Role.ANYTIME)
            .sample(
                "[03/09/2026-11:20:05] [TRT-LLM] [I] iter = 410, rank = 0, host_step_time = 11.2ms, num_scheduled_requests: 7, states = {}")
            .then(
                (hit, start) -> {
                  // Profiling steps are logged too, and are not traffic.
                  if (start.diagnosis.isReady() || start.number() == 0) {
                    start
                        .sample(hit, Double.NaN)
                        .set(Samples.Field.RUNNING, hit.number("running"))
                        .set(
                            Samples.Field.KV_USAGE,
                            new Fields(hit.text()).whole("kv_cache_util = "));
                  }
                }));
  }

  private static void arguments(Hit hit, StartDraft start) {
    LogFacts given = new LogFacts();
    given.setAll(PythonLiterals.parse(hit.rest()), hit);
    Settings chosen =
        given.settings().build().only(name -> NOT_CHOSEN.stream().noneMatch(name::startsWith));
    start.readings.settings().putAll(chosen);
  }

  private static void compiledLimit(Hit hit, StartDraft start) {
    String setting =
        switch (hit.group("name")) {
          case "BatchSize" -> Setting.MAX_NUM_SEQS;
          case "NumTokens" -> Setting.MAX_NUM_BATCHED_TOKENS;
          default -> Setting.MAX_MODEL_LEN;
        };
    start.readings.set(setting, hit.group("value"), hit);
  }
}
