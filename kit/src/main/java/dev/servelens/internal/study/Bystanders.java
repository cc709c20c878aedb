package dev.servelens.internal.study;

import dev.servelens.internal.record.BenchRun;
import dev.servelens.internal.record.Declaration;
import dev.servelens.internal.record.Fact;
import dev.servelens.internal.record.InputFile;
import dev.servelens.internal.vocabulary.Message;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * Leaves out the files that lie in a folder without telling of its experiments: documentation,
 * examples, warm-ups, test fixtures and other people's repositories. Only their paths give them
 * away, so they still speak where the folder has nothing better.
 */
final class Bystanders {
  private static final String BEFORE = "(?<![a-z])(?:";
  private static final String AFTER = ")s?(?![a-z])";
  private static final Pattern FIXTURE =
      Pattern.compile(
          "(?:^|/)(?:_*+(?:test[-_]?)?(?:fixture|mock|golden)s?_*+|testdata|tests/data)/"
              + "|(?:^|/)(?:mock|fake|dummy)[-_](?:data|results?)(?![a-z])"
              + "|[-_.](?:mock|fake|dummy|fixture)\\.\\w++$");
  private static final Pattern EXAMPLE =
      Pattern.compile(
          "(?:^|/)(?:example|template)s?[-_./]|[-_.]example\\.\\w++$"
              + "|(?:^|/)sample[-_](?!size|rate|count)[a-z]");
  private static final Pattern SUPPOSED =
      Pattern.compile(
          "(?<![a-z])(?:project(?:ed|ions?)|estimate[sd]|theoretical|extrapolated|forecast|what[-_]?if|simulated[-_](?:results?|data))(?![a-z])"
              + "|(?:^|/)(?:slos?|slas?|thresholds?|targets|sizing)\\.\\w++$");
  private static final Pattern WARM_UP =
      Pattern.compile("(?:^|/)(?:warm[-_]?up|dry[-_]?run)(?:[-_]?(?:run|c)?\\d*+)*+[./]");

  /** Such a name may also be one side of a comparison of starts. */
  private static final Pattern NAMED_WARM_UP =
      Pattern.compile(
          "(?:^|/)warm[-_]?up[-_][^/]*+$|(?<!with|after|post)[-_.]warm[-_]?up\\.\\w++$");

  private static final Pattern UNWARMED = Pattern.compile("(?i)(?:no|without)[-_]?warm|cold");
  private static final Pattern MANUAL =
      Pattern.compile(
          BEFORE
              + "guide|tutorial|how[-_]?to|install(?:ation)?|quick[-_]?start|getting[-_]started|usage"
              + "|runbook|troubleshooting|faq|cheat[-_]?sheet|glossary|plan|roadmap|todo|proposal|design"
              + "|architecture|template|contributing|changelog|license|literature|related[-_]work"
              + "|wikitext|corpus|sonnet"
              + AFTER
              + "|^(?:agents|claude|gemini|skill|prompts?|references?)\\.|指南|教程|计划|模板|面试");
  private static final Pattern VENDORED =
      Pattern.compile("(?:^|/)(?:third[-_]?party|3rdparty|vendor(?:ed)?|external|submodules)/");
  private static final Set<String> BUILD_FILES =
      Set.of("setup.py", "pyproject.toml", "cmakelists.txt", "cargo.toml", "go.mod");

  /** Why a file stands by. */
  private enum Reason {
    FIXTURE,
    EXAMPLE,
    WARM_UP,
    SUPPOSED,
    DOCUMENTATION,
    VENDORED
  }

  private Bystanders() {}

