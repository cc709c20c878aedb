package dev.servelens.internal.study;

import dev.servelens.internal.record.InputException;
import dev.servelens.internal.vocabulary.Message;

/** A {@code name=value} pair from the command line. */
public record Assignment(String name, String value) {
  /** Parses the value of a flag, which the error then names. */
  public static Assignment parse(String flag, String text) {
    int equals = text.indexOf('=');
    if (equals < 1 || text.substring(equals + 1).isBlank()) {
      throw new InputException(Message.of("join.assignment").with("flag", flag).with("text", text));
    }
    return new Assignment(text.substring(0, equals).strip(), text.substring(equals + 1).strip());
  }
}
