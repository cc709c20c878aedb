package dev.servelens.internal.read.grid;

import dev.servelens.internal.read.Json;
import dev.servelens.internal.vocabulary.Dimension;
import dev.servelens.internal.vocabulary.Engines;
import dev.servelens.internal.vocabulary.Meaning;
import dev.servelens.internal.vocabulary.Metric;
import dev.servelens.internal.vocabulary.Setting;
import dev.servelens.internal.vocabulary.Stat;
import dev.servelens.internal.vocabulary.Vocabulary;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Finds the rows in a JSON document of any layout, each flat and with the settings above it. */
final class Nested {
  private static final int DEEPEST = 12;
  private static final Pattern BREAKDOWN =
      Pattern.compile("(?i).*(?:per_|by_|breakdown|categor|detail|trial|iteration|request).*");
  private static final Pattern CHOICE =
      Pattern.compile("mode|method|strategy|policy|backend|scheme|dtype|implementation|algorithm");
  private static final List<Metric> OF_REQUESTS =
      List.of(Metric.TTFT_MS, Metric.TPOT_MS, Metric.E2E_MS);

  /**
   * One row.
   *
   * @param table the path to the list that it is in
   * @param original the object that it was made from
   */
  record Found(String table, Json row, Json original) {}

  private final Names names;
  private final Predicate<Json> isToolsOwn;
  private Map<String, Json> preamble = Map.of();
  private boolean listed;
  private final List<Found> takenIn = new ArrayList<>();
  private final Map<String, Integer> unconfirmed = new LinkedHashMap<>();

  Nested(Names names, Predicate<Json> isToolsOwn) {
    this.names = names;
    this.isToolsOwn = isToolsOwn;
  }

  /** A record that only states settings does so for those that follow it in the file. */
  List<Found> rows(Json document) {
    takenIn.clear();
    unconfirmed.clear();
    List<Found> found = rows(document, "", preamble, 0);
    if (found.isEmpty()) {
      Map<String, Json> said = handedDown(new Flattened(document, names, isToolsOwn).fields());
      said.keySet().removeIf(name -> !Setting.isCanonical(names.settingOf(name)));
      preamble = under(preamble, said);
      return listed ? failure(document, "", Map.of()) : found;
    }
    listed = found.get(0).table().isEmpty();
    return found.size() < 2 ? found : new Restated(names, takenIn).without(found);
  }

  /** The keys in the last document whose objects may be runs but were left out, and their lines. */
  Map<String, Integer> unconfirmed() {
    return unconfirmed;
  }

  private List<Found> rowsOfList(Json list, String table, Map<String, Json> inherited, int depth) {
    List<Found> found = new ArrayList<>();
    String among = null;
    for (Json item : list.items()) {
      List<Found> rows = item.isScalar() ? List.of() : rows(item, table, inherited, depth + 1);
      among = among == null && !rows.isEmpty() ? rows.get(0).table() : among;
      found.addAll(rows.isEmpty() ? failure(item, among == null ? table : among, inherited) : rows);
    }
    return among == null ? List.of() : found;
  }

  /** Among results, a record that only says what went wrong is a run that failed. */
  private List<Found> failure(Json record, String table, Map<String, Json> inherited) {
    boolean failed = record.get("error").isScalar() || Outcomes.namesFailure(record.get("status"));
    return failed && record.isWhole() && record.fields().keySet().stream().anyMatch(names::isSet)
        ? List.of(
            new Found(
                table,
                Json.object(
                    record.line(),
                    under(inherited, new Flattened(record, names, isToolsOwn).fields())),
                record))
        : List.of();
  }

