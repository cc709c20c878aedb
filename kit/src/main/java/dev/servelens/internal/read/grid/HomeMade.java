package dev.servelens.internal.read.grid;

import dev.servelens.internal.read.Json;
import dev.servelens.internal.read.bench.Results;
import dev.servelens.internal.read.bench.Shape;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Any other JSON document whose names show that it holds a benchmark's results. */
public final class HomeMade implements Shape {
  /** A script that writes more kinds of result than these mostly works some out from others. */
  private static final int MOST_KINDS = 2;

  private static final Pattern RESTATING =
      Pattern.compile("(?i)comparisons?|ranking|leaderboard|pareto\\w*");

  private static final Pattern SUMMING =
      Pattern.compile(
          "(?i)(?:.*[._])?(?:summary|summaries|medians|means|averages|aggregate[sd])(?:_by_\\w+)?");

  private final TableReader reader;
  private final Nested nested;
  private final Predicate<Json> isToolsOwn;
  private final Consumer<Json> readAsTools;
  private final Map<String, List<Json>> tables = new LinkedHashMap<>();
  private final Map<String, Integer> unconfirmed = new LinkedHashMap<>();
  private Json last = Json.MISSING;
  private List<Nested.Found> lastRows = List.of();

  /** A known tool's record may lie inside a home-made document; the two functions deal with it. */
  public HomeMade(Results out, Predicate<Json> isToolsOwn, Consumer<Json> readAsTools) {
    this.reader = new TableReader(out);
    this.nested = new Nested(reader.names(), isToolsOwn);
    this.isToolsOwn = isToolsOwn;
    this.readAsTools = readAsTools;
  }

  @Override
  public boolean recognises(Json record) {
    return !TableReader.isOtherwiseRead(record) && !rowsOf(record).isEmpty();
  }

  @Override
  public boolean holdsMany() {
    return true;
  }

  @Override
  public void read(Json record, Results out) {
    for (Nested.Found found : rowsOf(record)) {
      if (isToolsOwn.test(found.original())) {
        out.naming(
            found.table() + " " + found.row().get(Keys.LABEL).text(),
            () -> out.within(settingsOf(found.row()), () -> readAsTools.accept(found.original())));
      } else {
        tables.computeIfAbsent(found.table(), table -> new ArrayList<>()).add(found.row());
      }
    }
    nested.unconfirmed().forEach(unconfirmed::putIfAbsent);
  }

  @Override
  public void finish(Results out) {
    // Beside the results, their requests and their comparison are the same runs again.
    List<String> detailed =
        tables.size() < 2
            ? List.of()
            : tables.keySet().stream()
                .filter(
                    table ->
                        RESTATING.matcher(table).matches()
                            || tables.getOrDefault(table, List.of()).stream()
                                .allMatch(this::isOfOnePrompt)
                            || reader.holdsRequests(tables.getOrDefault(table, List.of())))
                .toList();
    if (detailed.size() < tables.size()) {
      detailed.forEach(tables::remove);
    }
    List.copyOf(tables.keySet()).stream()
        .filter(this::sumsUpAnother)
        .toList()
        .forEach(tables::remove);
    tables.forEach(
        (table, rows) ->
            out.naming(tables.size() > 1 ? table : "", () -> reader.runs(rows, table)));
    if (tables.values().stream().map(rows -> measuresOf(rows.get(0))).distinct().count()
        > MOST_KINDS) {
      UnsettledColumns.assumedRuns(tables, out);
    }
    tables.clear();
    UnsettledColumns.askOfObjects(unconfirmed, out);
    unconfirmed.clear();
  }

  private Set<String> measuresOf(Json row) {
    return row.fields().keySet().stream()
        .filter(reader.names()::isPerformance)
        .collect(Collectors.toSet());
  }

  /** Whether a list is called a summary, and another has runs at each of its loads. */
  private boolean sumsUpAnother(String table) {
    Set<String> loads = loadsOf(table);
    return SUMMING.matcher(table).matches()
        && !loads.isEmpty()
        && tables.keySet().stream()
            .anyMatch(
                other -> !SUMMING.matcher(other).matches() && loadsOf(other).containsAll(loads));
  }

  private Set<String> loadsOf(String table) {
    return tables.getOrDefault(table, List.of()).stream()
        .flatMap(row -> row.fields().entrySet().stream())
        .filter(field -> reader.names().isLoad(field.getKey()) && field.getValue().isNumber())
        .map(field -> field.getValue().text())
        .collect(Collectors.toSet());
  }

  private boolean isOfOnePrompt(Json row) {
    return row.has("prompt") && row.fields().keySet().stream().noneMatch(reader.names()::isLoad);
  }

  private Map<String, Json> settingsOf(Json row) {
    Map<String, Json> settings = new LinkedHashMap<>();
    row.fields()
        .forEach(
            (name, value) -> {
              if (reader.names().isSet(name)) {
                settings.put(reader.names().settingOf(name), value);
              }
            });
    return settings;
  }

  @SuppressWarnings("ReferenceEquality") // A record is looked at twice in a row.
  private List<Nested.Found> rowsOf(Json record) {
    if (record != last) {
      last = record;
      lastRows = nested.rows(record);
    }
    return lastRows;
  }
}
