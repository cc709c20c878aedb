package dev.servelens.internal.read.bench.tools;

import dev.servelens.internal.read.Json;
import dev.servelens.internal.read.bench.Records;
import dev.servelens.internal.read.launch.PythonLiterals;
import dev.servelens.internal.source.Line;
import dev.servelens.internal.vocabulary.Values;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What a vLLM or SGLang client was asked to do, as the lines above its result tell. */
final class ClientEcho {
  private static final Pattern ANNOUNCED =
      Pattern.compile(
          "(?:Traffic request (?<rate>rate)|Maximum request concurrency): ++(?<value>\\S{1,20})\\s*+$");
  private static final Pattern BAR =
      Pattern.compile("100%\\|[^|]*+\\| *+(?<sent>\\d{1,9}+)/\\k<sent> \\[");
  private static final List<String> SHORTENED =
      List.of("num_prompts", "random_input_len", "random_output_len");
  private static final String NAMESPACE = "Namespace(";

  private final ToolCommand command =
      new ToolCommand(
          "bench", "(?:bench serve|bench(?:mark)?_serving(?:\\.py)?)(?= ++(?:--|\\\\))");
  private final Map<String, Json> typed = new LinkedHashMap<>();
  private final Map<String, Json> echoed = new LinkedHashMap<>();
  private Json bar = Json.MISSING;

  /** What was typed for the file's results so far, by the tokens of their prompts. */
  private Map<Double, Map<String, Json>> byTokens = new HashMap<>();

  void accept(Line line) {
    String text = line.text();

    if (command.accept(line)) {
      echoed.clear();
    } else if (text.contains(NAMESPACE) && text.contains("num_prompts=")) {
      echoed.clear();
      PythonLiterals.parse(text.substring(text.indexOf(NAMESPACE)))
          .forEach(
              (name, value) -> echoed.put(name, Json.string(line.number(), Values.text(value))));
    } else if (text.contains("100%|")) {
      Matcher done = BAR.matcher(text);
      bar = done.find() ? Records.group(line.number(), done, "sent") : bar;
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
    if (!echoed.containsKey("num_prompts") && fits(Json.object(0, typed), result)) {
      typed.forEach(arguments::putIfAbsent);
    }

    if (arguments.getOrDefault("num_prompts", Json.MISSING).number()
            < result.get("completed").number()
        && !result.has("failed")) {
      arguments.remove("num_prompts");
    }
    // The bar counts every request that ended, where old clients print only the successful ones.
    if (bar.number() > result.get("completed").number()
        && !result.has("failed")
        && !result.has(Serving.RETOKENIZED)) {
      arguments.putIfAbsent("num_prompts", bar);
    }
    Json all = Json.object(result.line(), arguments);
    return fits(all, result) ? all : Json.MISSING;
  }

  /**
   * Takes the command above a result. People show one once, above several results of the same
   * requests.
   */
  void follow(ClientEcho earlier, Json result) {
    double tokens = result.get("total_input_tokens").number();
    byTokens = earlier.byTokens;
    Json flags = command.take();
    flags.fields().forEach((flag, value) -> typed.put(inFull(flag), value));
    if (!flags.isPresent()) {
      typed.putAll(byTokens.getOrDefault(tokens, Map.of()));
      typed.keySet().removeAll(List.of("max_concurrency", "request_rate", "model", "seed"));
    }
    if (!Double.isNaN(tokens)) {
      byTokens.put(tokens, typed);
    }
  }

  /** Python's clients take any start of a flag that no other shares. */
  private static String inFull(String name) {
    return SHORTENED.stream()
        .filter(full -> full.startsWith(name) && full.length() - name.length() <= "_len".length())
        .findFirst()
        .orElse(name);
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
