package dev.servelens.internal.kv.predict;

import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The cache-related numbers of some public models, and a short way to ask for a prediction. */
final class Models {
  private static final String DELTA_NET =
      " full_attention_interval=4 linear_conv_kernel_dim=4 linear_key_head_dim=128 linear_num_key_heads=16 linear_value_head_dim=128 head_dim=256";
  private static final String LATENT =
      " kv_lora_rank=512 qk_rope_head_dim=64 num_nextn_predict_layers=1";

  private static final Map<String, String> KEYS =
      Map.ofEntries(
          Map.entry(
              "llama-8b",
              "num_hidden_layers=32 hidden_size=4096 num_attention_heads=32 num_key_value_heads=8"),
          Map.entry(
              "llama-70b",
              "num_hidden_layers=80 hidden_size=8192 num_attention_heads=64 num_key_value_heads=8"),
          Map.entry(
              "qwen2.5-7b",
              "num_hidden_layers=28 hidden_size=3584 num_attention_heads=28 num_key_value_heads=4 sliding_window=4096 use_sliding_window=false"),
          Map.entry(
              "qwen3-235b",
              "num_hidden_layers=94 hidden_size=4096 num_attention_heads=64 num_key_value_heads=4 head_dim=128"),
          Map.entry("deepseek-r1", "num_hidden_layers=61 num_key_value_heads=128" + LATENT),
          Map.entry("glm-5", "num_hidden_layers=78 head_dim=64 index_head_dim=128" + LATENT),
          Map.entry(
              "gpt-oss-20b",
              "model_type=\"gpt_oss\" num_hidden_layers=24 num_key_value_heads=8 head_dim=64 sliding_window=128"),
          Map.entry(
              "gemma4-26b",
              "model_type=\"gemma4_text\" num_hidden_layers=30 num_key_value_heads=8 head_dim=256 sliding_window=1024 global_head_dim=512 num_global_key_value_heads=2"),
          Map.entry(
              "gemma4-e4b",
              "model_type=\"gemma4_text\" num_hidden_layers=42 num_key_value_heads=2 head_dim=256 sliding_window=512 global_head_dim=512 num_kv_shared_layers=18"),
          Map.entry(
              "laguna",
              "num_hidden_layers=48 num_key_value_heads=8 head_dim=128 sliding_window=512 sliding_window_pattern=\"GLLL\""),
          Map.entry(
              "qwen3-next",
              "num_hidden_layers=48 num_key_value_heads=2 linear_num_value_heads=32" + DELTA_NET),
          Map.entry(
              "qwen3.6-35b",
              "num_hidden_layers=40 num_key_value_heads=2 linear_num_value_heads=32 mtp_num_hidden_layers=1 mamba_ssm_dtype=\"float32\""
                  + DELTA_NET),
          Map.entry(
              "qwen3.8-27b",
              "num_hidden_layers=64 num_key_value_heads=4 linear_num_value_heads=48 mtp_num_hidden_layers=1 mamba_ssm_dtype=\"float32\""
                  + DELTA_NET),
          Map.entry(
              "nemotron-30b",
              "num_key_value_heads=2 head_dim=128 mamba_num_heads=64 mamba_head_dim=64 n_groups=8 ssm_state_size=128 conv_kernel=4 chunk_size=128 mamba_ssm_cache_dtype=\"float32\" hybrid_override_pattern=\""
                  + "ME".repeat(23)
                  + "*".repeat(6)
                  + "\""));

  private Models() {}

  /** A model by name, with any further {@code key=json} pairs after it. */
  static ModelConfig config(String model) {
    String[] parts = model.split(" ", 2);
    String pairs = KEYS.get(parts[0]) + (parts.length > 1 ? " " + parts[1] : "");
    return ModelConfig.parse(
        "config.json",
        Stream.of(pairs.split(" "))
            .map(pair -> "\"" + pair.replaceFirst("=", "\": "))
            .collect(Collectors.joining(",\n", "{", "}")));
  }

  static PredictedCapacity predict(String model, String settings) {
    return predict(config(model), settings);
  }

  static PredictedCapacity predict(ModelConfig config, String settings) {
    Deployment server = Deployment.NONE;
    for (String pair : settings.split(" +")) {
      server = server.with(Knob.named(pair.split("=")[0]), pair.split("=")[1]);
    }
    return CapacityPredictor.predict(config, server);
  }

  static Capacity capacity(String model, String settings) {
    return predict(model, settings).capacity().orElseThrow();
  }
}
