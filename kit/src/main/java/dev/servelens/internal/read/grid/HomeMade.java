package dev.servelens.internal.read.grid;

import dev.servelens.internal.read.Json;
import dev.servelens.internal.read.bench.Results;
import dev.servelens.internal.read.bench.Shape;
import dev.servelens.internal.read.bench.Tool;
import dev.servelens.internal.record.Run;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/** Any other table or document whose column names show that it holds a benchmark's results. */
public final class HomeMade implements Shape {
  private static final Pattern SUMMARY =
      Pattern.compile("(?i)(?:\\w{1,20}_)?(?:summary|aggregate)");

  private final Names names;
  private final Nested nested;
  private final Predicate<Json> isToolsOwn;
  private final Consumer<Json> readAsTools;
  private final boolean flat;
  private final Map<String, List<Json>> tables = new LinkedHashMap<>();
  private Json last = Json.MISSING;
  private List<Nested.Found> lastRows = List.of();

  /** A known tool's record may lie inside a home-made document; the two functions deal with it. */
  public HomeMade(Results out, Predicate<Json> isToolsOwn, Consumer<Json> readAsTools) {
    this.names = new Names(out);
    this.nested = new Nested(names, isToolsOwn);
    this.isToolsOwn = isToolsOwn;
    this.readAsTools = readAsTools;
    this.flat = out.medium() != Results.Medium.JSON;
  }

  @Override
  public boolean recognises(Json record) {
    // Our own other tables restate runs, and a monitor's samples are moments, not runs.
    if (record.has("file", "line")
        || record.has("config", "runs")
        || record.has("running", "waiting")
        || record.has("num_requests_running")) {
      return false;
    }
    return flat ? names.areResults(record.fields().keySet()) : !rowsOf(record).isEmpty();
  }

  @Override
  public boolean holdsMany() {
    return true;
  }

  @Override
  public void announce(Results out) {
    out.format(Tool.CUSTOM.id());
  }

  @Override
  public void read(Json record, Results out) {
    if (flat) {
      tables
          .computeIfAbsent(String.join(",", record.fields().keySet()), header -> new ArrayList<>())
          .add(record);
      return;
    }
    for (Nested.Found found : rowsOf(record)) {
      if (isToolsOwn.test(found.original())) {
        int before = out.runs().size();
        readAsTools.accept(found.original());
        out.runs()
            .subList(before, out.runs().size())
            .forEach(
                run ->
                    out.name(run, (found.table() + " " + found.row().get("label").text()).strip()));
      } else {
        tables.computeIfAbsent(found.table(), table -> new ArrayList<>()).add(found.row());
      }
    }
  }

  @Override
  public void finish(Results out) {
    tables.forEach(
        (table, rows) -> {
          int before = out.runs().size();
          Sheet sheet = new Sheet(withoutDetail(rows), names);
          UnsettledColumns doubts = new UnsettledColumns(out);
          read(sheet, doubts, out);
          List<Run> runs = out.runs().subList(before, out.runs().size());
          doubts.report(runs);
          if (!flat && tables.size() > 1) {
            runs.forEach(run -> out.name(run, table));
          }
        });
    tables.clear();
  }

  /**
   * Where rows say whether they are a request or a summary of requests, the summaries are the runs.
   */
  private static List<Json> withoutDetail(List<Json> rows) {
    List<Json> summaries =
        rows.stream().filter(row -> SUMMARY.matcher(kindOf(row)).matches()).toList();
    return !summaries.isEmpty()
            && rows.stream().anyMatch(row -> kindOf(row).equalsIgnoreCase("request"))
        ? summaries
        : rows;
  }

  private static String kindOf(Json row) {
    return row.first("kind", "type", "record_type", "event").text();
  }

  private static void read(Sheet sheet, UnsettledColumns doubts, Results out) {
    ColumnRoles.settle(sheet);
    if (RequestRows.fits(sheet)) {
      RequestRows.settle(sheet);
      TimeUnits.settle(sheet);
      doubts.settle(sheet);
      RequestRows.read(sheet, out);
      return;
    }
    // A rate's meaning can show a latency's unit, and the other way round.
    Rates.settleCounts(sheet);
    TimeUnits.settleLatencies(sheet);
    Rates.settle(sheet);
    TimeUnits.settle(sheet);
    doubts.settle(sheet);
    new RunRows(sheet, out).read();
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
