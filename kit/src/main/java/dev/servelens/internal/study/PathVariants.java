package dev.servelens.internal.study;

import dev.servelens.internal.record.Basis;
import dev.servelens.internal.record.Fact;
import dev.servelens.internal.record.Finding;
import dev.servelens.internal.record.Run;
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
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Keeps {@code baseline/c8.json} and {@code fp8/c8.json} from passing for repeats when no file
 * states how their servers differ: unlinked runs that nothing else tells apart get their folder's,
 * file's or row's name as {@link Setting#VARIANT}. Dates, counters and loads are no such names.
 */
public final class PathVariants {
  private static final Pattern COUNTED =
      Pattern.compile("(?<stem>.*?)[-_. ]?\\(?(?<count>\\d{1,3})\\)?");
  private static final int MOST_SHOWN = 6;

  private final Places places;
  private final Map<String, String> variants = new HashMap<>();
  private final List<Finding> findings = new ArrayList<>();

  private PathVariants(Places places) {
    this.places = places;
  }

  public static List<Fact> apply(List<Fact> facts, Places places) {
    Map<Map<String, Object>, List<Run>> servers = new LinkedHashMap<>();
    for (Run run : Facts.of(Run.class, facts)) {
      if (run.link() == null
          && run.kind() != Run.Kind.PROSE
          && !run.settings().has(Setting.VARIANT)) {
        servers
            .computeIfAbsent(
                run.settings().only(Setting.Part.SERVER).values(), key -> new ArrayList<>())
            .add(run);
      }
    }
    PathVariants variants = new PathVariants(places);
    servers.values().stream().filter(runs -> runs.size() > 1).forEach(variants::tellApart);
    List<Fact> named = Facts.changing(Run.class, facts, variants::named);
    named.addAll(variants.findings);
    return named;
  }

  private void tellApart(List<Run> runs) {
    List<String> names = namesOf(runs);
    Map<List<Object>, String> nameByPoint = new HashMap<>();
    boolean collide = false;
    for (int i = 0; i < runs.size() && !collide; i++) {
      Run run = runs.get(i);
      List<Object> point =
          List.of(
              run.tool(),
              run.settings().only(name -> Setting.partOf(name) != Setting.Part.TRIVIA).values());
      String other = nameByPoint.putIfAbsent(point, names.get(i));
      collide = other != null && !other.equals(names.get(i));
    }
    if (collide) {
      for (int i = 0; i < runs.size(); i++) {
        variants.put(runs.get(i).id(), names.get(i));
      }
      List<String> distinct = names.stream().filter(name -> !name.isEmpty()).distinct().toList();
      Message message =
          Message.of("join.variants")
              .with("count", runs.size())
              .with("names", distinct.subList(0, Math.min(distinct.size(), MOST_SHOWN)));
      findings.add(
          Finding.of("variant_by_name", Finding.Severity.INFO, message)
              .advising(Message.of("join.variants.advice"))
              .about(runs));
    }
  }

  /** Each run's meaningful names, less those that all have and less a mere count of repeats. */
  private List<String> namesOf(List<Run> runs) {
    List<List<String>> parts = runs.stream().map(this::partsOf).toList();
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
    return stems.stream()
        .map(each -> each.stream().filter(part -> !shared.contains(part)).distinct())
        .map(each -> each.collect(Collectors.joining("/")))
        .toList();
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
  private List<String> partsOf(Run run) {
    Set<String> stated = new HashSet<>(Name.split(run.tool()));
    for (String setting : List.of(Setting.MODEL, Setting.WORKLOAD, Setting.DATASET)) {
      run.settings().text(setting).ifPresent(text -> stated.addAll(Name.split(text)));
    }
    return Stream.concat(places.of(run).segments().stream(), Stream.of(places.name(run.label())))
        .filter(name -> !stated.containsAll(name.words()))
        .map(Name::text)
        .toList();
  }

  private Run named(Run run) {
    String variant = variants.get(run.id());
    return variant == null
        ? run
        : run.withSettings(
            run.settings().toBuilder()
                .put(Setting.VARIANT, variant, Basis.PATH, run.origin())
                .build());
  }
}
