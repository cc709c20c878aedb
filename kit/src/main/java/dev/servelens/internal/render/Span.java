package dev.servelens.internal.render;

import dev.servelens.internal.record.Origin;
import java.util.List;

/**
 * A stretch of translated text. It is always plain text, which the renderer escapes.
 *
 * @param origins where a figure was read, for renderers that can show it
 */
public record Span(String text, Kind kind, List<Origin> origins) {
  /** How the text may be set. */
  public enum Kind {
    TEXT,
    /** A number, with its unit. */
    FIGURE,
    /** A name, path or flag to be copied exactly. */
    CODE
  }

  static Span text(String text) {
    return new Span(text, Kind.TEXT, List.of());
  }
}
