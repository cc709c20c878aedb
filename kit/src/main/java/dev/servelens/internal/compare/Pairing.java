package dev.servelens.internal.compare;

import dev.servelens.internal.record.Settings;
import dev.servelens.internal.study.Point;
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

/** Pairs points on workload, load and whatever else varies within a side. */
final class Pairing {
  private final List<Point> a;
  private final List<Point> b;
  private final boolean byTool;

  private Pairing(List<Point> a, List<Point> b) {
    this.a = a;
    this.b = b;
    this.byTool =
        Stream.of(a, b).anyMatch(side -> side.stream().map(Point::tool).distinct().count() > 1);
  }

  /** One point may answer to several of the other side; several against several is no pair. */
  static List<Pair> of(List<Point> a, List<Point> b, Set<String> across) {
    Pairing pairing = new Pairing(a, b);
    List<String> names = pairing.keyNames(across);
    Map<Object, List<Point>> others = pairing.byKey(b, names);
    List<Pair> pairs = new ArrayList<>();
    pairing
        .byKey(a, names)
        .forEach(
            (key, own) -> {
              List<Point> matching = others.getOrDefault(key, List.of());
              if (own.size() == 1 || matching.size() == 1) {
                own.forEach(
                    first -> matching.forEach(second -> pairs.add(new Pair(first, second))));
              }
            });
    return pairs;
  }

  /** The load and workload settings in which the sides have no value in common. */
  static List<String> obstacles(List<Point> a, List<Point> b, Set<String> across) {
    Pairing pairing = new Pairing(a, b);
    return pairing.keyNames(across).stream().filter(pairing::isDisjoint).toList();
  }

  private List<String> keyNames(Set<String> across) {
    List<String> names = new ArrayList<>();
    for (String name :
        Settings.varying(Stream.concat(a.stream(), b.stream()).map(Point::settings).toList())) {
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

  /** Whether the other names tell the points apart as well, as when it follows from them. */
  private boolean isRedundant(String name, List<String> names) {
    List<String> rest = names.stream().filter(other -> !other.equals(name)).toList();
    return Stream.of(a, b).allMatch(side -> byKey(side, rest).size() == byKey(side, names).size());
  }

  private Map<Object, List<Point>> byKey(List<Point> side, List<String> names) {
    Map<Object, List<Point>> groups = new LinkedHashMap<>();
    for (Point point : side) {
      Object key =
          List.of(
              byTool ? point.tool() : "", names.stream().map(name -> value(point, name)).toList());
      groups.computeIfAbsent(key, absent -> new ArrayList<>()).add(point);
    }
    return groups;
  }

  private static Set<Optional<Object>> values(List<Point> side, String name) {
    return side.stream().map(point -> value(point, name)).collect(Collectors.toSet());
  }

  /** Tools that state no request rate send as fast as they can. */
  private static Optional<Object> value(Point point, String name) {
    Object value = point.settings().value(name);
    return value == null && name.equals(Setting.REQUEST_RATE)
        ? Optional.of(Double.POSITIVE_INFINITY)
        : Optional.ofNullable(value);
  }
}
