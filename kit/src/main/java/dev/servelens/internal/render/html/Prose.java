package dev.servelens.internal.render.html;

import dev.servelens.internal.render.Printable;
import dev.servelens.internal.render.Span;
import dev.servelens.internal.render.Words;
import dev.servelens.internal.vocabulary.Message;
import dev.servelens.internal.vocabulary.Tone;
import java.util.List;
import java.util.Locale;

/** Writes translated sentences as HTML. All users' text passes through {@link #escape}. */
record Prose(Words words, Medium medium) {
  static String escape(String text) {
    return Printable.markup(text);
  }

  static String toneClass(Tone tone) {
    return tone.name().toLowerCase(Locale.ROOT);
  }

  String heading(Message message) {
    return escape(words.heading(message));
  }

  String sentence(Message message) {
    return spans(words.spans(message));
  }

  String spans(List<Span> spans) {
    StringBuilder html = new StringBuilder();
    for (Span span : spans) {
      String text = escape(span.text());
      html.append(
          switch (span.kind()) {
            case TEXT -> text;
            case CODE -> "<code>" + text + "</code>";
            case FIGURE -> figure(text, medium.origins().apply(span.origins()));
          });
    }
    return html.toString();
  }

  /** A bare count is left plain, so that the figures with a unit stand out. */
  private static String figure(String text, String origins) {
    boolean bare = origins.isEmpty() && Character.isDigit(text.charAt(text.length() - 1));
    return bare ? text : "<span class=\"f\"" + origins + ">" + text + "</span>";
  }
}