  private List<Found> rows(Json value, String table, Map<String, Json> inherited, int depth) {
    if (depth > DEEPEST || !value.isObject()) {
      return depth > DEEPEST ? List.of() : rowsOfList(value, table, inherited, depth);
    }
    if (depth > 0 && value.isWhole() && isToolsOwn.test(value)) {
      return List.of(
          new Found(table, Json.object(value.line(), new LinkedHashMap<>(inherited)), value));
    }
    Flattened parts = new Flattened(value, names, isToolsOwn);
    parts.unconfirmed().forEach(unconfirmed::putIfAbsent);
    Map<String, Json> own = parts.fields();
    Map<String, List<Found>> below = new LinkedHashMap<>();
    Map<String, Json> context =
        parts.branches().isEmpty() ? Map.of() : under(inherited, handedDown(own));
    List<List<Found>> ofBranches = new ArrayList<>();
    for (Flattened.Branch branch : parts.branches()) {
      String path =
          table.isEmpty() || branch.path().isEmpty()
              ? table + branch.path()
              : table + "." + branch.path();
      ofBranches.add(rows(branch.value(), path, under(context, branch.said()), depth + 1));
    }
    for (Found found : new SummedUp(names).withoutTheirSamples(ofBranches)) {
      below.computeIfAbsent(found.table(), first -> new ArrayList<>()).add(found);
    }
    // What counts its requests at one load is a run, though only its parts have figures.
    boolean counted =
        below.size() > 1 && own.keySet().stream().anyMatch(names::isLoad) && countOf(own) > 0;
    boolean isRow =
        value.isWhole()
            && (counted || names.areResults(numeric(own, inherited)) || LongForm.isEntry(own));
    // A tool's own record says more than the few fields that were copied out of it.
    List<Found> wrapped = below.values().stream().flatMap(List::stream).limit(2).toList();
    if (wrapped.size() == 1 && isToolsOwn.test(wrapped.get(0).original())) {
      return wrapped;
    }
    // Under a row with figures of its own, a list holds its requests or its repetitions.
    List<Found> runs =
        below.values().stream()
            .filter(rows -> !isRow || areRuns(rows, own))
            .flatMap(List::stream)
            .toList();
    if (!isRow || !runs.isEmpty()) {
      return isRow || below.size() != 1 ? runs : timed(runs, own);
    }
    Map<String, Json> row = under(inherited, own);
    List<Found> all =
        new ArrayList<>(List.of(new Found(table, Json.object(value.line(), row), value)));
    for (List<Found> rows : below.values()) {
      // One more test, at a load of its own, may stand beside the object's figures.
      if (rows.size() == 1
          && row.keySet().stream().noneMatch(names::isLoad)
          && rows.get(0).row().fields().keySet().stream().anyMatch(names::isLoad)) {
        all.addAll(rows);
      } else {
        addLatencies(row, rows);
        if (rows.size() > 1) {
          takenIn.addAll(rows);
        }
      }
    }
    return all;
  }

  /** The time of an object that only lists its requests is the time that they took together. */
  private List<Found> timed(List<Found> rows, Map<String, Json> own) {
    Map<String, Json> time = new LinkedHashMap<>(own);
    time.keySet().removeIf(name -> !names.meaningOf(name).is(Metric.DURATION_S));
    List<Meaning> meanings =
        rows.get(0).row().fields().keySet().stream().map(names::meaningOf).toList();
    boolean requests =
        meanings.stream().anyMatch(meaning -> meaning.is(Metric.E2E_MS))
            && meanings.stream()
                .allMatch(
                    meaning -> meaning.stat().equals(Stat.VALUE) && !meaning.is(Metric.DURATION_S));
    return time.isEmpty()
            || !requests
            || rows.size() < RequestGroups.FEWEST_REQUESTS_A_RUN
            || varying(rows).stream().anyMatch(names::isSet)
        ? rows
        : rows.stream()
            .map(
                found ->
                    new Found(
                        found.table(),
                        Json.object(found.row().line(), under(time, found.row().fields())),
                        found.original()))
            .toList();
  }

  private static Set<String> varying(List<Found> rows) {
    Set<String> varying = new HashSet<>();
    Json first = rows.get(0).row();
    rows.forEach(
        found ->
            found
                .row()
                .fields()
                .forEach(
                    (name, value) -> {
                      if (!value.text().equals(first.get(name).text())) {
                        varying.add(name);
                      }
                    }));
    return varying;
  }

  /** What an object says of every result within it. */
  private Map<String, Json> handedDown(Map<String, Json> own) {
    Map<String, Json> said = new LinkedHashMap<>();
    own.forEach(
        (name, value) -> {
          Meaning meaning = names.meaningOf(name);
          if (!value.isScalar()) {
            return;
          }
          if (meaning.kind() == Meaning.Kind.LABEL) {
            said.put(name, value);
          } else if (names.isSet(name) && (!value.isNumber() || ExtraFields.isTyped(value))) {
            said.put(names.asChoice(name).orElse(name), value);
          } else if (isSize(meaning, value)) {
            said.put(name, value);
          } else if (isLength(meaning, value, own)) {
            names.asChoice(name).ifPresent(length -> said.put(length, value));
          } else if (meaning.kind() == Meaning.Kind.UNKNOWN
              && ExtraFields.isLevel(meaning.name(), value)
              && !ExtraFields.isOutcome(meaning.name())
              && !ExtraFields.looksMeasured(meaning)
              && (!value.isNumber() || (ExtraFields.isTyped(value) && !name.contains(".")))) {
            said.put(ExtraFields.settingOf(meaning.name(), List.of(value.text())), value);
          }
        });
    return said;
  }

