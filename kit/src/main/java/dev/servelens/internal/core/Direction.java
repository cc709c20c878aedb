package dev.servelens.internal.core;

/** Which way a metric improves. */
public enum Direction {
  HIGHER,
  LOWER,
  NEITHER
}
