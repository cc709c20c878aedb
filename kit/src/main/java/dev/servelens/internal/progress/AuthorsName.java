package dev.servelens.internal.progress;

import dev.servelens.internal.record.BenchRun;
import dev.servelens.internal.record.Fact;
import dev.servelens.internal.record.Stated;
import dev.servelens.internal.study.Dataset;
import dev.servelens.internal.study.Name;
import dev.servelens.internal.study.Places;
import dev.servelens.internal.study.ServerConfig;
import dev.servelens.internal.study.Wishes;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.commons.io.FilenameUtils;

/**
 * What the author calls a configuration. A study names its configurations by what tells them apart,
 * which changes as rivals come and go; a folder's name does not.
 *
 * @param own whether it is spelt in the study's paths or labels
 * @param insisted whether the study file or a flag uses it
 */
record AuthorsName(String text, boolean own, boolean insisted) {
  private static final int LONGEST = 60;

  /** In the order of the study's configurations. */
  static List<AuthorsName> of(Dataset data) {
    List<ServerConfig> configs = data.configurations();
    Places places = new Places(data.facts());
    Wishes wishes = data.wishes();
    Set<String> used = new HashSet<>();
    wishes.names().values().forEach(name -> used.add(name.text()));
    wishes.baseline().ifPresent(name -> used.add(name.text()));
    wishes.pins().all().forEach(pin -> used.add(pin.value().text()));
    List<String> folders = configs.stream().map(config -> folder(config, places)).toList();
    List<AuthorsName> names = new ArrayList<>();
    for (int i = 0; i < configs.size(); i++) {
      ServerConfig config = configs.get(i);
      String folder = folders.get(i);
      boolean labelled = config.runs().stream().anyMatch(run -> run.label().equals(config.name()));
      boolean alone = configs.size() == 1 && !labelled;
      boolean fuller =
          !folder.isEmpty()
              && Collections.frequency(folders, folder) == 1
              && (alone || Name.split(folder).containsAll(Name.split(config.name())));
      String text = config.name();
      if (!used.contains(text) && (fuller || alone)) {
        text = fuller ? folder : root(config, places).orElse(text);
        text = wishes.names().getOrDefault(text, Stated.typed(text)).text();
      }
      names.add(new AuthorsName(text, labelled || text.equals(folder), used.contains(text)));
    }
    return names;
  }

  /** Whether the path or label of one of these records spells a name. */
  static boolean isIn(String name, List<Fact> facts) {
    return facts.stream()
        .anyMatch(
            fact ->
                fact instanceof BenchRun run
                    ? run.id().contains(name) || run.label().equals(name)
                    : fact.origin().file().contains(name));
  }

  /** The name that all its files have, or lie below, within the study; else empty. */
  private static String folder(ServerConfig config, Places places) {
    List<String> names =
        files(config).map(fact -> places.of(fact).ownName().text()).distinct().toList();
    return names.size() == 1 && names.get(0).length() <= LONGEST ? names.get(0) : "";
  }

  /** The name of the folder that was given, if it says more than a role or a date. */
  private static Optional<String> root(ServerConfig config, Places places) {
    return files(config)
        .findFirst()
        .filter(fact -> fact.origin().file().endsWith(places.path(fact)))
        .map(
            fact ->
                fact.origin()
                    .file()
                    .substring(0, fact.origin().file().length() - places.path(fact).length()))
        .map(
            folder ->
                Name.of(FilenameUtils.getName(FilenameUtils.getPathNoEndSeparator(folder))).text())
        .filter(name -> !name.isEmpty() && name.length() <= LONGEST);
  }

  private static Stream<Fact> files(ServerConfig config) {
    return Stream.concat(
        config.runs().stream().filter(run -> !run.isWritten()),
        config.starts().stream().filter(start -> !start.written()));
  }
}