  static List<Fact> leaveOut(List<Fact> facts, List<Root> roots) {
    Map<String, Reason> reasons = reasons(Facts.of(InputFile.class, facts), roots);
    if (reasons.isEmpty()) {
      return facts;
    }
    Map<Optional<Reason>, List<BenchRun>> runs =
        Facts.of(BenchRun.class, facts).stream()
            .collect(
                Collectors.groupingBy(
                    run -> Optional.ofNullable(reasons.get(run.origin().file()))));
    List<BenchRun> own = runs.getOrDefault(Optional.<Reason>empty(), List.of());
    Set<Reason> outranked = EnumSet.allOf(Reason.class);
    outranked.removeIf(
        reason -> !outranks(own, runs.getOrDefault(Optional.of(reason), List.of()), reason));
    reasons.values().retainAll(outranked);
    List<Fact> kept = new ArrayList<>();
    for (Fact fact : facts) {
      Reason reason = reasons.get(fact.origin().file());
      if (reason == null || fact instanceof Declaration) {
        kept.add(fact);
      } else if (fact instanceof InputFile file) {
        kept.add(file.skipped(Message.of("source." + reason.name().toLowerCase(Locale.ROOT))));
      }
    }
    return kept;
  }

  /** A folder of examples may hold an author's main results, and a guide the main table. */
  private static boolean outranks(List<BenchRun> own, List<BenchRun> theirs, Reason reason) {
    boolean better =
        own.stream().anyMatch(run -> !run.isWritten())
            && (reason == Reason.FIXTURE || theirs.stream().allMatch(BenchRun::isWritten));
    return better || (!own.isEmpty() && own.size() >= theirs.size());
  }

  /** Whether the user named the file itself, as an argument or in the study file. */
  static boolean isAskedFor(InputFile file, List<Root> roots) {
    return roots.stream().anyMatch(root -> root.prefix().equals(file.path()) || root.argument().equals(file.file())
        || (file.path().startsWith(root.prefix()) && root.studyFile().reading().keeps(file.path())));
  }

  /** By file. Only the part of a path below what the user named is held against it. */
  private static Map<String, Reason> reasons(List<InputFile> files, List<Root> roots) {
    Set<String> named = roots.stream().map(Root::prefix).collect(Collectors.toSet());
    Set<String> repositories = repositories(files);
    boolean startsCompared = files.stream().anyMatch(file -> UNWARMED.matcher(file.path()).find());
    Map<String, Reason> reasons = new HashMap<>();
    for (InputFile file : files) {
      if (file.format().isEmpty()
          || isAskedFor(file, roots)) {
        continue;
      }
      boolean foreign = false;
      String top = Place.folderOf(file.path());
      for (; !top.isEmpty() && !named.contains(top); top = Place.folderOf(top)) {
        foreign |= repositories.contains(top);
      }
      String path = file.path().substring(top.length()).toLowerCase(Locale.ROOT);
      reasonOf(path, file.format().contains(BenchRun.WORKLOG), foreign)
          .or(
              () ->
                  Optional.of(Reason.WARM_UP)
                      .filter(any -> !startsCompared && NAMED_WARM_UP.matcher(path).find()))
          .ifPresent(reason -> reasons.put(file.file(), reason));
    }
    return reasons;
  }

  /** People save their results inside a tool's repository, so only its documents are its own. */
  private static Optional<Reason> reasonOf(String path, boolean document, boolean foreign) {
    if (FIXTURE.matcher(path).find()) {
      return Optional.of(Reason.FIXTURE);
    }
    if (EXAMPLE.matcher(path).find()) {
      return Optional.of(Reason.EXAMPLE);
    }
    if (WARM_UP.matcher(path).find()) {
      return Optional.of(Reason.WARM_UP);
    }
    if (SUPPOSED.matcher(path).find()) {
      return Optional.of(Reason.SUPPOSED);
    }
    if (document && (foreign || VENDORED.matcher(path).find())) {
      return Optional.of(Reason.VENDORED);
    }
    return document && MANUAL.matcher(path.substring(Place.folderOf(path).length())).find()
        ? Optional.of(Reason.DOCUMENTATION)
        : Optional.empty();
  }

  /** The folders that have a licence and a build file of their own. */
  private static Set<String> repositories(List<InputFile> files) {
    Set<String> licensed = new HashSet<>();
    Set<String> built = new HashSet<>();
    for (InputFile file : files) {
      String folder = Place.folderOf(file.path());
      String name = file.path().substring(folder.length()).toLowerCase(Locale.ROOT);
      if (name.startsWith("license")) {
        licensed.add(folder);
      } else if (BUILD_FILES.contains(name)) {
        built.add(folder);
      }
    }
    licensed.retainAll(built);
    return licensed;
  }
}
