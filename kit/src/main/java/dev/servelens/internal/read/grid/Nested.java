package dev.servelens.internal.read.grid;

import dev.servelens.internal.read.Json;
import dev.servelens.internal.read.bench.Records;
import dev.servelens.internal.vocabulary.Meaning;
import dev.servelens.internal.vocabulary.Setting;
import dev.servelens.internal.vocabulary.Stat;
import dev.servelens.internal.vocabulary.Vocabulary;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds the rows in a JSON document of any layout, each flat and with the settings above it. */
final class Nested {
  private static final Pattern CONTEXT =
      Pattern.compile(
          "(?i)(?:\\w{1,20}_)?(?:config(?:uration)?|args|arguments|params|parameters|settings|meta(?:data)?|options|env(?:ironment)?|info|setup|hardware|workload)");
  private static final Pattern NOT_MEASURED =
      Pattern.compile(
          "(?i)(?:.{0,40}_)?(?:slos?|slas?|targets?|thresholds?|limits?|budgets?|goals?|expected|warmup|predicted|deltas?|diff|speedups?|improvements?|ratios?|best|comparison|diagnostics|schema|properties)(?:_.{0,40})?");
  private static final Pattern LOAD_KEY =
      Pattern.compile("(?i)(?:c|conc|concurrency|concurrent|users)[-_ =]?(?<load>\\d{1,6})");
  private static final int DEEPEST = 8;

  /**
   * One row.
   *
   * @param table the path to the list that it is in
   * @param original the object that it was made from
   */
  record Found(String table, Json row, Json original) {}

  private final Names names;
  private final Predicate<Json> isToolsOwn;

  Nested(Names names, Predicate<Json> isToolsOwn) {
    this.names = names;
    this.isToolsOwn = isToolsOwn;
  }

  List<Found> rows(Json document) {
    return rows(document, "", Map.of(), 0);
  }

  private List<Found> rows(Json object, String table, Map<String, Json> inherited, int depth) {
    if (depth > 0 && object.isWhole() && isToolsOwn.test(object)) {
      return List.of(
          new Found(table, Json.object(object.line(), new LinkedHashMap<>(inherited)), object));
    }
    Map<String, Json> own = new LinkedHashMap<>();
    Map<String, Json> lists = new LinkedHashMap<>();
    flatten(object, "", own, lists, depth);
    Map<String, Json> context = new LinkedHashMap<>(inherited);
    own.forEach(
        (name, value) -> {
          Meaning.Kind kind = names.meaningOf(name).kind();
          if (kind == Meaning.Kind.SETTING || (kind == Meaning.Kind.LABEL && depth > 0)) {
            context.put(name, value);
          }
        });
    List<Found> below = new ArrayList<>();
    lists.forEach(
        (path, list) ->
            below.addAll(
                children(list, table.isEmpty() ? path : table + "." + path, context, depth + 1)));
    boolean isRow = object.isWhole() && names.areResults(numeric(own, inherited));
    // Under a row with figures of its own, a list holds its requests or its repetitions.
    if (!isRow || (!below.isEmpty() && haveOwnLoads(below))) {
      return below;
    }
    // The row's own value for a setting comes first, and so counts.
    Map<String, Json> row = new LinkedHashMap<>(own);
    inherited.forEach(
        (name, value) -> {
          if (own.keySet().stream().noneMatch(other -> isSameSetting(name, other))) {
            row.putIfAbsent(name, value);
          }
        });
    return List.of(new Found(table, Json.object(object.line(), row), object));
  }

  private List<Found> children(Json list, String table, Map<String, Json> context, int depth) {
    List<Found> found = new ArrayList<>();
    list.items().stream()
        .filter(Json::isObject)
        .forEach(item -> found.addAll(rows(item, table, context, depth)));
    list.fields()
        .forEach(
            (key, item) -> {
              if (item.isObject() && !NOT_MEASURED.matcher(key).matches()) {
                found.addAll(rows(item, table, withKey(context, table, key, item.line()), depth));
              }
            });
    return found;
  }

