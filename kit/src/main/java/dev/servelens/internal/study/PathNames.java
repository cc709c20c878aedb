package dev.servelens.internal.study;

import dev.servelens.internal.record.Basis;
import dev.servelens.internal.record.Fact;
import dev.servelens.internal.record.Finding;
import dev.servelens.internal.record.Run;
import dev.servelens.internal.record.RunIdentity;
import dev.servelens.internal.record.Variants;
import dev.servelens.internal.vocabulary.Message;
import dev.servelens.internal.vocabulary.Setting;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Offers {@link Variants} the names of folders and files, for {@code baseline/c8.json} and {@code
 * fp8/c8.json} when no log states how their servers differ. Dates, counters and loads are no such
 * names.
 */
final class PathNames {
  private static final Pattern COUNTED =
      Pattern.compile("(?<stem>.*?)[-_. ]?\\(?(?<count>\\d{1,3})\\)?");
  private static final Pattern ENGINE = Pattern.compile("(?i)vllm|sglang|llama[-._]?cpp");
  private static final int MOST_SHOWN = 6;

  private final Places places;
  private final Map<String, Run> renamed = new HashMap<>();
  private final List<Finding> findings = new ArrayList<>();

  private PathNames(Places places) {
    this.places = places;
  }

  static List<Fact> apply(List<Fact> facts, Places places) {
    Map<List<Object>, List<Run>> servers = new LinkedHashMap<>();
    for (Run run : Facts.of(Run.class, facts)) {
      if (run.link() == null && !isNamedByUser(run)) {
        servers
            .computeIfAbsent(
                List.of(RunIdentity.of(run).configuration(), run.isWritten()),
                key -> new ArrayList<>())
            .add(run);
      }
    }
    PathNames names = new PathNames(places);
    servers.values().stream().filter(runs -> runs.size() > 1).forEach(names::tellApart);
    List<Fact> named =
        Facts.changing(Run.class, facts, run -> names.renamed.getOrDefault(run.id(), run));
    named.addAll(names.findings);
    return named;
  }

  private static boolean isNamedByUser(Run run) {
    return run.settings()
        .entry(Setting.VARIANT)
        .filter(name -> name.basis() == Basis.USER)
        .isPresent();
  }

  private void tellApart(List<Run> runs) {
    List<Run> named = Variants.byPath(runs, namesOf(runs));
    if (!named.equals(runs)) {
      named.forEach(run -> renamed.put(run.id(), run));
      List<String> names =
          named.stream()
              .flatMap(run -> run.settings().text(Setting.VARIANT).stream())
              .distinct()
              .limit(MOST_SHOWN)
              .toList();
      Message message = Message.of("join.variants").with("count", runs.size()).with("names", names);
      findings.add(
          Finding.of("variant_by_name", Finding.Severity.INFO, message)
              .advising(Message.of("join.variants.advice"))
              .about(runs));
    }
  }

  /** Each run's meaningful names, less those that all have and less a mere count of repeats. */
  private Map<String, String> namesOf(List<Run> runs) {
    List<List<String>> parts =
        runs.stream().map(run -> Stream.concat(enginesOf(run), partsOf(run)).toList()).toList();
    Map<String, NavigableSet<Integer>> counts = new HashMap<>();
    for (String part : parts.stream().flatMap(List::stream).distinct().toList()) {
      Matcher counted = COUNTED.matcher(part);
      if (counted.matches()) {
        counts
            .computeIfAbsent(counted.group("stem"), stem -> new TreeSet<>())
            .add(Integer.valueOf(counted.group("count")));
      }
    }
    List<List<String>> stems =
        parts.stream()
            .map(each -> each.stream().map(part -> uncounted(part, counts)).toList())
            .toList();
    Set<String> shared = new HashSet<>(stems.get(0));
    stems.forEach(shared::retainAll);
    Map<String, String> names = new HashMap<>();
    for (int i = 0; i < runs.size(); i++) {
      names.put(
          runs.get(i).id(),
          stems.get(i).stream()
              .filter(part -> !shared.contains(part))
              .distinct()
              .collect(Collectors.joining("/")));
    }
    return names;
  }

  /** {@code warm-1} to {@code warm-3} count repeats; {@code threads-2}, 4 and 8 do not. */
  private static String uncounted(String part, Map<String, NavigableSet<Integer>> counts) {
    Matcher counted = COUNTED.matcher(part);
    NavigableSet<Integer> seen = counted.matches() ? counts.get(counted.group("stem")) : null;
    boolean counter =
        seen != null && seen.first() <= 2 && seen.last() - seen.first() == seen.size() - 1;
    return counter ? counted.group("stem") : part;
  }

  /** A name that only repeats the run's own settings, such as its model, adds nothing. */
  private Stream<String> partsOf(Run run) {
    Set<String> stated = new HashSet<>(Name.split(run.tool()));
    for (String setting : List.of(Setting.MODEL, Setting.WORKLOAD, Setting.DATASET)) {
      run.settings().text(setting).ifPresent(text -> stated.addAll(Name.split(text)));
    }
    // A worklog's labels and headings have had their turn.
    Name label = run.isWritten() ? Name.NONE : places.name(run.label());
    return Stream.concat(places.of(run).segments().stream(), Stream.of(label))
        .filter(name -> !stated.containsAll(name.words()))
        .map(Name::text);
  }

  /**
   * In finding a run's log, a name such as {@code sglang/} says nothing. Here it may be all that
   * differs.
   */
  private Stream<String> enginesOf(Run run) {
    return Stream.of(places.path(run).split("/"))
        .filter(name -> places.name(name).isGeneric())
        .flatMap(name -> ENGINE.matcher(name).results())
        .map(MatchResult::group);
  }
}
