package dev.servelens.internal.read.grid;

import dev.servelens.internal.read.Json;
import dev.servelens.internal.read.bench.Records;
import dev.servelens.internal.vocabulary.Setting;
import dev.servelens.internal.vocabulary.Stat;
import dev.servelens.internal.vocabulary.Vocabulary;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;

/** Rewrites the ways of storing a table in a JSON object by its columns as objects of records. */
final class Layouts {
  private static final String ROWS = "rows";

  private final Names names;

  Layouts(Names names) {
    this.names = names;
  }

  /** The value with its results by record; most are so already. */
  Json byRecord(Json value) {
    if (value.isArray()) {
      return namedValues(value);
    }
    return value.fields().values().stream().allMatch(field -> !field.isArray() && !field.isObject())
        ? value
        : byMetric(byArray(split(value)));
  }

  /** {@code [{"name": "ttft", "value": 80, "unit": "ms"}, ...]} is one object. */
  private Json namedValues(Json list) {
    Map<String, Json> fields = new LinkedHashMap<>();
    for (Json item : list.item(0).isObject() ? list.items() : List.<Json>of()) {
      Json name = item.first("metric", "name", "key");
      boolean bare = item.fields().size() == (item.has("unit") ? 3 : 2);
      if (!bare
          || !name.isScalar()
          || !item.has("value")
          || fields.put((name.text() + " " + item.get("unit").text()).strip(), item.get("value"))
              != null) {
        return list;
      }
    }
    return fields.isEmpty() ? list : Json.object(list.line(), fields);
  }

  /** A list of names beside a list of rows, as pandas splits a table. */
  private static Json split(Json object) {
    List<Json> header = object.first("columns", "header", "headers").items();
    List<Json> rows = object.first("data", ROWS).items();
    if (header.isEmpty() || rows.isEmpty() || !rows.get(0).isArray()) {
      return object;
    }
    Row head = new Row(object.line(), header.stream().map(Json::text).toList());
    List<Json> records = new ArrayList<>();
    rows.forEach(
        row ->
            records.add(
                GridTable.record(
                    head.cells(),
                    new GridRow(row.line(), row.items().stream().map(GridCell::of).toList()))));
    return replaced(object, List.of("data"), Map.of(ROWS, Json.array(object.line(), records)));
  }

  /** Arrays as long as that of a setting are columns; by themselves they are samples of one run. */
  private Json byArray(Json object) {
    Map<String, Json> arrays =
        members(object, value -> value.isArray() && value.item(0).isScalar());
    for (Map.Entry<String, Json> axis : arrays.entrySet()) {
      Optional<String> setting = names.axisOf(axis.getKey());
      if (setting.isEmpty()) {
        continue;
      }
      List<Json> levels = axis.getValue().items();
      if ((levels.size() > 1
              && levels.stream().map(Json::text).distinct().count() * 2 > levels.size())
          || Setting.partOf(Vocabulary.setting(setting.get()).orElse("")) == Setting.Part.LOAD) {
        Json along = along(object, axis.getKey(), axis.getValue(), levels.size());
        if (along.isPresent()) {
          return along;
        }
      }
    }
    return object;
  }

  /** The columns may also stand one level down, in an object for each variant. */
  private Json along(Json object, String axis, Json levels, int size) {
    Map<String, Json> columns =
        members(
            object,
            value -> value.isArray() && !value.item(0).isObject() && value.items().size() == size);
    if (columns.keySet().stream()
        .anyMatch(key -> names.meaningOf(names.singular(key)).isMeasured())) {
      Map<String, Json> named = new LinkedHashMap<>();
      columns.forEach(
          (key, column) -> named.put(names.axisOf(key).orElse(names.singular(key)), column));
      return replaced(
          object,
          columns.keySet(),
          Map.of(
              ROWS,
              Json.array(object.line(), Records.rowsOfColumns(Json.object(levels.line(), named)))));
    }
    Map<String, Json> variants = new LinkedHashMap<>();
    members(object, Json::isObject)
        .forEach(
            (key, member) -> {
              Json along =
                  along(replaced(member, List.of(), Map.of(axis, levels)), axis, levels, size);
              if (along.isPresent()) {
                variants.put(key, along);
              }
            });
    return variants.isEmpty() ? Json.MISSING : replaced(object, List.of(), variants);
  }

