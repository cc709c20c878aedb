package dev.servelens.internal.read.grid;

import dev.servelens.internal.read.Json;
import dev.servelens.internal.read.bench.Records;
import dev.servelens.internal.vocabulary.Engines;
import dev.servelens.internal.vocabulary.NameMarks;
import dev.servelens.internal.vocabulary.Setting;
import dev.servelens.internal.vocabulary.Values;
import dev.servelens.internal.vocabulary.Vocabulary;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** What the keys say under which the results of one JSON object are filed. */
final class Keys {
  static final String LABEL = "label";

  /** A number that a result is filed under, and of which nothing says what it counts. */
  static final String LEVEL = "arg.level";

  private static final Pattern IDLE =
      Pattern.compile(
          "(?:^|_)(?:results?|by|per|vs|sweeps?|tests?|levels?|scaling|benchmarks?|data|runs|summary|comparison|all|stats|metrics)(?=_|$)");
  private static final Pattern NUMBER = Pattern.compile("(?i)\\d{1,9}(?:\\.\\d{1,6})?k?|inf");
  private static final Pattern PREFILL =
      Pattern.compile("(?:pp(?=\\d{3})|prefill[-_ ]?p?)([1-9]\\d{1,6})");
  private static final Pattern NAMED_NUMBER =
      Pattern.compile(
          "(?i)(?<name>\\p{L}[\\p{L}_ -]{0,40}?)(?<joint>[-_ =:]{0,3})(?<value>"
              + NUMBER
              + ")"
              + "|(?<count>\\d{1,6})[-_ ]?(?<counted>\\p{L}[\\p{L}_ ]{1,40})");
  private static final Pattern KIND_OF_REQUEST =
      Pattern.compile(
          "(?i)(?:.*[-_ ])?(?:short|medium|long|chat|code|coding|rag|qa|summari[sz]\\w*|sharegpt|math|reasoning|prose|creative|translation|heavy|prompts?)(?:[-_ ].*)?");

  private final Names names;
  private final Collection<String> siblings;
  private final String subject;
  private final boolean engines;
  private final boolean workloads;
  private final boolean counting;
  private final List<Keys> positions;

  /** The container is the key of the object that holds the siblings; it may say what they are. */
  Keys(Names names, String container, Collection<String> siblings) {
    this.names = names;
    this.siblings = siblings;
    String words = IDLE.matcher(Vocabulary.plain(container)).replaceAll("").replaceFirst("^_", "");
    subject =
        Stream.of(
                words,
                words.replaceFirst("ies$", "y"),
                words.replaceFirst("s$", ""),
                words.replaceFirst("es$", ""))
            .filter(names::isSet)
            .findFirst()
            .orElse(words);
    engines =
        siblings.stream().allMatch(Engines::isKnown)
            && siblings.stream().map(Engines::of).distinct().count() == siblings.size();
    workloads = siblings.stream().filter(Keys::isWorkload).count() * 2 > siblings.size();
    positions = positions(names, siblings);
    counting =
        siblings.size() > 2
            && IntStream.range(0, siblings.size())
                .allMatch(i -> siblings.contains(Integer.toString(i)));
  }

  /** The fields that a key stands for. */
  Map<String, Json> fields(String key, int line) {
    if (!positions.isEmpty()) {
      Map<String, Json> fields = new LinkedHashMap<>();
      List<String> parts = partsOf(key);
      for (int i = 0; i < parts.size(); i++) {
        positions
            .get(i)
            .fields(parts.get(i), line)
            .forEach(
                (name, value) ->
                    fields.merge(
                        name,
                        value,
                        (first, next) -> Json.string(line, first.text() + " " + next.text())));
      }
      return fields;
    }
    Matcher prefill = PREFILL.matcher(key);
    if (prefill.matches()) {
      return Map.of(Setting.INPUT_LEN, Records.printed(line, prefill.group(1)));
    }
    if (NUMBER.matcher(key).matches()) {
      String name =
          names.isSet(subject)
              ? names.asChoice(subject).orElse(subject)
              : subject.isEmpty() ? names.loadInPath().orElse(LEVEL) : Setting.arg(subject);
      return counting && subject.isEmpty() ? Map.of() : Map.of(name, Records.printed(line, key));
    }
    Matcher pair = NAMED_NUMBER.matcher(key);
    if (pair.matches()) {
      boolean leading = pair.group("name") != null;
      String name = pair.group(leading ? "name" : "counted");
      Json value = Records.group(line, pair, leading ? "value" : "count");
      if (names.isSet(name)) {
        return Map.of(names.asChoice(name).orElse(name), value);
      }
      // Without a joint, fp8 and fp16 are names.
      if (leading
          && !pair.group("joint").isEmpty()
          && !name.matches("(?i)run|test|config|exp\\w*|case")
          && isShared(name)) {
        return Map.of(Setting.arg(name), value);
      }
    }
    return named(key, line);
  }

