package dev.servelens.internal.kv.predict;

import dev.servelens.internal.vocabulary.Message;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;

/**
 * The numbers of a model that decide the size of its KV cache.
 *
 * @param window the sliding layers' window, or 0
 * @param predictorLayers the full-attention layers that multi-token prediction adds, or 0
 * @param longest the longest context that the model was made for
 * @param stateType the type that the checkpoint asks for its recurrent state, or empty
 */
public record ModelShape(
    String type,
    List<Layer> layers,
    Attention full,
    Attention sliding,
    long window,
    Optional<RecurrentState> state,
    String stateType,
    long predictorLayers,
    OptionalLong longest) {
  /** Each of these keys marks a design whose cache the formulas here would get wrong. */
  private static final String[] WITHOUT_FORMULA =
      """
      compress_ratios linear_attn_config sparse_attention_config block_configs attn_type_list
      cross_attention_layers attn_layer_period full_attn_idxs layer_group_size index_topk_freq
      zero_expert_num encoder_layers cla_share_factor"""
          .split("\\s");

  private static final long MAMBA_CHUNK = 256;

  /**
   * Reads the shape.
   *
   * @throws NoFormula for a design that no formula here covers
   */
  public static ModelShape of(ModelConfig config) {
    declineUnknownDesigns(config);
    List<Layer> layers = Layers.of(config);
    boolean recurrent = layers.contains(Layer.RECURRENT);
    if (!layers.contains(Layer.FULL) && !layers.contains(Layer.SLIDING)) {
      throw new NoFormula(Message.of("kv.decline.no_attention"));
    }
    for (String key : config.keys()) {
      if (!recurrent
          && (key.startsWith("mamba_") || key.startsWith("ssm_") || key.equals("state_size"))) {
        throw new NoFormula(Message.of("kv.decline.key").with("key", key));
      }
    }
    boolean latent = config.size("kv_lora_rank").isPresent();
    if (layers.contains(Layer.SLIDING) && (recurrent || latent)) {
      throw new NoFormula(Message.of("kv.decline.mixed"));
    }
    Attention full =
        latent ? latent(config) : heads(config, "global_", "num_global_key_value_heads");
    return new ModelShape(
        config.type(),
        layers,
        full,
        latent ? full : heads(config, "swa_", "swa_num_key_value_heads"),
        Layers.window(config).orElse(0),
        recurrent ? Optional.of(state(config)) : Optional.empty(),
        config.get("mamba_ssm_cache_dtype", "mamba_ssm_dtype").text(),
        config
            .size("num_nextn_predict_layers", "mtp_num_hidden_layers", "num_mtp_modules")
            .orElse(config.type().startsWith("qwen3_next") ? 1 : 0),
        config.size("max_position_embeddings", "n_positions", "seq_length", "max_seq_len"));
  }

  public boolean has(Layer kind) {
    return layers.contains(kind);
  }

  public long count(Layer kind) {
    return Collections.frequency(layers, kind);
  }

  private static void declineUnknownDesigns(ModelConfig config) {
    if (config.get("compress_ratios").isPresent() || config.type().startsWith("deepseek_v4")) {
      throw new NoFormula(Message.of("kv.decline.compressed"));
    }
    for (String key : WITHOUT_FORMULA) {
      if (config.get(key).isPresent()) {
        throw new NoFormula(Message.of("kv.decline.key").with("key", key));
      }
    }
    if (config.get("indexer_types").items().stream()
        .anyMatch(type -> type.text().equals("shared"))) {
      throw new NoFormula(Message.of("kv.decline.key").with("key", "indexer_types"));
    }
    // MiMo states a chunk size too, but only as another name for its window.
    if (config.get("attention_chunk_size").isPresent() && Layers.window(config).isEmpty()) {
      throw new NoFormula(Message.of("kv.decline.key").with("key", "attention_chunk_size"));
    }
  }

  private static Attention latent(ModelConfig config) {
    return new Attention.Latent(
        config.required("kv_lora_rank"),
        config.required("qk_rope_head_dim"),
        config.size("index_head_dim").orElse(0));
  }

  /** A kind of layer may have keys of its own, which begin with a prefix. */
  private static Attention heads(ModelConfig config, String prefix, String countKey) {
    long keyDim =
        config
            .size(prefix + "head_dim", "head_dim", "attention_head_dim", "kv_channels")
            .orElseGet(
                () ->
                    Math.max(
                        1,
                        config.required("hidden_size", "n_embd", "d_model") / queryHeads(config)));
    long count =
        config
            .size(
                countKey,
                "num_key_value_heads",
                "num_attention_groups",
                "multi_query_group_num",
                "num_kv_heads",
                "n_head_kv")
            .orElseGet(() -> queryHeads(config));
    boolean single =
        config.get("multi_query").isTrue() && !config.get("new_decoder_architecture").isTrue();
    return new Attention.Heads(
        single ? 1 : count,
        keyDim,
        config.size(prefix + "v_head_dim", "v_head_dim").orElse(keyDim));
  }

  private static long queryHeads(ModelConfig config) {
    return config.required("num_attention_heads", "n_head", "n_heads");
  }

  private static RecurrentState state(ModelConfig config) {
    if (config.get("linear_num_value_heads").isPresent()) {
      long keyDim = config.required("linear_key_head_dim");
      long keys = config.required("linear_num_key_heads") * keyDim;
      long values =
          config.required("linear_num_value_heads") * config.required("linear_value_head_dim");
      return new RecurrentState(
          2 * keys + values, 0, 0, config.required("linear_conv_kernel_dim"), values * keyDim, 0);
    }
    long heads =
        config
            .size("mamba_num_heads", "mamba_n_heads")
            .orElseThrow(
                () ->
                    new NoFormula(Message.of("kv.decline.layer").with("kind", "linear_attention")));
    long inner = heads * config.required("mamba_head_dim", "mamba_d_head");
    long size = config.required("ssm_state_size", "mamba_d_state");
    return new RecurrentState(
        inner,
        config.required("n_groups", "mamba_n_groups"),
        2 * size,
        config.required("conv_kernel", "mamba_d_conv"),
        inner * size,
        config.size("chunk_size", "mamba_chunk_size").orElse(MAMBA_CHUNK));
  }
}
