package dev.servelens.internal.kv.predict;

import dev.servelens.internal.vocabulary.Message;

/** Thrown where no formula is reliable. It is an answer, and ends up as the reason in a result. */
public final class NoFormula extends RuntimeException {
  private static final long serialVersionUID = 1;

  private final transient Message reason;

  public NoFormula(Message reason) {
    super(reason.key());
    this.reason = reason;
  }

  public Message reason() {
    return reason;
  }
}
