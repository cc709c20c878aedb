package dev.servelens.internal.kv.predict;

/** What one attention layer stores for one token. */
public sealed interface Attention {
  /** Keys and values per head (MHA and GQA). */
  record Heads(long count, long keyDim, long valueDim) implements Attention {}

  /**
   * One compressed vector for all heads (MLA).
   *
   * @param indexDim the width of a sparse model's indexer, or 0
   */
  record Latent(long rank, long ropeDim, long indexDim) implements Attention {}
}
