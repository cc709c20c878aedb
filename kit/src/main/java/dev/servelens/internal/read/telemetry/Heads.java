package dev.servelens.internal.read.telemetry;

import dev.servelens.internal.read.Sink;
import dev.servelens.internal.read.grid.Delimited;
import dev.servelens.internal.source.Source;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;

/** Looks at the start of a file, cheaply enough for a reader's claim. */
final class Heads {
  private static final int LONGEST_LINE = 16_384;

  private Heads() {}

  /** The first lines that are not blank. */
  static List<String> lines(Source source, int count) throws IOException {
    List<String> lines = new ArrayList<>();
    Iterator<String> all = source.headText().lines().iterator();
    while (lines.size() < count && all.hasNext()) {
      String line = all.next();
      if (!line.isBlank() && line.length() <= LONGEST_LINE) {
        lines.add(line);
      }
    }
    return lines;
  }

  /** The first rows of delimited text. */
  static List<List<String>> rows(Source source, int count) throws IOException {
    Source head = Source.of(source.name(), String.join("\n", lines(source, count)) + "\n");
    return Delimited.read(head, new Sink()).stream().map(row -> row.cells()).toList();
  }

  static boolean isJson(Source source) throws IOException {
    String head = source.headText();
    String start = head.substring(0, Math.min(head.length(), 200)).strip();
    return start.startsWith("{")
        || (start.startsWith("[") && start.substring(1).strip().startsWith("{"));
  }

  static boolean isMarkdown(Source source) {
    return source.fileName().toLowerCase(Locale.ROOT).endsWith(".md");
  }
}
