package dev.servelens.internal.compare;

import dev.servelens.internal.evidence.Cell;
import dev.servelens.internal.evidence.Factor;
import dev.servelens.internal.evidence.Pair;
import dev.servelens.internal.vocabulary.Setting;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Pairs cells on workload, load and whatever else varies within a side. */
public final class Pairing {
  private final List<Cell> a;
  private final List<Cell> b;
  private final boolean byTool;

  private Pairing(List<Cell> a, List<Cell> b) {
    this.a = a;
    this.b = b;
    this.byTool =
        Stream.of(a, b).anyMatch(side -> side.stream().map(Cell::tool).distinct().count() > 1);
  }

  /** One cell may answer to several of the other side; several against several is no pair. */
  public static List<Pair> of(List<Cell> a, List<Cell> b, Set<String> across) {
    Pairing pairing = new Pairing(a, b);
    List<String> names = pairing.keyNames(across);
    Map<Object, List<Cell>> others = pairing.byKey(b, names);
    List<Pair> pairs = new ArrayList<>();
    for (Map.Entry<Object, List<Cell>> group : pairing.byKey(a, names).entrySet()) {
      List<Cell> own = group.getValue();
      List<Cell> matching = others.getOrDefault(group.getKey(), List.of());
      if (own.size() == 1 || matching.size() == 1) {
        own.forEach(first -> matching.forEach(second -> pairs.add(new Pair(first, second))));
      }
    }
    return pairs;
  }

  /** The load and workload settings in which the sides have no value in common. */
  static List<String> obstacles(List<Cell> a, List<Cell> b, Set<String> across) {
    Pairing pairing = new Pairing(a, b);
    return pairing.keyNames(across).stream().filter(pairing::isDisjoint).toList();
  }

  private List<String> keyNames(Set<String> across) {
    List<String> names = new ArrayList<>();
    for (Factor factor : Factor.among(Stream.concat(a.stream(), b.stream()).toList())) {
      String name = factor.name();
      Set<Optional<Object>> first = values(a, name);
      Set<Optional<Object>> second = values(b, name);
      boolean varies = first.size() > 1 || second.size() > 1;
      boolean stated = !first.contains(Optional.empty()) && !second.contains(Optional.empty());
      if (!across.contains(name)
          && (varies || (stated && Setting.partOf(name) != Setting.Part.SERVER))) {
        names.add(name);
      }
    }
    for (String name : List.copyOf(names)) {
      if (Setting.partOf(name) == Setting.Part.SERVER
          && isDisjoint(name)
          && isRedundant(name, names)) {
        names.remove(name);
      }
    }
    return names;
  }

  private boolean isDisjoint(String name) {
    return Collections.disjoint(values(a, name), values(b, name));
  }

  /** Whether the other names tell the cells apart as well, as when it follows from them. */
  private boolean isRedundant(String name, List<String> names) {
    List<String> rest = names.stream().filter(other -> !other.equals(name)).toList();
    return Stream.of(a, b).allMatch(side -> byKey(side, rest).size() == byKey(side, names).size());
  }

  private Map<Object, List<Cell>> byKey(List<Cell> side, List<String> names) {
    Map<Object, List<Cell>> groups = new LinkedHashMap<>();
    for (Cell cell : side) {
      Object key =
          List.of(
              byTool ? cell.tool() : "",
              names.stream().map(name -> Factor.level(cell, name)).toList());
      groups.computeIfAbsent(key, absent -> new ArrayList<>()).add(cell);
    }
    return groups;
  }

  private static Set<Optional<Object>> values(List<Cell> side, String name) {
    return side.stream().map(cell -> Factor.level(cell, name)).collect(Collectors.toSet());
  }
}
