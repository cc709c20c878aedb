package dev.servelens.internal.kv;

import dev.servelens.internal.vocabulary.Coded;

/** What a count of KV tokens means. Counts under different rules cannot be compared. */
public enum CountRule implements Coded {
  /** Token slots: every token of every request takes one. */
  PLAIN,
  /** vLLM to 0.20.0 on a hybrid model: one layer group's share of the blocks. */
  SHARE,
  /** vLLM from 0.20.1 on a hybrid model: the full-length requests that fit, times their length. */
  CONTEXT;

  @Override
  public String labelPrefix() {
    return "kv.rule";
  }
}
