package dev.servelens.internal.core;

/** Whether something is good or bad news; renderers colour by it. */
public enum Tone {
  NEUTRAL,
  GOOD,
  WARN,
  BAD
}
