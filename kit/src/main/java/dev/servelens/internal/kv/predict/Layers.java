package dev.servelens.internal.kv.predict;

import dev.servelens.internal.read.Json;
import dev.servelens.internal.vocabulary.Message;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** Tells each layer's kind from whichever of the model families' keys a configuration has. */
final class Layers {
  private static final int MOST_LAYERS = 4096;

  private Layers() {}

  static List<Layer> of(ModelConfig config) {
    List<Layer> layers = new ArrayList<>(listed(config).orElseGet(() -> periodic(config)));
    if (window(config).isEmpty()) {
      layers.replaceAll(layer -> layer == Layer.SLIDING ? Layer.FULL : layer);
    }
    long shared = Math.min(layers.size(), config.size("num_kv_shared_layers").orElse(0));
    layers.subList((int) (layers.size() - shared), layers.size()).replaceAll(layer -> Layer.NONE);
    return List.copyOf(layers);
  }

  /** The sliding window, unless it is absent or switched off. */
  static OptionalLong window(ModelConfig config) {
    Json switched = config.get("use_sliding_window");
    return switched.isPresent() && !switched.isTrue()
        ? OptionalLong.empty()
        : config.size("sliding_window", "sliding_window_size");
  }

  private static Optional<List<Layer>> listed(ModelConfig config) {
    Json list =
        config.get(
            "layer_types", "layers_block_type", "hybrid_layer_pattern", "hybrid_override_pattern");
    if (!list.isPresent()) {
      return Optional.empty();
    }
    List<String> names =
        list.isArray()
            ? list.items().stream().map(Json::text).toList()
            : List.of(list.text().split(""));
    long count = config.size("num_hidden_layers").orElse(names.size());
    if (names.size() < count) {
      throw config.refusal(
          list,
          Message.of("kv.config.short_list").with("listed", names.size()).with("layers", count));
    }
    // Some lists go on to name the layers that predict further tokens.
    return Optional.of(names.stream().limit(count).map(Layers::kind).toList());
  }

  private static Layer kind(String name) {
    return switch (name) {
      case "full_attention", "attention", "deepseek_sparse_attention", "*", "0", "G" -> Layer.FULL;
      case "sliding_attention", "1", "L" -> Layer.SLIDING;
      case "linear_attention", "mamba", "M" -> Layer.RECURRENT;
      case "mlp", "moe", "-", "E" -> Layer.NONE;
      default -> throw new NoFormula(Message.of("kv.decline.layer").with("kind", name));
    };
  }

  private static List<Layer> periodic(ModelConfig config) {
    long count = config.required("num_hidden_layers", "n_layer", "num_layers", "n_layers");
    if (count > MOST_LAYERS) {
      throw new NoFormula(Message.of("kv.decline.key").with("key", "num_hidden_layers"));
    }
    IntFunction<Layer> rule = rule(config);
    return IntStream.range(0, (int) count).mapToObj(rule).toList();
  }

  private static IntFunction<Layer> rule(ModelConfig config) {
    Json pattern = config.get("sliding_window_pattern");
    if (pattern.text().matches("[LG]++")) {
      return index -> kind(String.valueOf(pattern.text().charAt(index % pattern.text().length())));
    }
    long period =
        config
            .size(
                "full_attention_interval",
                "sliding_window_pattern",
                "_sliding_window_pattern",
                "global_attn_every_n_layers")
            .orElse(usualPeriod(config.type()));
    if (period > 0) {
      boolean linear = config.get("linear_num_value_heads", "full_attention_interval").isPresent();
      Layer other = linear ? Layer.RECURRENT : Layer.SLIDING;
      return index -> (index + 1) % period == 0 ? Layer.FULL : other;
    }
    // Qwen 2 slides from max_window_layers on, and Mistral and Phi in every layer.
    long full = config.size("max_window_layers").orElse(0);
    return index -> index < full ? Layer.FULL : Layer.SLIDING;
  }

  /** Some families' configurations may leave out that every n-th layer is full. */
  private static int usualPeriod(String type) {
    return switch (type.replaceFirst("_text$", "")) {
      case "gemma2", "gpt_oss" -> 2;
      case "cohere2", "olmo3", "qwen3_next", "qwen3_5", "qwen3_5_moe" -> 4;
      case "gemma3n" -> 5;
      case "gemma3", "gemma4" -> 6;
      default -> 0;
    };
  }
}
