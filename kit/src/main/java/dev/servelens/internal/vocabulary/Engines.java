package dev.servelens.internal.vocabulary;

import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;

/** The values of the {@code engine} setting. */
public final class Engines {
  public static final String VLLM = "vllm";
  public static final String SGLANG = "sglang";
  public static final String LLAMA_CPP = "llama.cpp";
  public static final String OLLAMA = "ollama";
  public static final String TRTLLM = "trtllm";
  public static final String LMDEPLOY = "lmdeploy";
  public static final String TGI = "tgi";
  public static final String MLX = "mlx";

  private static final List<String> KNOWN =
      List.of(VLLM, SGLANG, LLAMA_CPP, OLLAMA, TRTLLM, LMDEPLOY, TGI);

  private static final Pattern OTHERS =
      Pattern.compile(
          "(?i)o?mlx(?:[-_ ]lm)?|lm[-_ ]?studio|mlc(?:[-_ ]llm)?|exllama[-_ ]?(?:v\\d)?|k?transformers|hugging ?face|nim");
  private static final Pattern REWRITE = Pattern.compile("(?:nano|mini|tiny)(?:vllm|sglang)");

  private static final Pattern KERNELS =
      Pattern.compile(
          "(?i)flash[-_ ]?(?:infer|att|mla)|\\bfa[2-4]\\b|cutlass|aiter|xformers|deep_?gemm|nccl|mnnvl");

  private Engines() {}

  /** Whether a name is that of a library of kernels, which runs inside an engine. */
  public static boolean isKernel(String name) {
    return KERNELS.matcher(name).find();
  }

  /** Whether a name says more than which engine it is, as "vllm-fp8" does. */
  public static boolean isBuild(String name) {
    return KNOWN.contains(of(name))
        && !name.matches(
            "(?i)vllm|sgl(?:ang)?|llama[-._ ]?(?:cpp|server)|(?:trt|tensorrt)[-_ ]?(?:llm)?|ollama|lmdeploy|tgi");
  }

  /** Whether the name is that of a known engine. */
  public static boolean isKnown(String name) {
    return KNOWN.contains(of(name))
        || OTHERS.matcher(name).matches()
        || REWRITE.matcher(name.toLowerCase(Locale.ROOT).replaceAll("[^a-z]", "")).matches();
  }

  /** The engine that a framework's or a server's name stands for; else the name in lower case. */
  public static String of(String name) {
    String word = name.toLowerCase(Locale.ROOT).replaceAll("[^a-z]", "");
    // Small rewrites of an engine share its name and none of its flags or defaults.
    if (REWRITE.matcher(word).lookingAt()) {
      return name.toLowerCase(Locale.ROOT);
    }
    if (word.contains("sglang") || word.contains("vllm")) {
      return word.contains("sglang") ? SGLANG : VLLM;
    }
    if (word.equals("mlxlm")) {
      return MLX;
    }
    if (word.equals("sgl")) {
      return SGLANG;
    }
    if (word.endsWith("trt") || word.contains("trtllm") || word.contains("tensorrt")) {
      return TRTLLM;
    }
    if (word.startsWith("llamacpp") || word.startsWith("llamaserver")) {
      return LLAMA_CPP;
    }
    return word.startsWith(OLLAMA)
        ? OLLAMA
        : word.equals("unknown") ? "" : name.toLowerCase(Locale.ROOT);
  }
}
