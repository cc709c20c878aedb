package dev.servelens.internal.read.telemetry;

import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * One line of Prometheus's text format.
 *
 * @param stamp the time that follows the value, or empty
 */
record Exposition(int line, String name, Map<String, String> labels, double value, String stamp) {
  private static final Pattern NAME = Pattern.compile("[A-Za-z_][\\w:]{0,200}+");
  private static final Pattern LABEL = Pattern.compile("[\\s,]*+(?<key>\\w++)\\s*+=\\s*+\"");
  private static final Pattern CLOSE = Pattern.compile("[\\s,]*+}");
  private static final Pattern VALUE =
      Pattern.compile(
          "\\s++(?<value>[-+]?(?:\\d++\\.?+\\d*+(?:[eE][-+]?\\d{1,3})?|Inf|NaN))(?:\\s++(?<stamp>[\\d.]{1,30}+))?\\s*+");

  /** Empty for a comment, or a line that is not whole. A value that is not finite is NaN. */
  static Optional<Exposition> parse(int line, String text) {
    Matcher name = NAME.matcher(text);
    if (!name.lookingAt()) {
      return Optional.empty();
    }
    Map<String, String> labels = new TreeMap<>();
    int end =
        text.startsWith("{", name.end()) ? readLabels(text, name.end() + 1, labels) : name.end();
    Matcher value = VALUE.matcher(text);
    if (end < 0 || !value.region(end, text.length()).matches()) {
      return Optional.empty();
    }
    double number =
        value.group("value").endsWith("Inf")
            ? Double.NaN
            : Double.parseDouble(value.group("value"));
    return Optional.of(
        new Exposition(
            line,
            name.group(),
            labels,
            Double.isFinite(number) ? number : Double.NaN,
            Objects.requireNonNullElse(value.group("stamp"), "")));
  }

  /** A label's value, or empty. */
  String label(String key) {
    return labels.getOrDefault(key, "");
  }

  /** The position after the closing brace, or -1. */
  private static int readLabels(String text, int from, Map<String, String> labels) {
    Matcher label = LABEL.matcher(text);
    int at = from;
    while (at <= text.length() && label.region(at, text.length()).lookingAt()) {
      StringBuilder value = new StringBuilder();
      for (at = label.end(); at < text.length() && text.charAt(at) != '"'; at++) {
        boolean escaped = text.charAt(at) == '\\' && at + 1 < text.length();
        value.append(text.charAt(escaped ? ++at : at));
      }
      labels.put(label.group("key"), value.toString());
      at++;
    }
    Matcher close = CLOSE.matcher(text);
    return at <= text.length() && close.region(at, text.length()).lookingAt() ? close.end() : -1;
  }
}
