package dev.servelens.internal.vocabulary;

/** Whether something is good or bad news; renderers colour by it. */
public enum Tone {
  NEUTRAL,
  GOOD,
  WARN,
  BAD
}
