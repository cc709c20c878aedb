package dev.servelens.internal.read.bench.tools;

import dev.servelens.internal.read.Json;
import dev.servelens.internal.read.bench.Records;
import dev.servelens.internal.source.Line;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The last command that started a client, for the load that its printed result does not state. */
final class ClientCommand {
  private static final Pattern FLAG =
      Pattern.compile(
          "(?<=\\s)--?(?<name>[a-z][\\w-]{0,40}+)[=\\s]++['\"]?(?<value>[^\\s'\"\\\\-][^\\s'\"`\\\\]{0,200}+)");

  private static final int NEIGHBOURS = 6;

  private final List<String> programs;
  private final StringBuilder text = new StringBuilder();
  private int first;
  private int last;
  private boolean continued;
  // The load of a command just before, whose result may be the next one.
  private String rival = "";

  /** A command begins on a line that holds one of these. */
  ClientCommand(String... programs) {
    this.programs = List.of(programs);
  }

  /** Returns whether the line is part of a command. */
  boolean accept(Line line) {
    boolean follows =
        line.number() == last + 1 && (continued || line.text().stripLeading().startsWith("--"));
    if (!follows || text.isEmpty()) {
      if (programs.stream().noneMatch(line.text()::contains)) {
        return false;
      }
      rival = text.isEmpty() || line.number() > last + NEIGHBOURS ? "" : loadOf(flags(first, text));
      text.setLength(0);
      first = line.number();
    }
    last = line.number();
    text.append(' ').append(line.text().replace('\\', ' '));
    continued = line.text().stripTrailing().endsWith("\\");
    return true;
  }

  /** Its flags, once: a second result below it may have had other ones. */
  Json take() {
    Json flags = flags(first, text);
    text.setLength(0);
    return rival.isEmpty() || rival.equals(loadOf(flags)) ? flags : Json.MISSING;
  }

  private static String loadOf(Json flags) {
    return flags.first("concurrency", "num_concurrent_requests", "request_rate", "rate").text();
  }

  /** A command's flags by their names with underscores; a list with commas is an array. */
  static Json flags(int line, CharSequence command) {
    Map<String, Json> flags = new LinkedHashMap<>();
    Matcher flag = FLAG.matcher(command);
    while (flag.find()) {
      List<Json> values =
          Arrays.stream(flag.group("value").split(","))
              .map(value -> value.contains("$") ? Json.MISSING : Records.printed(line, value))
              .toList();
      flags.put(
          flag.group("name").replace('-', '_'),
          values.size() == 1 ? values.get(0) : Json.array(line, values));
    }
    return Json.object(line, flags);
  }
}