  /** The key under which a row is filed is its load or its name. */
  private static Map<String, Json> withKey(
      Map<String, Json> context, String table, String key, int line) {
    Map<String, Json> more = new LinkedHashMap<>(context);
    boolean number = key.chars().allMatch(Character::isDigit);
    Matcher load =
        LOAD_KEY.matcher(
            number && table.toLowerCase(Locale.ROOT).matches(".{0,200}(?:concurren\\w{1,12}|batch)")
                ? "c" + key
                : key);
    if (load.matches()) {
      more.put(Setting.CONCURRENCY, Records.group(line, load, "load"));
    } else {
      String name = number ? (table + " " + key).strip() : key;
      more.merge(
          "label",
          Json.string(line, name),
          (outer, inner) -> Json.string(line, outer.text() + " " + name));
    }
    return more;
  }

  private void flatten(
      Json object, String prefix, Map<String, Json> into, Map<String, Json> lists, int depth) {
    boolean keyed = depth < DEEPEST && holdsRows(object);
    if (keyed) {
      lists.put(prefix.isEmpty() ? "" : prefix.substring(0, prefix.length() - 1), object);
    }
    object
        .fields()
        .forEach(
            (key, value) -> {
              if (!value.isObject() && !value.isArray()) {
                into.putIfAbsent(prefix + key, value);
              } else if (depth >= DEEPEST || NOT_MEASURED.matcher(key).matches()) {
                return;
              } else if (value.isArray()) {
                lists.put(prefix + key, value);
              } else if (CONTEXT.matcher(key).matches()) {
                settings(value, into, depth + 1);
              } else if (!keyed) {
                flatten(value, prefix + key + ".", into, lists, depth + 1);
              }
            });
  }

  private void settings(Json object, Map<String, Json> into, int depth) {
    object
        .fields()
        .forEach(
            (key, value) -> {
              if (value.isScalar() && names.meaningOf(key).kind() == Meaning.Kind.SETTING) {
                into.putIfAbsent(key, value);
              } else if (depth < DEEPEST) {
                settings(value, into, depth + 1);
              }
            });
  }

  /** Whether an object's members are alike and are results, and not the parts of one result. */
  private boolean holdsRows(Json object) {
    List<Map.Entry<String, Json>> members =
        object.fields().entrySet().stream()
            .filter(
                member ->
                    member.getValue().isObject()
                        && !CONTEXT.matcher(member.getKey()).matches()
                        && !NOT_MEASURED.matcher(member.getKey()).matches())
            .toList();
    if (members.stream().anyMatch(member -> isToolsOwn.test(member.getValue()))) {
      return true;
    }
    if (members.isEmpty()
        || members.stream()
            .anyMatch(
                member ->
                    Stat.spelt(member.getKey()).isPresent()
                        || names.meaningOf(member.getKey()).isMeasured())) {
      return false;
    }
    if (members.size() == 1) {
      return !Vocabulary.subject(members.get(0).getKey()).isEmpty()
          && names.areResults(members.get(0).getValue().fields().keySet());
    }
    Set<String> shared = new HashSet<>(members.get(0).getValue().fields().keySet());
    shared.retainAll(members.get(1).getValue().fields().keySet());
    return shared.size() * 2 > members.get(0).getValue().fields().size();
  }

  private boolean haveOwnLoads(List<Found> rows) {
    return rows.stream()
            .map(
                found ->
                    found.original().fields().entrySet().stream()
                        .filter(
                            field ->
                                Vocabulary.setting(field.getKey())
                                    .filter(
                                        name ->
                                            Setting.partOf(name) == Setting.Part.LOAD
                                                || Setting.partOf(name) == Setting.Part.SERVER)
                                    .isPresent())
                        .map(field -> field.getValue().text())
                        .toList())
            .distinct()
            .count()
        > 1;
  }

  private boolean isSameSetting(String a, String b) {
    Meaning first = names.meaningOf(a);
    Meaning second = names.meaningOf(b);
    return first.kind() == Meaning.Kind.SETTING
        && second.kind() == Meaning.Kind.SETTING
        && Vocabulary.setting(first.name()).equals(Vocabulary.setting(second.name()));
  }

  /** The names that hold a number, and those of a failed row, which hold null. */
  private static List<String> numeric(Map<String, Json> own, Map<String, Json> inherited) {
    List<String> names = new ArrayList<>(inherited.keySet());
    own.forEach(
        (name, value) -> {
          if (!value.isPresent()
              || CellNumber.of(value).number().isNumber()
              || Outcomes.namesFailure(value)) {
            names.add(name);
          }
        });
    return names;
  }
}
