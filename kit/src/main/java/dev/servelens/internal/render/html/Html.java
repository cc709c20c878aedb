package dev.servelens.internal.render.html;

import dev.servelens.internal.doc.Document;
import dev.servelens.internal.render.Words;
import java.nio.charset.StandardCharsets;
import java.util.List;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.function.Uncheck;

/** A document as HTML. Threads may call these methods at once. */
public final class Html {
  private Html() {}

  /** One file that loads nothing else, with a switch if there are several languages. */
  public static String page(Document document, List<Words> languages) {
    return new Page(document, languages).html();
  }

  /** A style sheet or the script. */
  static String asset(String name) {
    return Uncheck.get(
        () -> IOUtils.resourceToString("/dev/servelens/page/" + name, StandardCharsets.UTF_8));
  }

  /** Markup for a notebook cell, with the languages one after the other. */
  public static String fragment(Document document, List<Words> languages) {
    return new Fragment(document).html(languages);
  }
}
