package dev.servelens.internal.vocabulary;

/** The canonical unit of a number; it also decides how the number is rounded and shown. */
public enum Unit implements Coded {
  /** A plain number. */
  NONE,
  /** A whole number of things. */
  COUNT,
  TOKENS,
  TOKENS_PER_S,
  REQUESTS_PER_S,
  MS,
  SECONDS,
  /** 0..1, shown as a percentage. */
  SHARE,
  /** A signed fraction such as b/a - 1, shown as a signed percentage. */
  CHANGE,
  /** A ratio, shown as 3.4×. */
  TIMES,
  BYTES,
  GIB,
  WATTS,
  JOULES,
  CELSIUS;

  @Override
  public String labelPrefix() {
    return "vocab.unit";
  }

  /** Whether a symbol follows the number; percentages and ratios carry their own sign. */
  public boolean hasSymbol() {
    return this != NONE && this != COUNT && this != SHARE && this != CHANGE && this != TIMES;
  }
}
