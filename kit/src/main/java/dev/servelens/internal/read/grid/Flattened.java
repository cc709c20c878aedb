package dev.servelens.internal.read.grid;

import dev.servelens.internal.read.Json;
import dev.servelens.internal.vocabulary.Engines;
import dev.servelens.internal.vocabulary.Meaning;
import dev.servelens.internal.vocabulary.Metric;
import dev.servelens.internal.vocabulary.Setting;
import dev.servelens.internal.vocabulary.Stat;
import dev.servelens.internal.vocabulary.Vocabulary;
import dev.servelens.internal.vocabulary.WrittenUnit;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * One JSON object taken apart: its own fields under flat names, and the places that hold others'
 * results.
 */
final class Flattened {
  private static final Pattern CHOICES =
      Pattern.compile(
          "(?i)(?:\\w{1,20}_)?(?:config(?:uration)?|cfg|args|arguments|flags|params|parameters|settings|options|knobs|overrides|setup|workload)");
  private static final Pattern SURROUNDINGS =
      Pattern.compile(
          "(?i)(?:\\w{1,20}_)?(?:meta(?:data)?|env(?:ironment)?|info|hardware|versions|system|platform)");
  private static final Pattern NOT_MEASURED =
      Pattern.compile(
          "(?i)(?:\\D{0,40}_)?(?:slos?|slas?|targets?|thresholds?|limits?|budgets?|goals?|expected|warm_?up|predicted|assumptions?|theoretical|project(?:ed|ions?)|estimate[sd]|deltas?|diff|speedups?"
              + "|improvements?|ratios?|best|diagnostics|schema|properties|recommendations?|timeline|snapshots|time_?series)(?:_\\D{0,40})?"
              + "|\\w{1,40}_(?:minus_\\w{1,40}|deltas?|diff|speedups?)");

  /** Moments or earlier results, unless each is a trial at a load. */
  private static final Pattern HISTORY = ExtraFields.words("(?i:history)");

  private static final Pattern BASELINE = ExtraFields.words("(?i:baseline)");

  private static final Pattern OTHER_MODEL =
      Pattern.compile(
          "(?i).*(?:draft|spec|judge|embed|tokenizer).*|(?!target|base|main|serv|v?llm|hf|test)\\w+_model\\.?");
  private static final Pattern COUNT =
      Pattern.compile(".*(?:tokens|requests|runs|samples|count).*");
  private static final Pattern TOTAL =
      Pattern.compile(
          "(?:total|num|successful|failed)_(?:requests|(?:\\w+_)?tokens(?:_generated)?)");

  private static final int DEEPEST = 8;

  /**
   * Results within the object.
   *
   * @param path the keys that lead to them, without those that tell them apart
   * @param said the fields that their key stands for
   * @param value an object or a list
   */
  record Branch(String path, Map<String, Json> said, Json value) {}

  private final Names names;
  private final Layouts layouts;
  private final StrayObjects strays;
  private final Map<String, Integer> unconfirmed = new LinkedHashMap<>();
  private final Predicate<Json> isToolsOwn;
  private final Map<String, Json> fields = new LinkedHashMap<>();
  private final Map<String, Json> settings = new LinkedHashMap<>();
  private final Map<String, Json> samples = new LinkedHashMap<>();
  private final List<Branch> branches = new ArrayList<>();

  Flattened(Json object, Names names, Predicate<Json> isToolsOwn) {
    this.names = names;
    this.layouts = new Layouts(names);
    this.strays = new StrayObjects(names);
    this.isToolsOwn = isToolsOwn;
    take(layouts.byRecord(object), "", 0);
    settings.forEach(fields::putIfAbsent);
    samples.forEach(fields::putIfAbsent);
  }

  /** What stands in the object itself comes first. A measured array is kept whole. */
  Map<String, Json> fields() {
    return fields;
  }

  List<Branch> branches() {
    return branches;
  }

  /** The keys of the objects that may be runs but were left out, and their lines. */
  Map<String, Integer> unconfirmed() {
    return unconfirmed;
  }

