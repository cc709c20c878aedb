package dev.servelens.internal.read.log;

import dev.servelens.internal.record.Settings;
import dev.servelens.internal.vocabulary.Engines;
import dev.servelens.internal.vocabulary.Setting;

/**
 * What an engine calls the settings that decide its use of memory.
 *
 * @param share the share of a GPU's memory, or for an engine that is {@link #isLayered}, of layers
 * @param kv the words that make the KV cache smaller by quantising it
 */
record Knobs(String share, String context, String sequences, String budget, String kv) {
  private static final Knobs LLAMA_CPP =
      new Knobs("-ngl", "-c", "-np", "-ub", "-ctk q8_0 -ctv q8_0");
  private static final Knobs OLLAMA =
      new Knobs(
          "num_gpu", "num_ctx", "OLLAMA_NUM_PARALLEL", "num_batch", "OLLAMA_KV_CACHE_TYPE=q8_0");

  static Knobs of(Settings settings) {
    return switch (settings.text(Setting.ENGINE).orElse("")) {
      case Engines.SGLANG ->
          new Knobs(
              "--mem-fraction-static",
              "--context-length",
              "--max-running-requests",
              "--chunked-prefill-size",
              "--kv-cache-dtype fp8_e4m3");
      case Engines.TRTLLM ->
          new Knobs(
              "--kv_cache_free_gpu_memory_fraction",
              "--max_seq_len",
              "--max_batch_size",
              "--max_num_tokens",
              "kv_cache_config.dtype: fp8");
      case Engines.LLAMA_CPP -> LLAMA_CPP;
      case Engines.OLLAMA -> OLLAMA;
      default ->
          new Knobs(
              "--gpu-memory-utilization",
              "--max-model-len",
              "--max-num-seqs",
              "--max-num-batched-tokens",
              "--kv-cache-dtype fp8");
    };
  }

  /** Whether the engine can leave some layers on the host. */
  boolean isLayered() {
    return equals(LLAMA_CPP) || equals(OLLAMA);
  }

  /** This engine's flag for a setting; empty for one that is not here. */
  String flagOf(String setting) {
    return switch (setting) {
      case Setting.MAX_MODEL_LEN -> context;
      case Setting.MAX_NUM_SEQS -> sequences;
      case Setting.MAX_NUM_BATCHED_TOKENS -> equals(LLAMA_CPP) ? "-b" : budget;
      default -> "";
    };
  }
}
