package dev.servelens.internal.study;

import dev.servelens.internal.read.telemetry.TelemetryReaders;
import dev.servelens.internal.record.Basis;
import dev.servelens.internal.record.BenchRun;
import dev.servelens.internal.record.InputFile;
import dev.servelens.internal.record.Start;
import dev.servelens.internal.vocabulary.Engines;
import dev.servelens.internal.vocabulary.NameValues;
import dev.servelens.internal.vocabulary.Setting;
import dev.servelens.internal.vocabulary.Values;
import dev.servelens.internal.vocabulary.Vocabulary;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Names configurations as their author did, by the words of a variant, log, label or path that not
 * all share. Settings stand in where there are no such words, and are added where two share them.
 */
final class ConfigurationNames {
  private static final int MOST_ALIASES = 2;
  private static final int LONGEST_NAME = 60;

  /** Such a word says what was compared, and not which one this is. */
  private static final Pattern TOPIC =
      Pattern.compile(
          "(?:engine|model|backend|framework|quant(?:i[sz]ation)?|precision|doc|finding|runtime|test)s?");

  private final List<ServerConfig> configs;
  private final Places places;

  /** A monitor's export is named after a metric, and not after its server. */
  private final Set<String> exports;

  private final Map<String, Long> configsByLabel;

  /** By run id, the words of its path and label that say something of its server. */
  private final Map<String, List<NameWord>> words = new HashMap<>();

  private ConfigurationNames(List<ServerConfig> configs, Dataset data) {
    this.configs = configs;
    this.places = new Places(data.facts());
    this.exports =
        data.facts(InputFile.class).stream()
            .filter(file -> TelemetryReaders.EXPORTS.contains(file.format()))
            .map(InputFile::file)
            .collect(Collectors.toSet());
    this.configsByLabel =
        configs.stream()
            .flatMap(config -> config.runs().stream().map(BenchRun::label).distinct())
            .collect(Collectors.groupingBy(label -> label, Collectors.counting()));
    if (configs.size() > 1) {
      learnWords(data.runs().stream().map(run -> NamedRun.of(run, places)).toList());
    }
  }

  static Map<Map<String, Object>, String> of(List<ServerConfig> configs, Dataset data) {
    Map<Map<String, Object>, String> given =
        named(new ConfigurationNames(configs, data).byGivenName(), configs, data);
    if (length(given) <= ShortNames.HANDY
        || configs.stream().anyMatch(ConfigurationNames::isByUser)) {
      return given;
    }
    Map<Map<String, Object>, String> spelt = named(Map.of("", configs), configs, data);
    given.forEach(
        (key, name) ->
            spelt.compute(key, (same, other) -> Baselines.isNamedSo(name) ? name : other));
    return length(spelt) < length(given)
            && new HashSet<>(spelt.values()).size() == configs.size()
            && saysAll(configs)
        ? spelt
        : given;
  }

  /** Whether few settings tell them apart, each of which all state. */
  private static boolean saysAll(List<ServerConfig> configs) {
    return configs.stream()
            .map(
                config ->
                    config
                        .settings()
                        .only(
                            name ->
                                Setting.isCanonical(name)
                                    && configs.stream()
                                        .allMatch(other -> other.settings().has(name)))
                        .values())
            .distinct()
            .count()
        == configs.size();
  }

  private static double length(Map<Map<String, Object>, String> names) {
    return names.values().stream().mapToInt(String::length).average().orElse(0);
  }

  private static Map<Map<String, Object>, String> named(
      Map<String, List<ServerConfig>> byName, List<ServerConfig> configs, Dataset data) {
    Map<Map<String, Object>, String> names = new HashMap<>();
    Map<String, Integer> uses = new HashMap<>();
    byName.forEach(
        (given, sharing) -> {
          boolean nameless =
              given.isEmpty()
                  || (sharing.size() > 1 && byName.size() == 1)
                  || (sharing.size() > MOST_ALIASES && sharing.size() * 2 > configs.size());
          List<String> telling =
              TellingSettings.of(sharing.stream().map(ServerConfig::settings).toList());
          for (int i = 0; i < sharing.size(); i++) {
            ServerConfig config = sharing.get(i);
            String apart = telling.get(i);
            String name =
                apart.isEmpty()
                    ? given.isEmpty() ? lastResort(config, configs, data) : given
                    : nameless ? apart : given + " (" + apart + ")";
            int use = uses.merge(name, 1, Integer::sum);
            names.put(config.settings().values(), use == 1 ? name : name + " #" + use);
          }
        });
    return names;
  }

  /**
   * A word that tells no runs of one workload and load apart names those, unless none can be
   * compared.
   */
  private void learnWords(List<NamedRun> runs) {
    PathNames.tidy(runs, List.of(), places);
    WorkloadWords.move(runs);
    Set<String> splitting = NamedRun.splitting(runs, NamedRun::point);
    Set<String> varying = NamedRun.splitting(runs, named -> "");
    for (NamedRun named : runs) {
      boolean compared = named.keys().stream().anyMatch(splitting::contains);
      named.keep(word -> (compared && word.isPlain() ? splitting : varying).contains(word.key()));
      words.put(named.run().id(), named.words());
    }
  }

