package dev.servelens.internal.read.log;

import dev.servelens.internal.dialect.Dialect;
import dev.servelens.internal.dialect.Program;
import dev.servelens.internal.read.launch.EngineFlags;
import dev.servelens.internal.record.Settings;
import dev.servelens.internal.vocabulary.Engines;
import dev.servelens.internal.vocabulary.Message;
import dev.servelens.internal.vocabulary.Setting;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What a start's engine calls the settings that remedies name. Where the engine is unknown or has
 * no flag for one, the setting's own name stands for it.
 */
final class Knobs {
  /**
   * By engine, what no dialect spells. Ollama takes its options with each request or from the
   * model's file, in every version.
   */
  private static final Map<String, Map<String, String>> FLAGS =
      Map.of(
          Engines.OLLAMA,
          Map.of(
              "arg.n_gpu_layers", "num_gpu",
              "max_model_len", "num_ctx",
              "arg.n_ubatch", "num_batch"),
          Engines.SGLANG,
          Map.of("arg.schedule_conservativeness", "--schedule-conservativeness"),
          Engines.LMDEPLOY,
          Map.of(
              "arg.cache_max_entry_count", "--cache-max-entry-count",
              "max_model_len", "--session-len",
              "max_num_seqs", "--max-batch-size",
              "max_num_batched_tokens", "--max-prefill-token-num",
              "tp", "--tp"),
          Engines.TGI,
          Map.of(
              "arg.cuda_memory_fraction", "--cuda-memory-fraction",
              "arg.max_batch_total_tokens", "--max-batch-total-tokens",
              "max_model_len", "--max-total-tokens",
              "max_num_seqs", "--max-batch-size",
              "max_num_batched_tokens", "--max-batch-prefill-tokens",
              "tp", "--num-shard"));

  private final Settings settings;
  private final String engine;
  private final Optional<Dialect> dialect;

  Knobs(Settings settings) {
    this.settings = settings;
    this.engine = settings.text(Setting.ENGINE).orElse("");
    this.dialect = Program.serverOf(engine).map(server -> Dialect.of(server, version(settings)));
  }

  boolean is(String other) {
    return engine.equals(other);
  }

  /** Whether the engine can leave some layers on the host. */
  boolean isLayered() {
    return engine.equals(Engines.LLAMA_CPP) || engine.equals(Engines.OLLAMA);
  }

  /** The setting for the share of a GPU's memory or, in a layered engine, of the layers. */
  String share() {
    return switch (engine) {
      case Engines.LLAMA_CPP, Engines.OLLAMA -> "arg.n_gpu_layers";
      case Engines.TRTLLM -> "arg.free_gpu_memory_fraction";
      case Engines.LMDEPLOY -> "arg.cache_max_entry_count";
      case Engines.TGI -> "arg.cuda_memory_fraction";
      default -> Setting.GPU_MEMORY_UTILIZATION;
    };
  }

  /** The setting for the tokens that are computed at once. */
  String budget() {
    return isLayered() ? "arg.n_ubatch" : Setting.MAX_NUM_BATCHED_TOKENS;
  }

  String flag(String setting) {
    return Optional.ofNullable(FLAGS.getOrDefault(engine, Map.of()).get(setting))
        .or(() -> dialect.flatMap(known -> known.flag(own(setting))))
        .orElse(Setting.bare(setting));
  }

  /** The flag, with its value where the log gives one. */
  Message stated(String setting) {
    return settings
        .text(own(setting))
        .map(now -> Message.of("log.advice.flag_now").with("now", now))
        .orElse(Message.of("log.advice.flag"))
        .with("flag", flag(setting));
  }

  /** What the engine may call a setting, the likeliest first. */
  List<String> possibleFlags(String setting) {
    return dialect.map(known -> known.possibleFlags(own(setting))).orElse(List.of());
  }

  /** The words that make a 16-bit KV cache 8-bit; empty if it is not, or no flag does. */
  Optional<String> smallerCache() {
    if (!settings.text(Setting.KV_CACHE_DTYPE).orElse("auto").matches("auto|.*(?:16|32)")) {
      return Optional.empty();
    }
    return switch (engine) {
      case Engines.LLAMA_CPP ->
          cacheOf("q8_0").map(keys -> withFlashAttention(keys + " -ctv q8_0"));
      case Engines.OLLAMA -> cacheOf("q8_0").map(this::withFlashAttention);
      case Engines.SGLANG -> cacheOf("fp8_e4m3").or(() -> cacheOf("fp8_e5m2"));
      case Engines.LMDEPLOY -> Optional.of("--quant-policy 8");
      case Engines.TGI -> Optional.of("--kv-cache-dtype fp8_e5m2");
      default -> cacheOf("fp8");
    };
  }

  /** The words that turn flash attention on. */
  Optional<String> flashAttention() {
    return words(EngineFlags.FLASH_ATTN, true);
  }

  private String withFlashAttention(String words) {
    boolean on = settings.flag(EngineFlags.FLASH_ATTN).orElse(false);
    return Stream.concat(Stream.of(words), flashAttention().filter(more -> !on).stream())
        .collect(Collectors.joining(" "));
  }

  private Optional<String> cacheOf(String type) {
    return words(Setting.KV_CACHE_DTYPE, type);
  }

  private Optional<String> words(String setting, Object value) {
    return dialect
        .flatMap(known -> known.spell(setting, value, false))
        .map(words -> String.join(" ", words));
  }

  /** llama.cpp's context is set as that of all its slots. */
  private String own(String setting) {
    return engine.equals(Engines.LLAMA_CPP) && setting.equals(Setting.MAX_MODEL_LEN)
        ? "arg.n_ctx"
        : setting;
  }

  private static String version(Settings settings) {
    return settings.text(Setting.ENGINE_VERSION).orElse("");
  }
}
