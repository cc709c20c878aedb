package dev.servelens.internal.vocabulary;

/** Which way a metric improves. */
public enum Direction {
  HIGHER,
  LOWER,
  NEITHER
}
