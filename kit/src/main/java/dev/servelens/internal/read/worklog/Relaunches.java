package dev.servelens.internal.read.worklog;

import dev.servelens.internal.source.Line;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Tells whether two places in a document show the output of different launches. */
final class Relaunches {
  /** A command's own output begins within so many lines of its end. */
  private static final int OUTPUT_WITHIN = 5;

  /** The programs that load a model; a benchmark's client starts nothing. */
  private static final Pattern LAUNCH =
      Pattern.compile(
          "(?:vllm|sglang) serve \\S|(?:api_server|launch_server|llama-[a-z-]{3,14}+|[/\\\\](?:main|server))(?:\\.exe|\\.py)? ++[-\\\\]");

  /** A shell repeats the command that died. */
  private static final Pattern ECHO =
      Pattern.compile("(?i)\\b(?:abort(?:ed)?|killed|segmentation|core dumped)\\b");

  /** Each command without its spacing, by its last line. */
  private final NavigableMap<Integer, String> commands = new TreeMap<>();

  Relaunches(List<Line> lines) {
    for (int at = 0; at < lines.size(); at++) {
      String text = lines.get(at).text();
      Matcher launch = LAUNCH.matcher(text);
      if (launch.find() && !ECHO.matcher(text).find()) {
        StringBuilder command = new StringBuilder(text.substring(launch.start()));
        while (lines.get(at).text().endsWith("\\") && at + 1 < lines.size()) {
          command.append(lines.get(++at).text());
        }
        commands.put(lines.get(at).number(), command.toString().replaceAll("[\\s\\\\`]", ""));
      }
    }
  }

  /** Whether the later line is right below a command, and the earlier one below another. */
  boolean part(int one, int other) {
    int later = Math.max(one, other);
    Map.Entry<Integer, String> first = commands.lowerEntry(Math.min(one, other));
    Map.Entry<Integer, String> second = commands.lowerEntry(later);
    return first != null
        && second != null
        && later - second.getKey() <= OUTPUT_WITHIN
        && !first.getValue().equals(second.getValue());
  }
}
