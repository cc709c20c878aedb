package dev.servelens.internal.read.worklog;

import dev.servelens.internal.read.launch.EngineFlags;
import dev.servelens.internal.record.Basis;
import dev.servelens.internal.record.BenchRun;
import dev.servelens.internal.record.Settings;
import dev.servelens.internal.vocabulary.Setting;
import dev.servelens.internal.vocabulary.Side;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * People show one command and then the results of several states, so the command is not quite each
 * one's. A flag in a run's name takes the place of the command's, and one that the names or the
 * title show to be the thing that was varied stays only where a name affirms it.
 */
final class VariedFlags {
  private static final int SHORTEST_WORD = 3;
  private static final String SPECULATIVE = Setting.ARG + "speculative_";

  /** A shorter word, such as "lora", is as often a title's subject as its change. */
  private static final int SHORTEST_IN_A_TITLE = 6;

  private static final Pattern ASSIGNED =
      Pattern.compile(
          "(?:(?<flag>(?<!\\w)--?[a-z][\\w.-]*+)[= ]|\\b(?<variable>(?:VLLM|SGLANG)_\\w++)=)[\"']?(?<value>\\w(?:[\\w./-]|,(?=\\d))*+)");
  private static final Pattern DENIAL =
      Pattern.compile("(?i)(?<![a-z])(?:without|w/o|no|non|off|disabled?|false)(?![a-z])|关闭|不开");

  /** These say what kind of flag it is, and not what it is about. */
  private static final Set<String> EMPTY_WORDS =
      Set.of(
          "arg",
          "enable",
          "disable",
          "use",
          "vllm",
          "sglang",
          "config",
          "backend",
          "compilation",
          "pass",
          "size",
          "max",
          "num",
          "model",
          "true",
          "false",
          "auto",
          "port",
          "host",
          "trust",
          "remote",
          "code",
          "the",
          "with",
          "for");

  private VariedFlags() {}

  /** The runs in their order. */
  static List<BenchRun> settled(List<BenchRun> runs, String title) {
    Map<List<Object>, Set<String>> sharers = new HashMap<>();
    for (BenchRun run : runs) {
      flags(run)
          .forEach(
              flag ->
                  sharers.computeIfAbsent(key(run, flag), any -> new HashSet<>()).add(nameOf(run)));
    }
    Map<List<Object>, Boolean> varied = new HashMap<>();
    return runs.stream()
        .map(
            run -> {
              Set<String> doubtful =
                  flags(run)
                      .filter(
                          flag ->
                              varied.computeIfAbsent(
                                  key(run, flag),
                                  key ->
                                      isVaried(
                                          flag,
                                          valueOf(run, flag),
                                          sharers.getOrDefault(key, Set.of()),
                                          title)))
                      .filter(
                          flag ->
                              !nameOf(run).isEmpty()
                                  && !affirms(nameOf(run), flag, valueOf(run, flag)))
                      .collect(Collectors.toSet());
              return run.withSettings(
                  run.settings().only(name -> !goesWith(name, doubtful)).with(assigned(run)));
            })
        .toList();
  }

  /** Without its method, nothing is left of speculation. */
  private static boolean goesWith(String setting, Set<String> dropped) {
    return dropped.contains(setting)
        || (dropped.contains(SPECULATIVE + "method")
            && (setting.startsWith(SPECULATIVE) || setting.equals(Setting.SPEC_TOKENS)));
  }

  private static Stream<String> flags(BenchRun run) {
    return run.settings().entries().entrySet().stream()
        .filter(
            each ->
                each.getValue().basis() == Basis.PROSE
                    && each.getKey().startsWith(Setting.ARG)
                    && each.getValue().origin().line() < run.origin().line())
        .map(Map.Entry::getKey)
        .filter(name -> Setting.isOfServer(name) && !name.equals(Setting.VARIANT));
  }

  private static List<Object> key(BenchRun run, String flag) {
    return List.of(flag, run.settings().entry(flag).orElseThrow().origin(), valueOf(run, flag));
  }

  private static String valueOf(BenchRun run, String flag) {
    return run.settings().text(flag).orElse("");
  }

  private static String nameOf(BenchRun run) {
    return run.settings().text(Setting.VARIANT).orElse("");
  }

  private static boolean isVaried(String flag, String value, Set<String> names, String title) {
    boolean toggled = isSwitch(value);
    return names.size() > 1
        && (names.stream()
                .anyMatch(
                    name ->
                        toggled
                            ? mentions(name, flag)
                            : isValue(name, value)
                                || (mentions(name, flag) && DENIAL.matcher(name).find()))
            || (toggled
                && mentions(title, flag)
                && String.join("", wordsOf(flag)).length() >= SHORTEST_IN_A_TITLE));
  }

  /** A switch that turns something off is affirmed by a name that denies that thing. */
  private static boolean affirms(String name, String flag, String value) {
    if (!isSwitch(value)) {
      return (isValue(name, value) || (mentions(name, flag) && value.matches("[\\d.]++")))
          && !DENIAL.matcher(name).find();
    }
    boolean off = flag.contains("disable") == value.matches("(?i)true|1");
    boolean speaks = mentions(name, flag) || name.matches("(?i)with(?:out)?");
    return speaks
        ? DENIAL.matcher(name).find() == off
        : Side.of(name).filter(side -> (side == Side.BEFORE) == off).isPresent();
  }

  /** Whether it has two of the flag's telling words, or the only one. */
  private static boolean mentions(String text, String flag) {
    String letters = squeezed(text);
    List<String> words = wordsOf(flag);
    long found = words.stream().filter(letters::contains).count();
    return found >= 2 || (found == 1 && words.size() == 1);
  }

  private static List<String> wordsOf(String flag) {
    return Stream.of(flag.split("[._]", -1)).filter(word -> !EMPTY_WORDS.contains(word)).toList();
  }

  private static boolean isValue(String name, String value) {
    String word = squeezed(value);
    return word.length() >= SHORTEST_WORD
        && Character.isLetter(word.charAt(0))
        && !EMPTY_WORDS.contains(word)
        && squeezed(name).contains(word);
  }

  private static boolean isSwitch(String value) {
    return value.matches("(?i)true|false|[01]");
  }

  private static String squeezed(String text) {
    return text.toLowerCase(Locale.ROOT).replaceAll("[^a-z\\d]", "");
  }

  private static Settings assigned(BenchRun run) {
    Settings.Builder settings = Settings.builder();
    String name = nameOf(run);
    Matcher pair = ASSIGNED.matcher(name);
    boolean affirmed = !name.matches("(?i).*(?:without|w/o|…).*");
    while (affirmed && pair.find()) {
      EngineFlags.put(
          settings,
          run.settings().text(Setting.ENGINE).orElse(null),
          Objects.requireNonNullElse(pair.group("flag"), pair.group("variable")),
          pair.group("value").replace(",", ""),
          Basis.PROSE,
          run.origin());
    }
    return settings
        .build()
        .only(
            setting ->
                run.settings()
                    .entry(setting)
                    .filter(old -> old.basis() == Basis.PROSE)
                    .isPresent());
  }
}
