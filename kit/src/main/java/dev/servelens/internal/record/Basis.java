package dev.servelens.internal.record;

import dev.servelens.internal.vocabulary.Coded;

/** What a setting's value rests on, the most trusted first. */
public enum Basis implements Coded {
  /** {@code --set} or the study file. */
  USER,
  /** The server's own log. */
  LOG,
  RESULT,
  /** A saved command line, serving recipe or environment dump. */
  COMMAND,
  PROSE,
  PATH,
  /** Stated nowhere: worked out from other figures or from the engine's documented default. */
  INFERRED;

  @Override
  public String labelPrefix() {
    return "vocab.basis";
  }
}
