package dev.servelens.internal.fit;

import dev.servelens.internal.vocabulary.Setting;
import dev.servelens.internal.vocabulary.Values;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** Finds what really varies among observations. */
final class Axes {
  /** With fewer levels than this, any two settings that change together look related. */
  private static final int LEVELS_FOR_A_TREND = 3;

  private final List<Inputs> rows;
  private final List<Draft> drafts = new ArrayList<>();

  private record Draft(
      String name, List<Integer> partition, List<String> companions, List<String> twins) {}

  private Axes(List<Inputs> rows) {
    this.rows = rows;
  }

  /** The factors in the vocabulary's order. */
  static List<Axis> of(List<Inputs> rows) {
    Axes finder = new Axes(rows);
    finder.varyingNames().forEach(finder::place);
    return finder.drafts.stream()
        .map(finder::finish)
        .sorted(Comparator.comparing(Axis::name, Setting.ORDER))
        .toList();
  }

  /**
   * Settings that can lead come first; among flags a switch does, since the rest tend to be its
   * consequences.
   */
  private List<String> varyingNames() {
    Set<String> names = new HashSet<>();
    rows.forEach(row -> names.addAll(row.values().keySet()));
    return names.stream()
        .filter(name -> Setting.isValid(name) && varies(name))
        .sorted(
            Comparator.comparing(Axes::mayFollow)
                .thenComparing(name -> !Setting.isCanonical(name) && !isSwitch(name))
                .thenComparing(Setting.ORDER))
        .toList();
  }

  private boolean varies(String name) {
    Object first = rows.get(0).get(name);
    return rows.stream().anyMatch(row -> !row.get(name).equals(first));
  }

  private boolean isSwitch(String name) {
    return rows.stream().anyMatch(row -> row.get(name) instanceof Boolean);
  }

  private static boolean mayFollow(String name) {
    return !Setting.isCanonical(name)
        || name.equals(Setting.NUM_PROMPTS)
        || name.equals(Setting.GPUS);
  }

  private void place(String name) {
    List<Integer> partition = partition(name);
    for (Draft leader : drafts) {
      if (mayFollow(name) && !mayFollow(leader.name) && follows(name, leader, partition)) {
        leader.companions.add(name);
        return;
      }
    }
    if (name.equals(Setting.NUM_PROMPTS)) {
      return;
    }
    for (Draft other : drafts) {
      if (other.partition.equals(partition) && !isScattered(name, other.name)) {
        other.twins.add(name);
        return;
      }
    }
    drafts.add(new Draft(name, partition, new ArrayList<>(), new ArrayList<>()));
  }

  /**
   * Whether two amounts were drawn independently, as in a random search. Nearly every run then has
   * values of its own, which splits the runs alike without tying the one amount to the other.
   */
  private boolean isScattered(String name, String other) {
    Map<Object, Object> pairs = new TreeMap<>(Values::compare);
    rows.forEach(row -> pairs.put(row.get(other), row.get(name)));
    return pairs.size() > 2 * LEVELS_FOR_A_TREND
        && 2 * pairs.size() > rows.size()
        && areNumbers(pairs)
        && !isMonotone(pairs.values());
  }

  private static boolean areNumbers(Map<Object, Object> pairs) {
    return pairs.entrySet().stream()
        .allMatch(pair -> pair.getKey() instanceof Number && pair.getValue() instanceof Number);
  }

  /**
   * Each row's level, numbered in the order of first appearance, so that equal splits are equal
   * lists.
   */
  private List<Integer> partition(String name) {
    Map<Object, Integer> numbers = new HashMap<>();
    List<Integer> partition = new ArrayList<>(rows.size());
    for (Inputs row : rows) {
      partition.add(numbers.computeIfAbsent(row.get(name), level -> numbers.size()));
    }
    return partition;
  }

  /**
   * A flag follows a setting if the setting decides it, and it is a copy or a multiple of it or
   * keeps step over three levels. A switch that was merely flipped at the same time is a real
   * setting.
   */
  private boolean follows(String name, Draft leader, List<Integer> partition) {
    Map<Object, Object> decided = new TreeMap<>(Values::compare);
    for (Inputs row : rows) {
      Object earlier = decided.putIfAbsent(row.get(leader.name), row.get(name));
      if (earlier != null && !earlier.equals(row.get(name))) {
        return false;
      }
    }
    decided.remove(Inputs.UNSET, Inputs.UNSET);
    int distinct = new HashSet<>(decided.values()).size();
    if (distinct < 2 || decided.containsValue(Inputs.UNSET)) {
      return false;
    }
    if (areNumbers(decided)) {
      boolean trend = distinct >= LEVELS_FOR_A_TREND || name.equals(Setting.NUM_PROMPTS);
      return isMultiple(decided) || (trend && isMonotone(decided.values()));
    }
    boolean copy =
        decided.entrySet().stream()
            .allMatch(
                pair -> pair.getKey() instanceof String && pair.getKey().equals(pair.getValue()));
    return copy || (distinct >= LEVELS_FOR_A_TREND && partition.equals(leader.partition));
  }

  /** Whether the flag is proportional to the setting, or inversely so. */
  private static boolean isMultiple(Map<Object, Object> decided) {
    Set<Float> ratios = new HashSet<>();
    Set<Float> products = new HashSet<>();
    decided.forEach(
        (leader, follower) -> {
          double x = ((Number) leader).doubleValue();
          double y = ((Number) follower).doubleValue();
          ratios.add((float) (y / x));
          products.add((float) (y * x));
        });
    return ratios.size() == 1 || (products.size() == 1 && !products.contains(0f));
  }

  private static boolean isMonotone(Collection<Object> values) {
    List<Object> rising = values.stream().sorted(Values::compare).toList();
    List<Object> given = new ArrayList<>(values);
    boolean rises = given.equals(rising);
    Collections.reverse(given);
    return rises || given.equals(rising);
  }

  private Axis finish(Draft draft) {
    Map<Object, Inputs> examples =
        new TreeMap<>(
            Comparator.comparing((Object level) -> level.equals(Inputs.UNSET))
                .thenComparing(Values::compare));
    rows.forEach(row -> examples.putIfAbsent(row.get(draft.name), row));
    return new Axis(
        draft.name,
        List.copyOf(examples.keySet()),
        List.copyOf(draft.companions),
        List.copyOf(draft.twins),
        List.copyOf(examples.values()));
  }
}
