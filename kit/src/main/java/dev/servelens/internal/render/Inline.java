package dev.servelens.internal.render;

import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Writes text so that a Markdown renderer shows it as it is, and links and notifies nobody. */
final class Inline {
  private static final String ALWAYS_SPECIAL = "\\`*[]<>|~$";
  private static final String ZERO_WIDTH_SPACE = "&#8203;";
  private static final Pattern BACKTICKS = Pattern.compile("`++");
  private static final Pattern BLOCK_MARKER =
      Pattern.compile("(?<number>\\d{1,9})[.)](?= |$)|[-+](?=[- ]|$)|=");

  private Inline() {}

  /** Spans that open a line, where a leading dash or number would start a list. */
  static String line(List<Span> spans) {
    String text = join(spans, false).strip();
    Matcher marker = BLOCK_MARKER.matcher(text);
    if (!marker.lookingAt()) {
      return text;
    }
    int at = Math.max(0, marker.end("number"));
    return text.substring(0, at) + '\\' + text.substring(at);
  }

  static String cell(List<Span> spans) {
    return join(spans, true).strip();
  }

  static String text(String raw) {
    String text = Printable.line(raw);
    StringBuilder out = new StringBuilder(text.length() + 8);
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      out.append(needsBackslash(text, i) ? "\\" : "").append(c);
      // A code host turns @name and #12 into notifications and links, backslash or not.
      if ((c == '@' && isWord(text, i + 1)) || (c == '#' && Character.isDigit(at(text, i + 1)))) {
        out.append(ZERO_WIDTH_SPACE);
      }
    }
    return out.toString();
  }

  /** A run of backticks longer than any in the text, and at least {@code shortest}. */
  static String fence(String text, int shortest) {
    int longest =
        BACKTICKS.matcher(text).results().mapToInt(run -> run.group().length()).max().orElse(0);
    return "`".repeat(Math.max(shortest, longest + 1));
  }

  /** Neighbours of one kind are escaped together, since markup can form where they meet. */
  private static String join(List<Span> spans, boolean inTable) {
    StringBuilder out = new StringBuilder();
    int i = 0;
    while (i < spans.size()) {
      boolean code = isCode(spans.get(i));
      StringBuilder stretch = new StringBuilder();
      for (; i < spans.size() && isCode(spans.get(i)) == code; i++) {
        stretch.append(spans.get(i).text());
      }
      out.append(code ? code(stretch.toString(), inTable) : text(stretch.toString()));
    }
    return out.toString();
  }

  private static boolean isCode(Span span) {
    return span.kind() == Span.Kind.CODE;
  }

  private static String code(String raw, boolean inTable) {
    String text = Printable.line(raw);
    String fence = fence(text, 1);
    String pad = fence.length() > 1 ? " " : "";
    return fence + pad + (inTable ? text.replace("|", "\\|") : text) + pad + fence;
  }

  private static boolean needsBackslash(String text, int i) {
    return switch (text.charAt(i)) {
      case '_' -> !(isWord(text, i - 1) && isWord(text, i + 1));
      case '&' -> isWord(text, i + 1) || at(text, i + 1) == '#';
      case '#' -> !isWord(text, i - 1);
      case ':' -> text.startsWith("//", i + 1);
      case '.' -> text.regionMatches(true, i - 3, "www", 0, 3);
      default -> ALWAYS_SPECIAL.indexOf(text.charAt(i)) >= 0;
    };
  }

  private static boolean isWord(String text, int i) {
    return Character.isLetterOrDigit(at(text, i));
  }

  private static char at(String text, int i) {
    return i >= 0 && i < text.length() ? text.charAt(i) : ' ';
  }
}
