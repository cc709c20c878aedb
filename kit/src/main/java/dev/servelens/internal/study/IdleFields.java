package dev.servelens.internal.study;

import dev.servelens.internal.record.Basis;
import dev.servelens.internal.record.BenchRun;
import dev.servelens.internal.record.Fact;
import dev.servelens.internal.record.RunIdentity;
import dev.servelens.internal.record.Settings;
import dev.servelens.internal.record.Start;
import dev.servelens.internal.vocabulary.Setting;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Keeps a result's or a manifest's extra fields from splitting a configuration where their values
 * show them to be no settings: ids, sentences, measurements, and echoes or names of the load or
 * workload.
 */
final class IdleFields {
  private static final Pattern OF_EXPERIMENT =
      Pattern.compile(
          "arg\\.(?:.*[._])?(?:experiment|exp|cell|sweep|suite|study|group|category|section|series|test|axis)(?:_(?:name|type|group))?");
  private static final Pattern OF_RANK = Pattern.compile("arg\\.(?:rank(?:ing)?|place|no|排名|序号)");
  private static final double OTHER_SIZE = 1.5;
  private static final int FEWEST_ECHOES = 3;

  private final List<BenchRun> runs;

  private final List<BenchRun> all;

  private IdleFields(List<BenchRun> runs, List<BenchRun> all) {
    this.all = all;
    this.runs = runs;
  }

  static List<Fact> setAside(List<Fact> facts) {
    List<BenchRun> runs = Facts.of(BenchRun.class, facts);
    Map<String, List<BenchRun>> holders = new TreeMap<>();
    for (BenchRun run : runs) {
      run.settings()
          .entries()
          .forEach(
              (name, entry) -> {
                if (isExtra(name, entry) && (entry.basis() != Basis.PROSE || run.isWritten())) {
                  holders.computeIfAbsent(name, key -> new ArrayList<>()).add(run);
                }
              });
    }
    Map<String, String> idle = new HashMap<>();
    holders.forEach(
        (name, holding) -> {
          new IdleFields(holding, runs).newName(name).ifPresent(other -> idle.put(name, other));
        });
    if (idle.isEmpty()) {
      return facts;
    }
    List<Fact> changed =
        Facts.changing(BenchRun.class, facts, run -> run.withSettings(noted(run.settings(), idle)));
    return Facts.changing(
        Start.class, changed, start -> start.withSettings(noted(start.settings(), idle)));
  }

  private static boolean isExtra(String name, Settings.Entry entry) {
    return (entry.basis() == Basis.RESULT
            || entry.basis() == Basis.COMMAND
            || entry.basis() == Basis.PROSE)
        && !Setting.isCanonical(name)
        && !Setting.isVariant(name)
        && Setting.isOfServer(name);
  }

  private static Settings noted(Settings settings, Map<String, String> idle) {
    Settings.Builder noted = settings.toBuilder();
    settings
        .entries()
        .forEach(
            (name, entry) -> {
              if (idle.containsKey(name) && isExtra(name, entry)) {
                noted.remove(name).put(idle.get(name), entry);
              }
            });
    return noted.build();
  }

  private Optional<String> newName(String name) {
    Set<Object> values =
        runs.stream()
            .flatMap(run -> Stream.ofNullable(run.settings().value(name)))
            .collect(Collectors.toSet());
    String bare = name.substring(Setting.ARG.length());
    if (values.size() < 2) {
      // Of a logged server, a field that only some results have says nothing new.
      return Optional.of(Setting.NOTE + bare)
          .filter(any -> runs.stream().anyMatch(run -> run.link() != null) && isStray(name));
    }
    if (isConcurrency(name, values)) {
      return Optional.of(Setting.CONCURRENCY);
    }
    if (values.stream().filter(FieldValues::isWorkload).count() > 1
        || namesRequests(name, values)) {
      boolean free = runs.stream().noneMatch(run -> run.settings().has(Setting.WORKLOAD));
      return Optional.of(free ? Setting.WORKLOAD : Setting.arg("workload_" + bare));
    }
    boolean idle =
        values.stream().filter(FieldValues::isUnchosen).count() * 2 > values.size()
            || isEcho(name, values)
            || countsRequests(name)
            || climbsWithLadder(name, values)
            || namesExperiments(name)
            || isRank(name, values);
    return idle && !holdsRowsApart(name) ? Optional.of(Setting.NOTE + bare) : Optional.empty();
  }

