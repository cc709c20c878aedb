package dev.servelens.internal.read.worklog;

import dev.servelens.internal.read.launch.CommandLines;
import dev.servelens.internal.record.Basis;
import dev.servelens.internal.record.Failure;
import dev.servelens.internal.record.Settings;
import dev.servelens.internal.record.Start;
import dev.servelens.internal.source.Line;
import dev.servelens.internal.vocabulary.Setting;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.commons.lang3.StringUtils;

/**
 * Reads a script's {@code LLM(...)} as the command of the start whose traceback passes through it.
 */
final class EngineCalls {
  private static final int LONGEST_CALL = 30;
  private static final Pattern CALL = Pattern.compile("\\s*+[\\w.]++ *+= *+(?:vllm\\.)?LLM\\(");
  private static final String VALUE = "\"[\\w./:@+-]++\"|'[\\w./:@+-]++'|[\\w.]++";
  private static final Pattern ARGUMENT =
      Pattern.compile("\\s*+(?:(?<name>\\w++)\\s*+=\\s*+)?(?<value>" + VALUE + ")\\s*+");
  private static final Pattern LITERAL = Pattern.compile("[\"'].++|[\\d.]++");

  private final List<Line> lines;

  EngineCalls(List<Line> lines) {
    this.lines = lines;
  }

  /** The settings of the one call in a document that has a single start. */
  Settings of(Start start) {
    Failure failure = start.failure();
    if (failure == null
        || lines.subList(start.origin().line() - 1, failure.origin().line()).stream()
            .noneMatch(line -> line.text().contains("vllm/entrypoints/llm.py"))) {
      return Settings.EMPTY;
    }
    List<Line> above = lines.subList(0, start.origin().line() - 1);
    List<Line> calls =
        above.stream().filter(line -> CALL.matcher(line.text()).lookingAt()).toList();
    if (calls.size() != 1) {
      return Settings.EMPTY;
    }
    int first = calls.get(0).number();
    StringBuilder command = new StringBuilder("vllm serve");
    List<String> arguments =
        arguments(above.subList(first - 1, Math.min(above.size(), first + LONGEST_CALL)));
    for (int at = 0; at < arguments.size(); at++) {
      Matcher argument = ARGUMENT.matcher(arguments.get(at));
      if (argument.matches() && (at == 0 || argument.group("name") != null)) {
        String flag = Objects.requireNonNullElse(argument.group("name"), "model").replace('_', '-');
        literal(argument.group("value"), above)
            .ifPresent(value -> command.append(" --").append(flag).append(' ').append(value));
      }
    }
    return CommandLines.parse(command.toString(), Basis.PROSE, start.origin().atLine(first))
        .orElse(Settings.EMPTY)
        .only(name -> Setting.isCanonical(name) && Setting.isOfServer(name));
  }

  /** The call's own arguments, without comments; none if it does not end in these lines. */
  private static List<String> arguments(List<Line> call) {
    String text =
        call.stream()
            .map(line -> StringUtils.substringBefore(line.text(), "#"))
            .collect(Collectors.joining(" "));
    List<String> arguments = new ArrayList<>();
    int from = text.indexOf('(') + 1;
    int depth = 0;
    for (int at = from; at < text.length() && depth >= 0; at++) {
      char c = text.charAt(at);
      depth += "([{".indexOf(c) >= 0 ? 1 : ")]}".indexOf(c) >= 0 ? -1 : 0;
      if (depth < 0 || (depth == 0 && c == ',')) {
        arguments.add(text.substring(from, at));
        from = at + 1;
      }
    }
    return depth < 0 ? arguments : List.of();
  }

  /** A variable counts if it is given one value, and that a literal. */
  private static Optional<String> literal(String value, List<Line> script) {
    if (LITERAL.matcher(value).matches()) {
      return Optional.of(value);
    }
    Pattern assignment = Pattern.compile("\\s*+" + Pattern.quote(value) + " *+=");
    List<String> given =
        script.stream()
            .map(Line::text)
            .filter(text -> assignment.matcher(text).lookingAt())
            .toList();
    return given.stream()
        .filter(any -> given.size() == 1)
        .map(text -> ARGUMENT.matcher(StringUtils.substringBefore(text, "#")))
        .filter(Matcher::matches)
        .map(found -> found.group("value"))
        .filter(LITERAL.asMatchPredicate())
        .findFirst();
  }
}
