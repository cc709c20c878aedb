package dev.servelens.internal.read.bench.tools;

import dev.servelens.internal.read.Json;
import dev.servelens.internal.read.bench.Records;
import dev.servelens.internal.read.launch.PythonLiterals;
import dev.servelens.internal.source.Line;
import dev.servelens.internal.vocabulary.Values;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What a vLLM or SGLang client was asked to do, as the lines above its result tell. */
final class ClientEcho {
  private static final Pattern COMMAND =
      Pattern.compile("(?:bench serve|bench(?:mark)?_serving(?:\\.py)?) ++(?:--|\\\\)");
  private static final Pattern FLAG =
      Pattern.compile(
          "--(?<name>[a-z][\\w-]{1,40}+)[= ]++[\"']?(?<value>[^\\s\"'`\\\\-][^\\s\"'`\\\\]{0,300}+)");
  private static final Pattern ANNOUNCED =
      Pattern.compile(
          "(?:Traffic request (?<rate>rate)|Maximum request concurrency): ++(?<value>\\S{1,20})\\s*+$");
  private static final Pattern CAPTION = Pattern.compile("\\s{0,8}+[\\p{L}\\p{N}].{0,59}+");
  private static final Pattern PRINTED = Pattern.compile("\\d:\\d\\d|it/s|s/it|tip: | --");
  private static final int CAPTION_WITHIN = 3;
  private static final String NAMESPACE = "Namespace(";

  private final List<Map<String, Json>> commands = new ArrayList<>();
  private final Map<String, Json> echoed = new LinkedHashMap<>();
  private Line previous = new Line(0, "");
  private boolean continued;

  /** The few words that a person put just above a result; empty if there are none. */
  String captionOf(int firstLine) {
    boolean written =
        firstLine - previous.number() <= CAPTION_WITHIN
            && CAPTION.matcher(previous.text()).matches()
            && !PRINTED.matcher(previous.text()).find();
    return written ? previous.text().strip() : "";
  }

  void accept(Line line) {
    String text = line.text();
    if (!text.isBlank() && !text.contains("```")) {
      previous = line;
    }
    if (continued || (text.contains("bench") && COMMAND.matcher(text).find())) {
      command(line);
    } else if (text.contains(NAMESPACE) && text.contains("num_prompts=")) {
      echoed.clear();
      PythonLiterals.parse(text.substring(text.indexOf(NAMESPACE)))
          .forEach(
              (name, value) -> echoed.put(name, Json.string(line.number(), Values.text(value))));
    } else if (text.contains(" request ")) {
      Matcher said = ANNOUNCED.matcher(text);
      if (said.find()) {
        echoed.put(
            said.group("rate") != null ? "request_rate" : "max_concurrency",
            Records.printed(line.number(), said.group("value")));
      }
    }
  }

  /** The arguments of the result that follows; none if it belies them. */
  Json argumentsOf(Json result) {
    Map<String, Json> arguments = new LinkedHashMap<>(echoed);
    if (!commands.isEmpty() && !echoed.containsKey("num_prompts")) {
      // Of several commands in a row, any may be this result's.
      Map<String, Json> shared = new LinkedHashMap<>(commands.get(0));
      commands.forEach(
          other ->
              shared
                  .entrySet()
                  .removeIf(
                      flag ->
                          !flag.getValue()
                              .text()
                              .equals(other.getOrDefault(flag.getKey(), Json.MISSING).text())));
      if (fits(Json.object(0, shared), result)) {
        shared.forEach(arguments::putIfAbsent);
      }
    }

    Json all = Json.object(result.line(), arguments);
    return fits(all, result) ? all : Json.MISSING;
  }

  private void command(Line line) {
    if (!continued) {
      commands.add(new LinkedHashMap<>());
      echoed.clear();
    }
    Matcher flag = FLAG.matcher(line.text());
    while (flag.find()) {
      if (flag.group("value").indexOf('$') < 0) {
        commands
            .get(commands.size() - 1)
            .put(
                flag.group("name").replace('-', '_'),
                Json.string(line.number(), flag.group("value")));
      }
    }
    continued = line.text().stripTrailing().endsWith("\\");
  }

  private static boolean fits(Json arguments, Json result) {
    double cap = arguments.get("max_concurrency").number() - result.get("max_concurrency").number();
    double unsent =
        arguments.get("num_prompts").number()
            - result.get("completed").number()
            - result.get("failed").number();
    return (cap == 0 || Double.isNaN(cap)) && (unsent == 0 || Double.isNaN(unsent));
  }
}
