package dev.servelens.internal.kv.predict;

/** What a layer keeps for each request. */
public enum Layer {
  /** Keys and values of every token. */
  FULL,
  /** Keys and values of the latest tokens only. */
  SLIDING,
  /** A state of fixed size. */
  RECURRENT,
  /** Nothing: it has no attention, or reads another layer's cache. */
  NONE
}