  /** Whether a program's name is that of targets, differences or the like. */
  static boolean isNotMeasured(String key) {
    return NOT_MEASURED.matcher(key).matches();
  }

  private void take(Json object, String prefix, int depth) {
    if (object.fields().size() > Names.MOST_FIELDS
        || object.fields().entrySet().stream()
            .anyMatch(
                field -> field.getValue().isArray() && Monitoring.namesTally(field.getKey()))) {
      return;
    }
    Map<String, Json> members = new LinkedHashMap<>();
    object
        .fields()
        .forEach(
            (key, value) -> {
              if ((value.isObject() || value.isArray())
                  && depth < DEEPEST
                  && (isStatedRun(key) || mayBeMeasured(key, object))) {
                members.put(key, layouts.byRecord(value));
              }
            });
    Set<String> keyed = keyed(members);
    for (String key : List.copyOf(keyed)) {
      if (!isStatedRun(key) && strays.isUnconfirmed(key, object)) {
        unconfirmed.putIfAbsent(key, object.get(key).line());
        keyed.remove(key);
        members.remove(key);
      }
    }
    String path = prefix.isEmpty() ? "" : prefix.substring(0, prefix.length() - 1);
    if (!keyed.isEmpty()) {
      Keys keys = new Keys(names, path.substring(path.lastIndexOf('.') + 1), keyed);
      members.forEach(
          (key, member) -> {
            if (keyed.contains(key)) {
              branches.add(
                  new Branch(
                      Keys.namesPrefill(key) ? path + ".prefill" : path,
                      keys.fields(key, member.line()),
                      member));
            }
          });
    }
    object
        .fields()
        .forEach(
            (key, value) -> {
              Json member = members.get(key);
              if (!value.isObject() && !value.isArray()) {
                if (!isSampleSize(object, prefix, key)) {
                  fields.putIfAbsent(leafOf(object, prefix, key), value);
                }
              } else if (member != null
                  && prefix.isEmpty()
                  && keyed.isEmpty()
                  && isWrapper(key, object)) {
                take(member, prefix, depth + 1);
              } else if (member != null && !keyed.contains(key)) {
                part(key, member, prefix, depth + 1);
              }
            });
  }

  private boolean isStatedRun(String key) {
    return names.isStatedAs(key, Meaning.Kind.LABEL);
  }

  private boolean mayBeMeasured(String key, Json object) {
    return !isNotMeasured(key)
        && !names.isStatedAs(key, Meaning.Kind.IGNORED)
        && (!HISTORY.matcher(key).find() || hasLoad(object.get(key).item(0)))
        && !strays.isQuoted(key, object);
  }

  /** The only place with results, under a key that is no part of a figure's name. */
  private boolean isWrapper(String key, Json object) {
    Json member = object.get(key);
    return member.isObject()
        && !names.isPart(key)
        && !isContext(key, member)
        && member.fields().entrySet().stream()
            .anyMatch(
                field ->
                    field.getValue().isNumber()
                        && names.isPerformance(field.getKey())
                        && !names.isStated(key + "." + field.getKey()))
        && LooseNames.isPlain(key)
        && object.fields().entrySet().stream()
            .noneMatch(
                other ->
                    !other.getKey().equals(key)
                        && (names.isPerformance(other.getKey())
                            || names.bearsResults(other.getValue())));
  }

  /** The "n" beside a time's mean counts its samples, and is no time. */
  private boolean isSampleSize(Json object, String prefix, String key) {
    return (key.equals("n") || key.equals("count"))
        && !prefix.isEmpty()
        && object.fields().keySet().stream().anyMatch(other -> Stat.spelt(other).isPresent())
        && !names.isStated(prefix + key);
  }

