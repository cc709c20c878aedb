package dev.servelens.internal.read.log;

import dev.servelens.internal.source.Line;
import dev.servelens.internal.source.Source;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The lines of the structures that Rust prints with one field to a line, read when first asked. */
final class Continuations {
  private static final int MOST_LINES = 200;

  /** A field or a lone value, at the end of a line with any prefix. */
  private static final Pattern ITEM =
      Pattern.compile("(?:^|\\s)((?:[a-z_]{1,60}+: )?\\S{1,500}+)(?<=[,(\\[])[\\s│]*+$");

  private final Source source;
  private @Nullable Map<Integer, StringBuilder> bodies;
  private int opened;

  Continuations(Source source) {
    this.source = source;
  }

  static boolean opens(String line) {
    return line.contains("Args {") && line.matches(".*\\{[\\s│]*+");
  }

  /** The fields that follow this line, as if they stood on it. */
  String after(int line) {
    if (bodies == null) {
      Map<Integer, StringBuilder> found = new HashMap<>();
      try {
        source.forEachLine(each -> take(each, found));
      } catch (IOException failure) {
        throw new UncheckedIOException(failure);
      }
      bodies = found;
    }
    return bodies.getOrDefault(line, new StringBuilder()).toString();
  }

  private void take(Line line, Map<Integer, StringBuilder> found) {
    StringBuilder body = found.get(opened);
    if (opens(line.text())) {
      opened = line.number();
      found.put(opened, new StringBuilder());
    } else if (body != null && !line.text().isBlank()) {
      Matcher item = ITEM.matcher(line.text());
      if (line.number() - opened < MOST_LINES && item.find()) {
        body.append(' ').append(item.group(1));
      } else {
        opened = 0;
      }
    }
  }
}
