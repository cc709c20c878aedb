package dev.servelens.internal.study;

import dev.servelens.internal.record.Run;
import dev.servelens.internal.record.Settings;
import dev.servelens.internal.record.Start;
import dev.servelens.internal.vocabulary.Setting;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Names configurations as their author did, after a variant, label, log or folder. Settings stand
 * in where there is no such name, and are added where two configurations share one.
 */
final class ConfigurationNames {
  private static final int MOST_SETTINGS = 4;
  private static final int MOST_ALIASES = 2;
  private static final int LONGEST_NAME = 60;

  private ConfigurationNames() {}

  static Map<Map<String, Object>, String> of(List<Configuration> configs, Dataset data) {
    Places places = new Places(data.facts());
    Map<String, List<Configuration>> byName = new LinkedHashMap<>();
    Set<String> shared = sharedFiles(configs);
    for (Configuration config : configs) {
      byName.computeIfAbsent(given(config, places, shared), name -> new ArrayList<>()).add(config);
    }
    Map<Map<String, Object>, String> names = new HashMap<>();
    Map<String, Integer> uses = new HashMap<>();
    byName.forEach(
        (given, sharing) -> {
          boolean nameless = given.isEmpty() || (byName.size() == 1 && sharing.size() > 1);
          List<String> telling = telling(sharing);
          for (Configuration config : sharing) {
            String apart = config.settings().only(telling::contains).toString();
            String name =
                apart.isEmpty()
                    ? given.isEmpty() ? lastResort(config, data) : given
                    : nameless ? apart : given + " (" + apart + ")";
            int use = uses.merge(name, 1, Integer::sum);
            names.put(config.settings().values(), use == 1 ? name : name + " #" + use);
          }
        });
    return names;
  }

  private static String given(Configuration config, Places places, Set<String> shared) {
    Optional<String> variant = config.settings().text(Setting.VARIANT);
    if (variant.isPresent()) {
      return variant.get();
    }
    List<String> labels = distinct(config.runs().stream().map(run -> places.name(run.label())));
    List<String> logs =
        distinct(
            config.starts().stream()
                .filter(start -> !start.written())
                .map(start -> places.of(start).ownName()));
    boolean byLabel =
        config.runs().stream()
            .map(Run::link)
            .anyMatch(link -> link != null && link.by() == Run.LinkedBy.LABEL);
    List<String> names = byLabel || (logs.isEmpty() && labels.size() == 1) ? labels : logs;
    if (names.isEmpty() && labels.isEmpty()) {
      names = ownFiles(config, places, shared);
    }
    return names.stream()
        .filter(Baselines::isNamedSo)
        .findFirst()
        .orElse(String.join(" = ", names.subList(0, Math.min(names.size(), MOST_ALIASES))));
  }

  /** The name of the result files that hold this configuration alone, if they agree on one. */
  private static List<String> ownFiles(Configuration config, Places places, Set<String> shared) {
    List<String> names = distinct(config.runs().stream().map(run -> places.of(run).ownName()));
    if (config.runs().stream().anyMatch(run -> shared.contains(run.origin().file()))) {
      return List.of();
    }
    return names.size() == 1 ? names : names.stream().filter(Baselines::isNamedSo).toList();
  }

  /** The files with runs of several configurations; with one configuration, every file. */
  private static Set<String> sharedFiles(List<Configuration> configs) {
    Set<String> seen = new HashSet<>();
    return configs.stream()
        .flatMap(config -> config.runs().stream().map(run -> run.origin().file()).distinct())
        .filter(file -> !seen.add(file) || configs.size() == 1)
        .collect(Collectors.toSet());
  }

  private static List<String> distinct(Stream<Name> names) {
    return names
        .map(Name::text)
        .filter(text -> !text.isEmpty() && text.length() <= LONGEST_NAME)
        .distinct()
        .toList();
  }

  /**
   * Few settings that tell the configurations apart: those of the vocabulary, then plain switches.
   */
  private static List<String> telling(List<Configuration> configs) {
    List<Settings> all = configs.stream().map(Configuration::settings).toList();
    List<String> candidates = new ArrayList<>(Settings.varying(all));
    candidates.sort(Comparator.comparingInt(name -> awkwardness(name, all)));
    List<String> chosen = new ArrayList<>();
    long groups = 1;
    for (String name : candidates) {
      if (groups == all.size() || chosen.size() == MOST_SETTINGS) {
        break;
      }
      chosen.add(name);
      long finer =
          all.stream().map(each -> each.only(chosen::contains).values()).distinct().count();
      if (finer == groups) {
        chosen.remove(name);
      }
      groups = finer;
    }
    return chosen;
  }

  private static int awkwardness(String name, List<Settings> all) {
    if (Setting.isCanonical(name)) {
      return 0;
    }
    return name.length()
        + all.stream().mapToInt(each -> each.text(name).orElse("").length()).max().orElse(0);
  }

  private static String lastResort(Configuration config, Dataset data) {
    return config
        .settings()
        .text(Setting.MODEL)
        .map(model -> model.substring(model.lastIndexOf('/', model.length() - 2) + 1))
        .or(
            () ->
                Optional.of(config.settings().toString())
                    .filter(text -> !text.isEmpty() && text.length() <= LONGEST_NAME))
        .or(
            () ->
                config.starts().stream()
                    .filter(Start::written)
                    .map(start -> start.origin().toString())
                    .map(place -> place.substring(place.lastIndexOf('/') + 1))
                    .findFirst())
        .orElse(data.title());
  }
}
