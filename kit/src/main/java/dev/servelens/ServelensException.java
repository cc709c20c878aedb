package dev.servelens;

import dev.servelens.internal.record.InputException;
import dev.servelens.internal.render.Words;
import java.util.function.Supplier;

/**
 * Bad input or a bad call. The message names the file and line, where there is one, and the remedy.
 */
public final class ServelensException extends RuntimeException {
  private static final long serialVersionUID = 1;

  private ServelensException(InputException cause) {
    super(Words.ENGLISH.text(cause.problem()), cause);
  }

  /** Runs internal code for the API, putting its refusals into words. */
  static <T> T guard(Supplier<T> work) {
    try {
      return work.get();
    } catch (InputException e) {
      throw new ServelensException(e);
    }
  }
}
