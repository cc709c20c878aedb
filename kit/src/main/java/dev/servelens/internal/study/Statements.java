package dev.servelens.internal.study;

import dev.servelens.internal.record.BenchRun;
import dev.servelens.internal.record.Doubt;
import dev.servelens.internal.record.Fact;
import dev.servelens.internal.record.Glob;
import dev.servelens.internal.record.InputFile;
import dev.servelens.internal.record.Origin;
import dev.servelens.internal.record.Settings;
import dev.servelens.internal.vocabulary.Message;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** What the user and the path names say of each file, apart from its content. */
final class Statements {
  private final Map<String, Root> roots = new LinkedHashMap<>();
  private final Settings typed;
  private final Places places;
  private final Map<String, Settings> spelt = new HashMap<>();

  Statements(List<Root> roots, Settings typed, Places places) {
    roots.forEach(root -> this.roots.putIfAbsent(root.prefix(), root));
    this.typed = typed;
    this.places = places;
  }

  Places places() {
    return places;
  }

  /** The study file that speaks for a record. */
  StudyFile studyFileOf(Fact fact) {
    return rootOf(places.path(fact)).map(Root::studyFile).orElse(StudyFile.NONE);
  }

  /** Whether the study file says that the run counts, whatever it seems to restate. */
  boolean isKept(BenchRun run) {
    return studyFileOf(run).reading().keeps(places.path(run));
  }

  /** The study file's settings for the record's file, then those of {@code --set}. */
  Settings stated(Fact fact) {
    String path = places.path(fact);
    StudyFile file = studyFileOf(fact);
    return file.settings().isEmpty()
        ? typed
        : file.settingsFor(path).toBuilder().putAll(typed).build();
  }

  /** The settings spelt in the record's path, the name of the folder given included. */
  Settings spelt(Fact fact) {
    return spelt.computeIfAbsent(places.path(fact), path -> spelt(path, fact.origin().atLine(0)));
  }

  /**
   * What a run's file and its path say of it. A worklog's name says nothing of each experiment in
   * it.
   */
  Settings claimed(BenchRun run) {
    return run.isWritten() ? run.settings() : spelt(run).with(run.settings());
  }

  private Settings spelt(String within, Origin origin) {
    Optional<Root> root = rootOf(within);
    String path =
        root.filter(each -> !each.prefix().contains("/"))
            .map(each -> each.folder() + "/" + within)
            .orElse(within);
    List<PathPattern> patterns = root.map(each -> each.studyFile().paths()).orElse(List.of());
    Settings.Builder own = Settings.builder();
    patterns.forEach(pattern -> own.putAll(pattern.settingsIn(path, origin)));
    Settings matched = own.build();
    return matched.isEmpty() ? PathSettings.of(path, origin) : matched;
  }

  /** The last of the study file's links that covers the run. */
  Optional<StudyFile.LinkRule> link(BenchRun run) {
    String path = places.path(run);
    return rootOf(path).stream()
        .flatMap(root -> root.studyFile().links().stream())
        .filter(rule -> rule.runs().matches(path))
        .reduce((earlier, later) -> later);
  }

  /** A finding for each rule whose glob fits no file, since a mistyped one would do nothing. */
  List<Doubt> idleRules(List<InputFile> files) {
    Map<Origin, Glob> globs = new LinkedHashMap<>();
    for (Root root : roots.values()) {
      // A file given by itself has its folder's study file, whose other rules are not for it.
      if (root.prefix().isEmpty() || root.prefix().endsWith("/")) {
        root.studyFile().settings().forEach(rule -> globs.put(rule.origin(), rule.files()));
        root.studyFile().links().forEach(rule -> globs.put(rule.origin(), rule.runs()));
      }
    }
    List<Doubt> findings = new ArrayList<>();
    globs.forEach(
        (origin, glob) -> {
          if (files.stream().noneMatch(file -> glob.matches(file.path()))) {
            Message message = Message.of("study.idle_rule").with("glob", glob.pattern());
            findings.add(
                Doubt.of("idle_rule", Doubt.Severity.WARNING, message)
                    .advising(Message.of("study.idle_rule.advice"))
                    .at(origin));
          }
        });
    return findings;
  }

  private Optional<Root> rootOf(String path) {
    Root root = roots.get(path);
    for (String above = path; root == null && !above.isEmpty(); ) {
      above = Place.folderOf(above);
      // The entries of an archive lie below its name, as if it were a folder.
      root =
          roots.getOrDefault(above, roots.get(above.substring(0, Math.max(0, above.length() - 1))));
    }
    return Optional.ofNullable(root);
  }

  /** Whether the user named the record's file itself, rather than its folder. */
  boolean isNamed(Fact fact) {
    return roots.containsKey(places.path(fact));
  }
}
