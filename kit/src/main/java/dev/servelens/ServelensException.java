package dev.servelens;

import dev.servelens.internal.record.InputException;
import dev.servelens.internal.vocabulary.Message;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.concurrent.CompletionException;

/**
 * Bad input or a bad call. The message names the file and line, where there is one, and the remedy.
 */
public final class ServelensException extends RuntimeException {
  private static final long serialVersionUID = 1;

  private final InputException refusal;

  /** Internal code, which may read or write files. */
  @FunctionalInterface
  interface Work<T> {
    T get() throws IOException;
  }

  ServelensException(Message problem) {
    this(new InputException(problem));
  }

  private ServelensException(InputException cause) {
    // Under a notebook's cell, a trace of the kernel's own frames would bury the sentence.
    super(
        Notebook.language().first().text(cause.problem()),
        Notebook.isInstalled() ? null : cause,
        true,
        !Notebook.isInstalled());
    this.refusal = cause;
  }

  /** The message in a language; {@link Language#BOTH} gives English. */
  public String getMessage(Language language) {
    return language.say(refusal.problem());
  }

  /** Runs internal code for the API, putting its refusals into words. */
  static <T> T guard(Work<T> work) {
    try {
      return work.get();
    } catch (InputException e) {
      throw new ServelensException(e);
    } catch (CompletionException e) {
      throw e.getCause() instanceof InputException cause ? new ServelensException(cause) : e;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
