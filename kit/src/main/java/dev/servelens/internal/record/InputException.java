package dev.servelens.internal.record;

import dev.servelens.internal.vocabulary.Message;

/**
 * Bad input or a bad call. The message says what is wrong and what to do; no stack trace is shown.
 */
public final class InputException extends RuntimeException {
  private static final long serialVersionUID = 1;

  private final transient Message problem;

  public InputException(Message problem) {
    super(problem.key() + " " + problem.arguments());
    this.problem = problem;
  }

  /** A problem at a place in a file, which the message then opens with. */
  public InputException(Origin origin, Message problem) {
    this(
        origin.isKnown()
            ? Message.of("vocab.at").with("origin", origin).with("problem", problem)
            : problem);
  }

  public Message problem() {
    return problem;
  }
}
