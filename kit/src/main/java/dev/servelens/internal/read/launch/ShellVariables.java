package dev.servelens.internal.read.launch;

import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The variables of a script or a justfile. One is filled in only when the text gives it one fixed
 * value: a loop's, or a default that a caller may override, stays unknown.
 */
public final class ShellVariables {
  private static final Pattern ASSIGNMENT =
      Pattern.compile(
          "(?:(?:export|readonly|local|declare|set) )?(?<name>[A-Za-z_]\\w{0,80}+)(?:(?<adds>\\+)?=| := )(?<value>.*+)");
  private static final Pattern LITERAL =
      Pattern.compile(
          "(?:\"(?<double>[^\"$`]*+)\"|'(?<single>[^']*+)'|(?<bare>[^\\s\"'$`(;]*+))\\s*+(?:#.*+)?");
  private static final Pattern REBOUND =
      Pattern.compile(
          "\\b(?:for|read(?: -r)?) (?<name>\\w{1,80}+)|[\\s;)&|](?<other>[A-Za-z_]\\w{0,80}+)\\+?=");
  private static final Pattern VARIABLE =
      Pattern.compile(
          "\\$(?:\\{(?<braced>\\w{1,80}+)}|(?<plain>\\w{1,80}+))|\\{\\{(?<just>\\w{1,80}+)}}");

  private final Map<String, String> fixed = new LinkedHashMap<>();
  private final Set<String> varying = new HashSet<>();

  /** Takes the next line. */
  public void learn(String text) {
    Matcher assignment = ASSIGNMENT.matcher(text);
    if (assignment.matches()) {
      String name = assignment.group("name");
      Matcher literal = LITERAL.matcher(assignment.group("value"));
      String value = literal.matches() ? firstOf(literal, "double", "single", "bare") : null;
      if (value == null
          || assignment.group("adds") != null
          || value.length() > Script.LONGEST_COMMAND
          || !value.equals(fixed.getOrDefault(name, value))) {
        vary(name);
      } else if (!varying.contains(name)) {
        fixed.put(name, value);
      }
    } else if (!text.startsWith("#")) {
      Matcher rebound = REBOUND.matcher(text);
      while (rebound.find()) {
        vary(firstOf(rebound, "name", "other"));
      }
    }
  }

  /** The engine's own variables, as they would stand before a command. */
  String exports() {
    return fixed.entrySet().stream()
        .filter(entry -> entry.getKey().startsWith("VLLM_") || entry.getKey().startsWith("SGLANG_"))
        .map(entry -> entry.getKey() + "=" + entry.getValue() + " ")
        .collect(Collectors.joining());
  }

  public String filledIn(String text) {
    Matcher variable = VARIABLE.matcher(text);
    StringBuilder filled = new StringBuilder();
    while (filled.length() < Script.LONGEST_COMMAND && variable.find()) {
      String value =
          fixed.getOrDefault(firstOf(variable, "braced", "plain", "just"), variable.group());
      variable.appendReplacement(filled, Matcher.quoteReplacement(value));
    }
    return variable.appendTail(filled).toString();
  }

  private void vary(String name) {
    varying.add(name);
    fixed.remove(name);
  }

  private static String firstOf(Matcher match, String... groups) {
    return Stream.of(groups).map(match::group).filter(Objects::nonNull).findFirst().orElse("");
  }
}