  /** Whether it names a test of prompts of one length, as llama-bench's {@code pp512} does. */
  static boolean isPrefill(String key) {
    return PREFILL.matcher(key).matches();
  }

  /** Whether a bare rate under this key is that of the prompts. */
  static boolean namesPrefill(String key) {
    return isPrefill(key)
        || key.matches("(?i)prefill[-_ ](?!.*(?:heavy|decode|chunk|first|priority|o(?:n|ff)$)).+");
  }

  /** Whether a key says that requests were sent one at a time. */
  static boolean isSingle(String key) {
    return key.matches("(?i)single[-_ ]?(?:request|stream|user|client)s?(?:_(?:test|results?))?");
  }

  /** Whether a name tells what kind of requests were sent. */
  static boolean isWorkload(String name) {
    return KIND_OF_REQUEST.matcher(name).matches();
  }

  private boolean isShared(String name) {
    return siblings.size() > 1
        && Vocabulary.stated(name + "_1").isEmpty()
        && siblings.stream().allMatch(key -> key.startsWith(name));
  }

  private Map<String, Json> named(String key, int line) {
    if (isSingle(key)) {
      return Map.of(Setting.CONCURRENCY, Records.printed(line, "1"));
    }
    Map<String, Json> fields = new LinkedHashMap<>();
    Vocabulary.stated(key)
        .forEach((name, value) -> fields.put(name, Records.printed(line, Values.text(value))));
    String setting =
        Vocabulary.setting(subject)
            .filter(Setting::isTextual)
            .filter(name -> !name.equals(Setting.ENGINE))
            .orElse(workloads ? Setting.WORKLOAD : LABEL);
    String rest = key;
    for (NameMarks.Mark mark : NameMarks.of(key)) {
      rest =
          mark.value() == null ? rest : rest.replace(key.substring(mark.start(), mark.end()), "");
    }
    // The name keeps no load, or each point of a curve would be a configuration.
    if (rest.chars().anyMatch(Character::isLetterOrDigit)) {
      boolean loaded =
          fields.keySet().stream().anyMatch(name -> Setting.partOf(name) == Setting.Part.LOAD);
      fields.put(
          engines ? Setting.ENGINE : setting,
          Json.string(line, loaded ? rest.replaceAll("^[-_ ]+|[-_ ]+$", "") : key));
    }
    return fields;
  }

  /**
   * Keys such as {@code chat/stock} that cross the values of several things have a reading for
   * each.
   */
  private static List<Keys> positions(Names names, Collection<String> siblings) {
    List<List<String>> keys = siblings.stream().map(Keys::partsOf).toList();
    int size = keys.get(0).size();
    if (size < 2 || keys.stream().anyMatch(parts -> parts.size() != size)) {
      return List.of();
    }
    List<List<String>> values =
        IntStream.range(0, size)
            .mapToObj(i -> keys.stream().map(parts -> parts.get(i)).distinct().toList())
            .toList();
    return values.stream().anyMatch(each -> each.size() == keys.size())
        ? List.of()
        : values.stream().map(each -> new Keys(names, "", each)).toList();
  }

  private static List<String> partsOf(String key) {
    return List.of(key.split(" *(?:[/|,;@]|__|::) *"));
  }
}
