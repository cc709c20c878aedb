package dev.servelens.internal.vocabulary;

/** The values of the {@code engine} setting. */
public final class Engines {
  public static final String VLLM = "vllm";
  public static final String SGLANG = "sglang";
  public static final String LLAMA_CPP = "llama.cpp";
  public static final String OLLAMA = "ollama";
  public static final String TRTLLM = "trtllm";
  public static final String LMDEPLOY = "lmdeploy";
  public static final String TGI = "tgi";

  private Engines() {}
}
