package dev.servelens.internal.read.bench.tools;

import dev.servelens.internal.read.Json;
import dev.servelens.internal.read.bench.Results;
import dev.servelens.internal.read.bench.RunDraft;
import dev.servelens.internal.read.bench.Shape;
import dev.servelens.internal.read.bench.Tool;
import dev.servelens.internal.record.BenchRun;
import dev.servelens.internal.vocabulary.Message;
import dev.servelens.internal.vocabulary.Metric;
import dev.servelens.internal.vocabulary.Setting;
import dev.servelens.internal.vocabulary.Stat;
import dev.servelens.internal.vocabulary.Vocabulary;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Locust's table of statistics, which is one run. Scripts report a TTFT and the like to it as if
 * they were requests, and then its "Aggregated" row mixes them all.
 */
public final class LocustStats implements Shape {
  static final String TYPE = "Type";
  static final String NAME = "Name";
  static final String SENT = "Request Count";
  static final String FAILED = "Failure Count";
  static final String MEAN = "Average Response Time";
  static final String MIN = "Min Response Time";
  static final String MAX = "Max Response Time";
  static final String MEDIAN = "Median Response Time";
  static final String RATE = "Requests/s";
  static final String ALL = "Aggregated";

  // Its times count the failed requests too.
  private static final double MOST_FAILED = 0.1;
  private static final String HISTORY = "Total " + MEAN;
  private static final Pattern METHOD = Pattern.compile("(?i)GET|POST|PUT");
  private static final List<Metric> TIMES =
      List.of(Metric.TTFT_MS, Metric.TPOT_MS, Metric.ITL_MS, Metric.E2E_MS);

  private final List<Json> rows = new ArrayList<>();
  private int samples;

  @Override
  public boolean recognises(Json record) {
    return (record.has(TYPE, NAME) && (record.has(SENT, MEAN) || record.has(HISTORY)))
        || LocustEntry.is(record);
  }

  @Override
  public void read(Json row, Results out) {
    if (row.has(HISTORY)) {
      samples++;
      return;
    }
    rows.add(LocustEntry.is(row) ? LocustEntry.asRow(row) : row);
    if (row.get(NAME).text().equals(ALL)) {
      finish(out);
    }
  }

  @Override
  public void finish(Results out) {
    if (samples > 0) {
      out.sink().note(Message.of("bench.samples").with("count", samples));
      samples = 0;
    }
    read(rows, Json.MISSING, out);
    rows.clear();
  }

  /** Reads one table, whose rows have the names of the CSV's columns. */
  static void read(List<Json> rows, Json users, Results out) {
    List<Json> named =
        rows.stream()
            .filter(row -> !row.get(NAME).text().equals(ALL) && row.get(SENT).number() > 0)
            .toList();
    Map<Metric, Json> times = new LinkedHashMap<>();
    // Of time_to_first_token and server_side_time_to_first_token, the plain one counts.
    named.stream()
        .sorted(Comparator.comparingInt(row -> row.get(NAME).text().length()))
        .forEach(row -> timeOf(row).ifPresent(time -> times.putIfAbsent(time, row)));
    List<Json> calls =
        named.stream()
            .filter(row -> timeOf(row).isEmpty() && METHOD.matcher(row.get(TYPE).text()).matches())
            .toList();
    // A GET beside them lists the models or asks after the server's health.
    List<Json> posts =
        calls.stream().filter(row -> !row.get(TYPE).text().equalsIgnoreCase("GET")).toList();
    List<Json> served = posts.isEmpty() ? calls : posts;
    if (!times.isEmpty()) {
      // With streaming, the call itself is timed only to the answer's headers.
      Json whole =
          served.size() == 1 ? served.get(0) : times.getOrDefault(Metric.E2E_MS, Json.MISSING);
      add(rows.get(0).line(), whole, times, users, out);
    } else if (named.size() == 1 || (served.size() == named.size() && rows.size() > named.size())) {
      Json whole = rows.get(rows.size() - 1);
      add(rows.get(0).line(), whole, Map.of(Metric.E2E_MS, whole), users, out);
    } else {
      for (Json call : served) {
        BenchRun run = add(call.line(), call, Map.of(Metric.E2E_MS, call), users, out);
        out.name(run, served.size() > 1 ? call.get(NAME).text() : "");
      }
    }
  }

  private static BenchRun add(
      int line, Json whole, Map<Metric, Json> times, Json users, Results out) {
    RunDraft run = out.begin(Tool.LOCUST, line).positive(Setting.CONCURRENCY, users);
    times.forEach(
        (metric, row) -> {
          if (row.get(FAILED).number() > MOST_FAILED * row.get(SENT).number()) {
            out.sink()
                .note(Message.of("timer.locust_failures").with("origin", out.origin(row.line())));
          } else {
            put(run, metric, row);
          }
        });
    double completed = whole.get(SENT).number() - whole.get(FAILED).number();
    run.value(Metric.FAILED_REQUESTS, whole.get(FAILED))
        .derived(Metric.COMPLETED_REQUESTS, Stat.VALUE, completed);
    // Its rate counts the failures too.
    return out.add(
        whole.get(FAILED).number() > 0
            ? run.scaled(
                Metric.REQUESTS_PER_S,
                Stat.VALUE,
                whole.get(RATE),
                completed > 0 ? completed / whole.get(SENT).number() : 0)
            : run.value(Metric.REQUESTS_PER_S, whole.get(RATE)));
  }

  private static Optional<Metric> timeOf(Json row) {
    return Stream.of(NAME, TYPE)
        .map(column -> Vocabulary.header(row.get(column).text()))
        .filter(meaning -> meaning.unit().isEmpty() || meaning.unit().equals("ms"))
        .flatMap(meaning -> TIMES.stream().filter(meaning::is))
        .findFirst();
  }

  private static void put(RunDraft run, Metric metric, Json row) {
    run.figure(metric, Stat.MEAN, row.get(MEAN), 1)
        .figure(metric, Stat.MIN, row.get(MIN), 1)
        .figure(metric, Stat.MAX, row.get(MAX), 1);
    row.fields()
        .forEach(
            (column, value) ->
                Stat.spelt(column.equals(MEDIAN) ? "p50" : column)
                    .filter(stat -> stat.rank().isPresent())
                    .ifPresent(stat -> percentile(run, metric, stat, value)));
  }

  /** Locust counts times in buckets of two digits, so a percentile may lie above the maximum. */
  static void percentile(RunDraft run, Metric metric, Stat stat, Json value) {
    double bucket =
        Math.pow(10, Math.max(0, Math.min(3, Math.floor(Math.log10(value.number())) - 1)));
    RunDraft.written(metric, stat, value, 1, run.origin(value))
        .ifPresent(figure -> run.run().figure(figure.roundedTo(bucket / 2)));
  }
}