  /** {@code {"ttft": {"a": 1, "b": 2}, "tps": {"a": 3, "b": 4}}} holds the runs a and b. */
  private Json byMetric(Json object) {
    Map<String, Json> members = members(object, member -> member.fields().size() > 1);
    members.replaceAll((name, member) -> bySide(member));
    List<Set<String>> keyed =
        members.entrySet().stream()
            .filter(member -> names.meaningOf(member.getKey()).isMeasured())
            .map(member -> member.getValue().fields().keySet())
            .filter(keys -> keys.stream().noneMatch(names::isPart))
            .toList();
    Optional<Set<String>> loads =
        keyed.stream().filter(keys -> state(keys, names::isLoad)).findFirst();
    Optional<Set<String>> runs = loads.or(() -> keyed.stream().findFirst());
    boolean summed =
        object.fields().entrySet().stream()
            .anyMatch(
                field ->
                    field.getValue().isNumber() && names.meaningOf(field.getKey()).isTelling());
    if (runs.isEmpty() || (summed && loads.isEmpty())) {
      return object;
    }
    // Each further set of keys that state a setting is a sweep of its own.
    Set<Set<String>> sweeps = new LinkedHashSet<>(List.of(runs.get()));
    keyed.stream().filter(keys -> state(keys, this::isKnownSetting)).forEach(sweeps::add);
    members
        .values()
        .removeIf(member -> sweeps.stream().noneMatch(member.fields().keySet()::containsAll));
    Map<String, Json> records = new LinkedHashMap<>();
    for (String run : sweeps.stream().flatMap(Set::stream).toList()) {
      Map<String, Json> fields = new LinkedHashMap<>();
      members.forEach(
          (name, member) -> {
            if (member.fields().containsKey(run)) {
              fields.put(name, member.get(run));
            }
          });
      records.put(run, Json.object(object.line(), fields));
    }
    return replaced(object, members.keySet(), records);
  }

  /**
   * {@code {"stock_mean": 1, "tuned_mean": 2, "p_value": 0.3}} holds a mean of stock and of tuned.
   */
  private Json bySide(Json member) {
    Map<String, Map<String, Json>> sides = new LinkedHashMap<>();
    member
        .fields()
        .forEach(
            (key, value) -> {
              int end = key.lastIndexOf('_');
              if (end > 0 && Stat.spelt(key.substring(end + 1)).isPresent()) {
                sides
                    .computeIfAbsent(key.substring(0, end), first -> new LinkedHashMap<>())
                    .put(key.substring(end + 1), value);
              }
            });
    sides.keySet().removeIf(Flattened::isNotMeasured);
    if (sides.size() < 2 || sides.keySet().stream().noneMatch(LooseNames::namesSide)) {
      return member;
    }
    Map<String, Json> parted = new LinkedHashMap<>();
    sides.forEach((side, stats) -> parted.put(side, Json.object(member.line(), stats)));
    return Json.object(member.line(), parted);
  }

  private boolean isKnownSetting(String name) {
    return names.isSet(name) && Setting.isCanonical(names.settingOf(name));
  }

  private boolean state(Set<String> siblings, Predicate<String> setting) {
    Keys keys = new Keys(names, "", siblings);
    return siblings.stream()
        .allMatch(key -> keys.fields(key, 0).keySet().stream().anyMatch(setting));
  }

  private static Map<String, Json> members(Json object, Predicate<Json> wanted) {
    Map<String, Json> members = new LinkedHashMap<>(object.fields());
    members.values().removeIf(wanted.negate());
    return members;
  }

  private static Json replaced(Json object, Collection<String> gone, Map<String, Json> added) {
    Map<String, Json> fields = new LinkedHashMap<>(object.fields());
    gone.forEach(fields::remove);
    fields.putAll(added);
    return Json.object(object.line(), fields);
  }
}
