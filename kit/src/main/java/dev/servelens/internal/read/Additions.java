package dev.servelens.internal.read;

import java.util.List;
import java.util.Optional;

/** The formats and log rules that a user has registered. */
public record Additions(List<OwnFormat> formats, List<OwnRule> rules) {
  public static final Additions NONE = new Additions(List.of(), List.of());

  /** The reader of the last format that covers a path within the study. */
  Optional<FormatReader> readerOf(String path) {
    return formats.stream()
        .filter(format -> format.files().matches(path))
        .reduce((earlier, later) -> later)
        .map(FormatReader.class::cast);
  }
}
