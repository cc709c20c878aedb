package dev.servelens.internal.progress;

import dev.servelens.internal.read.worklog.TimelineEntry;
import dev.servelens.internal.record.Fact;
import dev.servelens.internal.record.Origin;
import dev.servelens.internal.record.Settings;
import dev.servelens.internal.study.Dataset;
import dev.servelens.internal.study.Name;
import dev.servelens.internal.study.ServerConfig;
import dev.servelens.internal.vocabulary.Setting;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Finds the configuration that a worklog entry tells of, so that the two count as one. */
final class Subjects {
  private Subjects() {}

  /** One that has files of its own comes before one that only the entry tells of. */
  static Optional<String> of(TimelineEntry entry, Dataset data, Ledger ledger) {
    return filed(entry, data, ledger)
        .or(
            () ->
                data.configurations().stream()
                    .filter(config -> origins(config).anyMatch(entry::covers))
                    .findFirst())
        .map(ServerConfig::name);
  }

  /** Whether it is only a worklog's account of another configuration, which has files. */
  static boolean isRetelling(ServerConfig config, Dataset data, Ledger ledger) {
    if (hasFiles(config)) {
      return false;
    }
    List<ServerConfig> subjects =
        data.facts(TimelineEntry.class).stream()
            .filter(entry -> origins(config).anyMatch(entry::covers))
            .flatMap(entry -> filed(entry, data, ledger).stream())
            .toList();
    return subjects.stream().anyMatch(other -> !contradicts(config.settings(), other));
  }

  /** By its name in the heading, else by the settings stated, else by the figures restated. */
  private static Optional<ServerConfig> filed(TimelineEntry entry, Dataset data, Ledger ledger) {
    List<ServerConfig> configs = data.configurations().stream().filter(Subjects::hasFiles).toList();
    List<String> words = Name.split(entry.title());
    Settings stated = entry.settings().only(Setting.Part.SERVER);
    List<String> telling = Settings.varying(configs.stream().map(ServerConfig::settings).toList());
    Predicate<ServerConfig> named =
        config -> Collections.indexOfSubList(words, Name.split(config.name())) >= 0;
    Predicate<ServerConfig> alike =
        config ->
            !stated.isEmpty()
                && !contradicts(stated, config)
                && (stated.names().stream().allMatch(config.settings()::has)
                    || telling.stream()
                        .anyMatch(
                            name ->
                                stated.has(name)
                                    && config.settings().has(name)
                                    && isOwn(name, config, configs)));
    Predicate<ServerConfig> restated =
        config ->
            config.runs().stream().flatMap(run -> run.copies().stream()).anyMatch(entry::covers);
    return Stream.of(named, alike, restated)
        .flatMap(
            wanted ->
                configs.stream()
                    .filter(wanted)
                    .max(
                        Comparator.comparing(
                                (ServerConfig config) ->
                                    Standing.of("", config).facts().stream()
                                        .anyMatch(ledger::isNew))
                            .thenComparing(restated::test)
                            .thenComparingInt(config -> config.name().length()))
                    .stream())
        .findFirst();
  }

  /** Whether no other configuration has its value of a setting. */
  private static boolean isOwn(String name, ServerConfig config, List<ServerConfig> all) {
    Object value = config.settings().value(name);
    return all.stream().filter(each -> Objects.equals(value, each.settings().value(name))).count()
        == 1;
  }

  private static boolean contradicts(Settings stated, ServerConfig config) {
    return stated.names().stream()
        .filter(name -> config.settings().has(name) && !Setting.isVariant(name))
        .anyMatch(name -> !Objects.equals(stated.value(name), config.settings().value(name)));
  }

  private static boolean hasFiles(ServerConfig config) {
    return config.runs().stream().anyMatch(run -> !run.isWritten())
        || config.starts().stream().anyMatch(start -> !start.written());
  }

  private static Stream<Origin> origins(ServerConfig config) {
    return Standing.of("", config).facts().stream().map(Fact::origin);
  }
}