  /** Under "throughput", "tokens" is a rate, unless a field beside it is one by its own name. */
  private String leafOf(Json object, String prefix, String key) {
    boolean count =
        prefix.matches("(?i)(?:.*\\.)?(?:throughput|speed)(?:_(?:metrics|stats|results?))?\\.")
            && (TOTAL.matcher(key).matches()
                || (COUNT.matcher(key).matches()
                    && !names.isPerformance(key)
                    && object.fields().keySet().stream()
                        .anyMatch(other -> names.meaningOf(other).isTelling())));
    return count && !names.isStated(prefix + key)
        ? key
        : nameOf(prefix, key.endsWith("%") ? Stat.spelt(key).map(Stat::name).orElse(key) : key);
  }

  private void part(String key, Json member, String prefix, int depth) {
    if (member.isObject() && isContext(key, member)) {
      settings(member, key, CHOICES.matcher(key).matches(), depth);
    } else if (member.isObject()) {
      String unit = member.first("unit", "units").text();
      take(
          member,
          prefix
              + key
              + (WrittenUnit.of(unit).isPresent() && names.meaningOf(key).unit().isEmpty()
                  ? " " + unit
                  : "")
              + ".",
          depth);
    } else if (member.item(0).isObject() || member.item(0).isArray()) {
      branches.add(new Branch(prefix + key, Map.of(), member));
    } else if (member.item(0).isNumber()
        && names.meaningOf(nameOf(prefix, names.singular(key))).isMeasured()) {
      samples.put(nameOf(prefix, names.singular(key)), member);
    }
  }

  /**
   * Outer keys are left out of a name where they only group fields, as in {@code latency.ttft_ms}.
   */
  private String nameOf(String prefix, String key) {
    if (prefix.isEmpty()) {
      return key;
    }
    Meaning whole = names.meaningOf(prefix + key);
    String inner = prefix.substring(prefix.indexOf('.') + 1);
    String outer = prefix.substring(0, prefix.indexOf('.'));
    Meaning leaf = names.meaningOf(key);
    boolean summary =
        (whole.kind() == Meaning.Kind.UNKNOWN || !leaf.stat().equals(Stat.VALUE))
            && prefix.matches(
                "(?i)(?:aggregated?|overall|totals?|summary)(?:_(?:stat\\w*|metrics|results?))?\\..*");
    boolean grouped =
        summary
            || (inner.isEmpty()
                ? (leaf.kind() == Meaning.Kind.SETTING
                        && whole.kind() == Meaning.Kind.UNKNOWN
                        && !OTHER_MODEL.matcher(prefix).matches())
                    || (leaf.kind() == Meaning.Kind.FIGURE
                        && prefix.matches("(?i)(?:throughput|latency|timings?|memory|usage)\\."))
                : whole.kind() == Meaning.Kind.UNKNOWN
                    && (!names.isPart(outer)
                        || (Vocabulary.subject(outer).isEmpty()
                            && names.meaningOf(outer).stat().equals(Stat.VALUE)
                            && names.meaningOf(outer).unit().isEmpty())));
    return grouped && !names.isStated(prefix + key) ? nameOf(inner, key) : prefix + key;
  }

  /**
   * Whatever stands among choices was set; of the surroundings, only what the vocabulary knows
   * counts.
   */
  private void settings(Json object, String parent, boolean chosen, int depth) {
    object
        .fields()
        .forEach(
            (key, value) -> {
              if (value.isScalar()) {
                boolean ownName =
                    !OTHER_MODEL.matcher(parent).matches()
                        || Vocabulary.setting(key).equals(Optional.of(Setting.SPEC_TOKENS));
                Optional<String> known =
                    Stream.of(
                            parent.replaceFirst("_(?:info|config)$", "") + "_" + key,
                            ownName ? key : "")
                        .map(names::asChoice)
                        .flatMap(Optional::stream)
                        .findFirst();
                Meaning.Kind kind = names.meaningOf(key).kind();
                boolean top =
                    CHOICES.matcher(parent).matches() || SURROUNDINGS.matcher(parent).matches();
                String name = Vocabulary.plain(top ? key : parent + "_" + key);
                if (known.isPresent()) {
                  // Among resources, "GPU" is a count.
                  if (!value.isNumber() || !names.settingOf(known.get()).equals(Setting.HARDWARE)) {
                    settings.putIfAbsent(known.get(), value);
                  }
                } else if (kind == Meaning.Kind.LABEL
                    && top
                    && !key.matches("(?i).*id")
                    && !parent.matches("(?i)\\w+_info|hardware|system|platform")) {
                  settings.putIfAbsent(key, value);
                } else if ((chosen || (top && !value.isNumber() && !ExtraFields.isOutcome(name)))
                    && (kind == Meaning.Kind.UNKNOWN || !ownName)
                    && ExtraFields.isLevel(name, value)) {
                  settings.putIfAbsent(ExtraFields.settingOf(name, List.of(value.text())), value);
                }
              }
            });
    object
        .fields()
        .forEach(
            (key, value) -> {
              if (value.isObject() && depth < DEEPEST && !isNotMeasured(key)) {
                settings(
                    value,
                    key,
                    (chosen || CHOICES.matcher(key).matches())
                        && !SURROUNDINGS.matcher(key).matches(),
                    depth + 1);
              }
            });
  }