  /** The memory that a loaded model takes; a round figure for the GPU's is what it has. */
  private static boolean isSize(Meaning meaning, Json value) {
    return value.number() > 0
        && !meaning.unit().isEmpty()
        && (meaning.is(Metric.WEIGHTS_GIB)
            || (meaning.is(Metric.VRAM_GIB) && value.text().matches("\\d++\\.\\d{3,}+")));
  }

  /** A round count of tokens above results, with no time or rate beside it, was asked of each. */
  private boolean isLength(Meaning meaning, Json value, Map<String, Json> own) {
    return (meaning.is(Meaning.Kind.OPEN, Meaning.INPUT)
            || meaning.is(Meaning.Kind.OPEN, Meaning.OUTPUT))
        && value.number() > 0
        && ExtraFields.isRound(value.number())
        && own.keySet().stream()
            .noneMatch(
                name -> names.isPerformance(name) || names.meaningOf(name).is(Metric.DURATION_S));
  }

  /** Whether an outer field is of another model or engine than that which the inner ones name. */
  private boolean isForeign(String name, Map<String, Json> outer, Map<String, Json> inner) {
    Meaning meaning = names.meaningOf(name);
    boolean size = meaning.is(Metric.WEIGHTS_GIB) || meaning.is(Metric.VRAM_GIB);
    if (size) {
      return inner.keySet().stream().anyMatch(other -> names.meaningOf(other).is(meaning.metric()))
          || Stream.of(Setting.MODEL, Setting.QUANTIZATION)
              .anyMatch(setting -> differ(stated(inner, setting), stated(outer, setting)));
    }
    if (!meaning.sets(Setting.ENGINE_VERSION)) {
      return false;
    }
    String engine = stated(inner, Setting.ENGINE);
    String owner = Engines.isKnown(name) ? name : stated(outer, Setting.ENGINE);
    return !owner.isEmpty() && !engine.isEmpty() && !Engines.of(engine).equals(Engines.of(owner));
  }

  private static boolean differ(String inner, String outer) {
    return !inner.isEmpty() && !inner.equals(outer);
  }

  private String stated(Map<String, Json> fields, String setting) {
    return fields.entrySet().stream()
        .filter(
            field ->
                names.meaningOf(field.getKey()).sets(setting)
                    || (setting.equals(Setting.ENGINE)
                        && ExtraFields.settingOf(field.getKey(), List.of(field.getValue().text()))
                            .equals(setting)))
        .map(field -> field.getValue().text())
        .findFirst()
        .orElse("");
  }

  /** The inner fields, then those of the outer that they do not state again. Names are joined. */
  private Map<String, Json> under(Map<String, Json> outer, Map<String, Json> inner) {
    Map<String, Json> all = new LinkedHashMap<>(inner);
    Set<String> stated = new HashSet<>();
    inner.forEach(
        (name, value) -> {
          if (value.isPresent() && !outer.isEmpty()) {
            stated.add(names.settingOf(name));
            stated.add(value.text());
          }
        });
    outer.forEach(
        (name, value) -> {
          boolean label = name.equals(Keys.LABEL);
          if (label && !stated.contains(value.text())) {
            all.merge(
                name,
                value,
                (own, above) -> Json.string(own.line(), above.text() + " " + own.text()));
          } else if (name.equals(Keys.LEVEL) && inner.containsKey(name)) {
            all.put(
                name
                    + "_"
                    + (outer.keySet().stream().filter(other -> other.startsWith(name)).count() + 1),
                inner.getOrDefault(name, Json.MISSING));
            all.put(name, value);
          } else if (name.equals(Keys.LEVEL) && lengthOf(inner, value).isPresent()) {
            all.putIfAbsent(lengthOf(inner, value).get(), value);
          } else if (!stated.contains(names.settingOf(name))
              && !isForeign(name, outer, inner)
              && !(name.equals(Keys.LEVEL) && isStatedAs(inner, value))) {
            all.put(name, value);
          }
        });
    return all;
  }

  /** A key that equals a count of tokens is the length that was asked for. */
  private Optional<String> lengthOf(Map<String, Json> fields, Json key) {
    return fields.keySet().stream()
        .filter(
            name ->
                !names.isSet(name)
                    && fields.getOrDefault(name, Json.MISSING).number() == key.number())
        .flatMap(name -> names.asChoice(name).stream())
        .findFirst();
  }

  private boolean isStatedAs(Map<String, Json> fields, Json number) {
    return fields.entrySet().stream()
        .anyMatch(
            field ->
                field.getValue().number() == number.number()
                    && !names.meaningOf(field.getKey()).isMeasured());
  }

