package dev.servelens.internal.source;

import dev.servelens.internal.record.InputException;
import dev.servelens.internal.vocabulary.Message;
import dev.servelens.internal.vocabulary.Secrets;
import java.io.EOFException;
import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.util.Objects;

/** Says in words why bytes could not be read. */
public final class Faults {
  private static final int LONGEST_DETAIL = 160;

  private Faults() {}

  /** For a failure to list, open or read a file. */
  public static Message ofFile(IOException failure) {
    if (failure instanceof NoSuchFileException) {
      return Message.of("source.vanished");
    }
    if (failure instanceof CharacterCodingException) {
      return Message.of("source.encoding");
    }
    if (failure instanceof AccessDeniedException) {
      return Message.of("source.denied");
    }
    String reason = failure instanceof FileSystemException system ? system.getReason() : null;
    return Message.of("source.unreadable")
        .with("detail", reason != null ? reason : detail(failure));
  }

  /** For a failure part of the way through a stream. */
  static Message ofStream(Exception failure) {
    if (failure instanceof InputException refusal) {
      return refusal.problem();
    }
    return failure instanceof EOFException
        ? Message.of("source.cut")
        : Message.of("source.corrupt").with("detail", detail(failure));
  }

  /** The first line of a library's own message, which may quote the input. */
  public static String detail(Throwable failure) {
    String said = Objects.requireNonNullElse(failure.getMessage(), "");
    String line = said.lines().findFirst().orElse(failure.getClass().getSimpleName());
    String masked = Secrets.mask(line);
    return masked.substring(0, Math.min(masked.length(), LONGEST_DETAIL));
  }
}