  /**
   * A number that the workload and load settle, as ten requests for each user are; or any value
   * that the workload settles, whichever server it was sent to.
   */
  private boolean isEcho(String name, Set<Object> values) {
    Function<BenchRun, Object> point = run -> RunIdentity.of(run).point();
    boolean numbers =
        values.size() >= FEWEST_ECHOES
            && values.stream()
                .allMatch(value -> value.toString().chars().anyMatch(Character::isDigit));
    boolean compared =
        runs.stream()
            .collect(
                Collectors.groupingBy(
                    point,
                    Collectors.mapping(
                        run -> RunIdentity.of(run).configuration(), Collectors.toSet())))
            .values()
            .stream()
            .allMatch(servers -> servers.size() > 1);
    return (numbers || compared) && settles(point, run -> run.settings().text(name));
  }

  /**
   * A number that changes from step to step of each file's ladder, and never between two runs of
   * one step.
   */
  private boolean climbsWithLadder(String name, Set<Object> values) {
    Function<BenchRun, Object> ladder =
        run ->
            List.of(
                run.origin().file(),
                run.settings()
                    .only(
                        other ->
                            Setting.isOfServer(other)
                                && (Setting.isCanonical(other)
                                    || run.settings().number(other).isEmpty()))
                    .values());
    return values.stream().allMatch(Number.class::isInstance)
        && runs.stream()
            .collect(
                Collectors.groupingBy(
                    ladder,
                    Collectors.mapping(run -> run.settings().text(name), Collectors.toSet())))
            .values()
            .stream()
            .anyMatch(steps -> steps.size() >= FEWEST_ECHOES)
        && settles(
            run -> List.of(ladder.apply(run), RunIdentity.of(run).point()),
            run -> run.settings().text(name));
  }

  private boolean countsRequests(String name) {
    return runs.stream()
        .allMatch(
            run ->
                run.settings().has(Setting.NUM_PROMPTS)
                    && Objects.equals(
                        run.settings().value(name), run.settings().value(Setting.NUM_PROMPTS)));
  }

  private boolean isStray(String name) {
    return runs.stream()
            .allMatch(
                run ->
                    run.settings()
                        .entry(name)
                        .filter(entry -> entry.basis() == Basis.RESULT)
                        .isPresent())
        && all.stream().anyMatch(run -> run.link() != null && !run.settings().has(name));
  }

  private boolean isConcurrency(String name, Set<Object> values) {
    return values.size() >= FEWEST_ECHOES
        && runs.stream()
            .allMatch(
                run ->
                    RequestSizes.wereUnderWay(run, run.settings().number(name).orElse(Double.NaN)));
  }

  /** Within one file, each of its words goes with requests of another size. */
  private boolean namesRequests(String name, Set<Object> values) {
    if (values.stream().anyMatch(value -> value instanceof Number || FieldValues.isUnchosen(value))
        || settles(run -> run.origin().file(), run -> run.settings().text(name))) {
      return false;
    }
    Map<String, List<Integer>> sizes = new HashMap<>();
    for (String length : List.of(Setting.INPUT_LEN, Setting.OUTPUT_LEN)) {
      List<List<BenchRun>> groups =
          RequestSizes.alike(runs, run -> RequestSizes.length(run, length), OTHER_SIZE);
      for (int group = 0; group < groups.size(); group++) {
        for (BenchRun run : groups.get(group)) {
          sizes.computeIfAbsent(run.id(), id -> new ArrayList<>()).add(group);
        }
      }
    }
    return settles(
        run -> sizes.getOrDefault(run.id(), List.of()), run -> run.settings().text(name));
  }

  /** It numbers rows that differ anyway, from 1 on. */
  private boolean isRank(String name, Set<Object> values) {
    return OF_RANK.matcher(name).matches()
        && values.size() >= FEWEST_ECHOES
        && IntStream.rangeClosed(1, values.size()).allMatch(place -> values.contains((long) place));
  }

  /** A note has no ids, so whatever alone tells its rows apart is needed. */
  private boolean holdsRowsApart(String name) {
    return !new IdleFields(runs.stream().filter(BenchRun::isWritten).toList(), all)
        .settles(
            run ->
                run.settings()
                    .only(
                        other ->
                            !other.equals(name) && Setting.partOf(other) != Setting.Part.TRIVIA)
                    .values(),
            run -> run.settings().text(name));
  }

  /** Its values group runs whose settings are stated, and differ, anyway. */
  private boolean namesExperiments(String name) {
    return OF_EXPERIMENT.matcher(name).matches()
        && !settles(
            run -> run.settings().text(name),
            run ->
                run.settings()
                    .only(other -> Setting.isCanonical(other) && Setting.isOfServer(other))
                    .values());
  }

  private boolean settles(Function<BenchRun, Object> cause, Function<BenchRun, Object> effect) {
    Map<Object, Object> effects = new HashMap<>();
    return runs.stream()
        .allMatch(
            run ->
                effects
                    .computeIfAbsent(cause.apply(run), key -> effect.apply(run))
                    .equals(effect.apply(run)));
  }
}