  /** "default_config" may also be the name of a run. */
  private boolean isContext(String key, Json member) {
    return (CHOICES.matcher(key).matches() || SURROUNDINGS.matcher(key).matches())
        && (key.matches("(?i)config|args|params|settings") || !names.bearsResults(member));
  }

  /** The members that are results in their own right, and not the parts of one. */
  private Set<String> keyed(Map<String, Json> members) {
    Map<String, Json> bearing = new LinkedHashMap<>();
    members.forEach(
        (key, member) -> {
          boolean apart =
              member.isObject()
                  && (isToolsOwn.test(member) || hasLoad(member) || hasRival(key, member, members));
          if ((!names.isPart(key)
                  || isStatedRun(key)
                  || (apart && !Vocabulary.subject(key).isEmpty()))
              && !isContext(key, member)
              && names.bearsResults(member)) {
            bearing.put(key, member);
          }
        });
    Set<String> keyed = new LinkedHashSet<>();
    bearing.forEach(
        (key, member) -> {
          boolean alike =
              bearing.entrySet().stream()
                  .anyMatch(
                      other -> !other.getKey().equals(key) && areAlike(member, other.getValue()));
          boolean named =
              key.chars().anyMatch(Character::isDigit)
                  || Engines.isKnown(key)
                  || Keys.isSingle(key)
                  || isStatedRun(key)
                  || (BASELINE.matcher(key).find()
                      && members.values().stream().filter(names::bearsResults).count() > 1);
          if (alike
              || named
              || (member.isObject() && (isToolsOwn.test(member) || hasLoad(member)))) {
            keyed.add(key);
          }
        });
    return keyed;
  }

  /**
   * A "draft" beside a "baseline" is a run, and so is a "throughput" with a TTFT beside its like.
   */
  private boolean hasRival(String key, Json member, Map<String, Json> members) {
    boolean whole =
        names.meaningOf(key).is(Meaning.Kind.OPEN, Meaning.THROUGHPUT)
            && member.fields().keySet().stream()
                .anyMatch(field -> names.meaningOf(field).is(Metric.TTFT_MS));
    return members.entrySet().stream()
        .anyMatch(
            other ->
                !other.getKey().equals(key)
                    && (whole || other.getKey().equalsIgnoreCase("baseline"))
                    && areAlike(member, other.getValue()));
  }

  private boolean hasLoad(Json object) {
    return object.fields().entrySet().stream()
        .anyMatch(field -> field.getValue().isNumber() && names.isLoad(field.getKey()));
  }

  static boolean areAlike(Json a, Json b) {
    Set<String> first = (a.isArray() ? a.item(0) : a).fields().keySet();
    Set<String> second = (b.isArray() ? b.item(0) : b).fields().keySet();
    long shared = first.stream().filter(second::contains).count();
    // A run that failed has few fields, but lists of different things share their settings.
    return (a.isArray() || b.isArray())
        ? shared * 3 >= 2L * Math.max(first.size(), second.size())
        : shared * 2 >= Math.min(first.size(), second.size());
  }
}
