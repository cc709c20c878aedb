package dev.servelens.internal.read.worklog;

import java.util.List;
import java.util.regex.Pattern;

/** Tells a person's writing from a program's output by its lines, those inside fences aside. */
record Texture(int lines, int stamped, int headings, int items, int fences) {
  private static final Pattern STAMPED =
      Pattern.compile(
          "(?:\\([\\w ]{1,40}+=\\d++\\) *+|\\[)?(?:(?:INFO|DEBUG|WARNING|ERROR)\\b|\\d{4}[-/]\\d\\d[-/]\\d\\d[ T]\\d\\d:\\d\\d:\\d\\d"
              + "|time=|GIN]|TensorRT-LLM]|\\d++\\.\\d\\d\\.\\d{3}\\.\\d{3} |(?:llama|ggml|load|print|common|sched)_\\w++:|(?:srv|slot) ++\\w++:|main: (?![\\d~]))");
  private static final Pattern HEADING = Pattern.compile("#{1,6} \\S");
  private static final Pattern ITEM = Pattern.compile("[-*•] \\S|\\|[ :]?--|\\d\\. \\S");

  static Texture of(List<String> text) {
    boolean fenced = false;
    int lines = 0;
    int stamped = 0;
    int headings = 0;
    int items = 0;
    int fences = 0;
    for (String written : text) {
      String line = written.strip();
      if (line.startsWith("```")) {
        fenced = !fenced;
        fences += fenced && stamped == 0 ? 1 : 0;
        items++;
      } else if (!fenced && !line.isEmpty()) {
        lines++;
        stamped += isStamped(line) ? 1 : 0;
        headings += HEADING.matcher(line).lookingAt() ? 1 : 0;
        items += ITEM.matcher(line).lookingAt() ? 1 : 0;
      }
    }
    return new Texture(lines, stamped, headings, items, fences);
  }

  /** Whether the line begins as a server's log lines do. */
  static boolean isStamped(String line) {
    return STAMPED.matcher(line).lookingAt();
  }

  boolean isPrinted() {
    return stamped * 4 > lines && !isMarkedUp();
  }

  boolean isMarkedUp() {
    return fences > 0 || (headings > 0 && items > 0 && (headings + items) * 8 >= lines);
  }
}