  private Map<String, List<ServerConfig>> byGivenName() {
    Map<String, List<ServerConfig>> byName = new LinkedHashMap<>();
    configs.forEach(
        config -> byName.computeIfAbsent(given(config), name -> new ArrayList<>()).add(config));
    Map<String, String> brief =
        configs.stream().anyMatch(ConfigurationNames::isByUser)
            ? Map.of()
            : ShortNames.of(byName.keySet());
    Map<String, List<ServerConfig>> byBriefName = new LinkedHashMap<>();
    byName.forEach(
        (name, sharing) ->
            byBriefName
                .computeIfAbsent(
                    isOneOfItsEngines(name, sharing) ? "" : brief.getOrDefault(name, name),
                    key -> new ArrayList<>())
                .addAll(sharing));
    return byBriefName;
  }

  private String given(ServerConfig config) {
    Optional<String> variant = config.settings().text(Setting.VARIANT);
    if (variant.isPresent()
        && (config.runs().stream().allMatch(BenchRun::isNamedInText) || isByUser(config))) {
      return variant.get();
    }
    List<String> labels = distinct(config.runs().stream().map(run -> places.name(run.label())));
    List<String> logs =
        distinct(
            config.starts().stream()
                .filter(start -> !start.written() && !exports.contains(start.origin().file()))
                .map(start -> places.of(start).ownName()));
    boolean byLabel =
        config.runs().stream()
            .map(BenchRun::link)
            .anyMatch(link -> link != null && link.by() == BenchRun.LinkedBy.LABEL);
    boolean unnamedFiles =
        configs.size() == 1 || config.runs().stream().allMatch(BenchRun::isWritten);
    List<String> names =
        byLabel || (logs.isEmpty() && labels.size() == 1 && unnamedFiles) ? labels : logs;
    boolean counted =
        names.size() > MOST_ALIASES
            && (names.get(0).chars().noneMatch(Character::isLetter)
                || (configs.size() == 1
                    && names.stream().map(name -> name.replaceAll("\\d++", "")).distinct().count()
                        == 1));
    if (names.isEmpty() || counted || variant.isPresent() || nameLoads(names)) {
      String common = commonWords(config);
      String name =
          common.isEmpty() || common.length() > LONGEST_NAME ? variant.orElse("") : common;
      return ownLabel(config)
          .filter(label -> name.isEmpty() || bare(label).equals(bare(name)))
          .orElse(name);
    }
    return names.stream()
        .filter(Baselines::isNamedSo)
        .findFirst()
        .orElse(String.join(" = ", names.subList(0, Math.min(names.size(), MOST_ALIASES))));
  }

  /** What the author's table calls all its rows, and no others. */
  private Optional<String> ownLabel(ServerConfig config) {
    List<String> labels = config.runs().stream().map(BenchRun::label).distinct().toList();
    return labels.stream()
        .findFirst()
        .filter(
            label ->
                labels.size() == 1
                    && label.length() <= ShortNames.HANDY
                    && label.chars().anyMatch(Character::isLetter))
        .filter(
            label -> config.runs().stream().allMatch(run -> run.kind() == BenchRun.Kind.SUMMARY))
        .filter(label -> configs.size() > 1 && configsByLabel.getOrDefault(label, 0L) == 1);
  }

  private static String bare(String name) {
    return name.replaceAll("[-_/ ]", "");
  }

  /** Logs of one server that are named after their loads are no aliases of it. */
  private static boolean nameLoads(List<String> names) {
    return names.stream()
            .map(
                name ->
                    Vocabulary.stated(name).entrySet().stream()
                        .filter(entry -> Setting.isOfLoad(entry.getKey()))
                        .toList())
            .distinct()
            .count()
        > 1;
  }

  /** A folder that is called after one engine may hold its comparison with others. */
  private static boolean isOneOfItsEngines(String given, List<ServerConfig> sharing) {
    return Engines.isKnown(given)
        && sharing.stream().map(config -> config.settings().text(Setting.ENGINE)).distinct().count()
            > 1;
  }

  private static boolean isByUser(ServerConfig config) {
    return config
        .settings()
        .entry(Setting.VARIANT)
        .filter(entry -> entry.basis() == Basis.USER)
        .isPresent();
  }

  /** The words that all its runs have; failing that, one that calls some of them the baseline. */
  private String commonWords(ServerConfig config) {
    List<List<NameWord>> names =
        config.runs().stream().map(run -> words.getOrDefault(run.id(), List.of())).toList();
    List<NameWord> common = new ArrayList<>(names.isEmpty() ? List.of() : names.get(0));
    for (List<NameWord> name : names) {
      List<String> keys = Crossing.keys(name);
      common.removeIf(word -> !keys.contains(word.key()));
    }
    if (common.isEmpty()) {
      return names.stream()
          .flatMap(List::stream)
          .map(NameWord::text)
          .filter(word -> Baselines.isNamedSo(word) && !word.equals("base"))
          .findFirst()
          .orElse("");
    }
    boolean bare =
        common.stream()
            .allMatch(
                word ->
                    word.isPlain()
                        ? TOPIC.matcher(word.key()).matches()
                        : Values.normalise(word.text()) instanceof Number);
    return bare ? "" : NameWord.spelt(common);
  }

  private static List<String> distinct(Stream<Name> names) {
    return names
        .map(Name::text)
        .filter(
            text -> !text.isEmpty() && text.length() <= LONGEST_NAME && !ShortNames.isLengths(text))
        .distinct()
        .toList();
  }

  private static String lastResort(ServerConfig config, List<ServerConfig> all, Dataset data) {
    return config
        .settings()
        .text(Setting.MODEL)
        .map(NameValues::shortModel)
        .or(
            () ->
                config
                    .settings()
                    .text(Setting.ENGINE)
                    .filter(any -> !config.runs().stream().allMatch(BenchRun::isWritten)))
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
        .orElse(all.size() > 1 ? "unnamed" : data.title());
  }
}
