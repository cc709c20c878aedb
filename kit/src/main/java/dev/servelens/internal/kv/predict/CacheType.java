package dev.servelens.internal.kv.predict;

import dev.servelens.internal.vocabulary.Message;

/**
 * Bytes per element of a cache's keys and of its values.
 *
 * @param packedLatent whether it is DeepSeek's {@code fp8_ds_mla} layout
 */
record CacheType(String name, double key, double value, boolean packedLatent) {
  /** A 4-byte scale stands beside each so many 8-bit elements. */
  private static final long SCALE_GROUP = 128;

  /** A type of vLLM or SGLang. */
  static CacheType ofServer(String name) {
    double bytes =
        switch (name.replaceFirst("^torch\\.", "")) {
          case "auto", "bf16", "bfloat16", "f16", "fp16", "float16", "half" -> 2;
          case "f32", "fp32", "float32" -> 4;
          case "fp8",
              "fp8_e4m3",
              "fp8_e5m2",
              "fp8_inc",
              "fp8_ds_mla",
              "float8_e4m3fn",
              "float8_e4m3fnuz",
              "float8_e5m2" ->
              1;
          default -> throw unknown(name);
        };
    return new CacheType(name, bytes, bytes, name.equals("fp8_ds_mla"));
  }

  /** One type of llama.cpp, or that of the keys and that of the values as {@code q8_0/q4_0}. */
  static CacheType ofLlamaCpp(String name) {
    String[] parts = name.split("[/,]", 2);
    return new CacheType(name, ggml(parts[0]), ggml(parts[parts.length - 1]), false);
  }

  /**
   * Bytes of one token in one layer on one of {@code ranks}. Heads are copied once each has one.
   */
  double bytes(Attention attention, long ranks) {
    if (attention instanceof Attention.Heads heads) {
      if (packedLatent) {
        throw unknown(name);
      }
      return Math.max(1, heads.count() / ranks) * (heads.keyDim() * key + heads.valueDim() * value);
    }
    Attention.Latent latent = (Attention.Latent) attention;
    double main =
        packedLatent
            ? scaled(latent.rank()) + 2.0 * latent.ropeDim()
            : (latent.rank() + latent.ropeDim()) * key;
    return main + scaled(latent.indexDim());
  }

  private static long scaled(long elements) {
    return elements + elements / SCALE_GROUP * Float.BYTES;
  }

  private static double ggml(String name) {
    return switch (name) {
      case "f32" -> 4;
      case "auto", "f16", "bf16" -> 2;
      case "q8_0" -> 34 / 32.0;
      case "q5_1" -> 24 / 32.0;
      case "q5_0" -> 22 / 32.0;
      case "q4_1" -> 20 / 32.0;
      case "q4_0", "iq4_nl" -> 18 / 32.0;
      default -> throw unknown(name);
    };
  }

  private static NoFormula unknown(String name) {
    return new NoFormula(Message.of("kv.decline.dtype").with("dtype", name));
  }
}
