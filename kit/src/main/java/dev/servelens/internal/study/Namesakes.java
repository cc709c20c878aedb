package dev.servelens.internal.study;

import dev.servelens.internal.record.Basis;
import dev.servelens.internal.record.BenchRun;
import dev.servelens.internal.record.Fact;
import dev.servelens.internal.vocabulary.NameValues;
import dev.servelens.internal.vocabulary.Setting;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * Gives one spelling to a GPU or a model that two kinds of source spell differently, as a path's
 * {@code h100} and a log's "NVIDIA H100 80GB HBM3". What one kind of source spells in two ways is
 * two things.
 */
final class Namesakes {
  private static final Pattern MARKS =
      Pattern.compile("[2-9] ?[x×]|[x×*] ?[2-9](?!\\d)|pcie|nvl|laptop|mobile|super|max-q|\\+");

  private Namesakes() {}

  static List<Fact> unify(List<Fact> facts) {
    return unify(unify(facts, Setting.HARDWARE), Setting.MODEL);
  }

  private static List<Fact> unify(List<Fact> facts, String setting) {
    Map<String, Set<Object>> sources = new TreeMap<>();
    Set<String> fixed = new HashSet<>();
    for (BenchRun run : Facts.of(BenchRun.class, facts)) {
      run.settings()
          .entry(setting)
          .ifPresent(
              entry -> {
                String value = entry.value().toString();
                sources
                    .computeIfAbsent(value, key -> new HashSet<>())
                    .add(List.of(run.tool(), entry.basis()));
                if (run.link() != null || entry.basis() == Basis.USER) {
                  fixed.add(value);
                }
              });
    }
    Map<String, String> better = new HashMap<>();
    Map<Object, List<String>> alike =
        sources.keySet().stream().collect(Collectors.groupingBy(value -> key(setting, value)));
    for (List<String> spellings : alike.values()) {
      List<Object> spellers =
          spellings.stream()
              .flatMap(value -> sources.getOrDefault(value, Set.of()).stream())
              .toList();
      if (new HashSet<>(spellers).size() == spellers.size()
          && spellings.stream().filter(fixed::contains).count() < 2) {
        String best =
            Collections.max(
                spellings,
                Comparator.<String, Boolean>comparing(fixed::contains)
                    .thenComparingInt(String::length));
        spellings.stream()
            .filter(value -> !value.equals(best))
            .forEach(value -> better.put(value, best));
      }
    }
    return Facts.changing(
        BenchRun.class,
        facts,
        run ->
            run.settings()
                .entry(setting)
                .filter(entry -> better.containsKey(entry.value().toString()))
                .map(
                    entry ->
                        run.settings().toBuilder()
                            .put(
                                setting,
                                better.get(entry.value().toString()),
                                entry.basis(),
                                entry.origin()))
                .map(settings -> run.withSettings(settings.build()))
                .orElse(run));
  }

  private static Object key(String setting, String value) {
    if (setting.equals(Setting.MODEL)) {
      return NameWord.squeezed(NameValues.shortModel(value))
          .replaceFirst("(?:instruct|hf)$", "")
          .replaceFirst("^meta", "");
    }
    // The count, the board and the edition make another machine; the maker and the memory are only
    // said or not.
    return NameValues.only(setting, value)
        .<Object>map(
            gpu ->
                List.of(
                    NameWord.squeezed(gpu.toString()).replaceAll("nvidia|amd|rtx", ""),
                    MARKS
                        .matcher(value.toLowerCase(Locale.ROOT))
                        .results()
                        .map(MatchResult::group)
                        .toList()))
        .orElse(value);
  }
}