  /**
   * Whether the rows under a summary differ in what was set, so that the summary is over several
   * runs.
   */
  private boolean areRuns(List<Found> rows, Map<String, Json> summary) {
    Set<String> varying = varying(rows);
    Json first = rows.get(0).row();
    if (LongForm.isEntry(first.fields())) {
      return false;
    }
    // A summary that has figures for each of the rows' names is over all of them.
    if (varying.contains(Keys.LABEL)
        && rows.stream()
            .map(found -> found.row().get(Keys.LABEL).text() + "_")
            .distinct()
            .allMatch(
                label ->
                    summary.keySet().stream()
                        .anyMatch(name -> name.contains(label) && names.isPerformance(name)))) {
      return true;
    }
    boolean ofOneLoad = summary.keySet().stream().anyMatch(names::isLoad);
    boolean counted = ofOneLoad || countOf(summary) > 0;
    if (!counted
        && rows.size() > 1
        && (isOfOneSide(summary) || varying.stream().anyMatch(name -> isChoice(name, rows)))) {
      return true;
    }
    boolean summarised =
        first.fields().keySet().stream()
            .map(names::meaningOf)
            .anyMatch(meaning -> meaning.isMeasured() && !meaning.stat().equals(Stat.VALUE));
    for (String name : varying) {
      String setting = names.settingOf(name);
      boolean known =
          names.isSet(name) && (Setting.isCanonical(setting) || !name.startsWith(Setting.ARG));
      if (names.isLoad(name) || (known && Setting.isOfServer(setting))) {
        return true;
      }
      boolean named =
          (names.isSet(name) && Setting.partOf(setting) != Setting.Part.TRIVIA)
              || name.equals(Keys.LABEL);
      if (named && summarised && !ofOneLoad && !BREAKDOWN.matcher(rows.get(0).table()).matches()) {
        return true;
      }
    }
    return isToolsOwn.test(rows.get(0).original())
        && rows.size() > 1
        && varying.contains(Keys.LABEL);
  }

  /** A figure such as "baseline_tps" sums up none of the rows beside it. */
  private boolean isOfOneSide(Map<String, Json> fields) {
    List<String> figures = fields.keySet().stream().filter(names::isPerformance).toList();
    return !figures.isEmpty() && figures.stream().allMatch(LooseNames::namesSide);
  }

  /** Whether a field is called like something that people try out, and holds what they type. */
  private boolean isChoice(String name, List<Found> rows) {
    Meaning meaning = names.meaningOf(name);
    return meaning.kind() == Meaning.Kind.UNKNOWN
        && (CHOICE.matcher(name).matches()
            || (ExtraFields.looksChosen(name)
                && !ExtraFields.looksMeasured(meaning)
                && meaning.unit().isEmpty()))
        && rows.stream()
            .map(found -> found.row().get(name))
            .allMatch(
                value ->
                    value.isScalar()
                        && (!value.isNumber()
                            || ExtraFields.isRound(value.number())
                            || value.number() < RequestGroups.FEWEST_REQUESTS_A_RUN));
  }

  /** The requests that an object says it served or sent; NaN if it does not. */
  private double countOf(Map<String, Json> own) {
    return own.entrySet().stream()
        .filter(
            field ->
                names.meaningOf(field.getKey()).is(Metric.COMPLETED_REQUESTS)
                    || names.meaningOf(field.getKey()).sets(Setting.NUM_PROMPTS))
        .mapToDouble(field -> field.getValue().number())
        .findFirst()
        .orElse(Double.NaN);
  }

  /** The duration of one request is its latency. */
  private String asLatency(String name) {
    Meaning meaning = names.meaningOf(name);
    boolean whole =
        meaning.is(Metric.DURATION_S)
            || (Vocabulary.subject(name).equals("total")
                && Dimension.of(meaning.unit()) == Dimension.TIME);
    return whole && meaning.stat().equals(Stat.VALUE) ? ("e2e " + meaning.unit()).strip() : name;
  }

  /** A latency that the summary lacks is worked out from the requests under it. */
  private void addLatencies(Map<String, Json> row, List<Found> requests) {
    boolean all = countOf(row) == requests.size() && requests.size() > 1;
    for (String field : requests.get(0).row().fields().keySet()) {
      String name = all ? asLatency(field) : field;
      Meaning meaning = names.meaningOf(name);
      if (meaning.stat().equals(Stat.VALUE)
          && OF_REQUESTS.stream().anyMatch(meaning::is)
          && row.keySet().stream()
              .noneMatch(other -> names.meaningOf(other).is(meaning.metric()))) {
        row.put(
            name,
            Json.array(
                requests.get(0).row().line(),
                requests.stream()
                    .map(found -> found.row().get(field))
                    .filter(time -> time.number() > 0)
                    .toList()));
      }
    }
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
