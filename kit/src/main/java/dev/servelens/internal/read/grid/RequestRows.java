package dev.servelens.internal.read.grid;

import dev.servelens.internal.read.Json;
import dev.servelens.internal.read.bench.RequestLog;
import dev.servelens.internal.read.bench.Requests;
import dev.servelens.internal.read.bench.Results;
import dev.servelens.internal.read.bench.RunDraft;
import dev.servelens.internal.read.bench.tools.Responses;
import dev.servelens.internal.record.BenchRun;
import dev.servelens.internal.record.Moment;
import dev.servelens.internal.record.Request;
import dev.servelens.internal.vocabulary.Meaning;
import dev.servelens.internal.vocabulary.Metric;
import dev.servelens.internal.vocabulary.Setting;
import dev.servelens.internal.vocabulary.Stat;
import dev.servelens.internal.vocabulary.WrittenUnit;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.function.IntToDoubleFunction;
import java.util.function.Supplier;
import java.util.stream.DoubleStream;

/** Reads a sheet whose rows are single requests: those with the same settings make one run. */
final class RequestRows {

  private static final List<Metric> AVERAGED =
      List.of(
          Metric.SPEC_ACCEPT_RATE, Metric.SPEC_ACCEPT_LENGTH, Metric.GPU_POWER_W, Metric.GPU_UTIL);

  private RequestRows() {}

  /** Gives the columns the meanings that they have for one request. */
  private static void settle(Sheet sheet) {
    boolean timed = sheet.has(Metric.E2E_MS);
    boolean answers =
        sheet.has(Metric.OUTPUT_TOKENS)
            || !sheet.where(meaning -> meaning.is(Meaning.Kind.OPEN, Meaning.OUTPUT)).isEmpty();
    List<GridColumn> shared =
        sheet
            .where(
                meaning ->
                    meaning.is(Metric.DURATION_S)
                        || meaning.is(Metric.OUTPUT_TPS)
                        || meaning.is(Meaning.Kind.OPEN, Meaning.TOKEN_RATE))
            .stream()
            .filter(column -> RequestGroups.isOfGroups(column, sheet))
            .toList();
    for (GridColumn column : sheet.columns()) {
      Meaning meaning = column.meaning();
      if (shared.contains(column)) {
        column.take(meaning.kind() == Meaning.Kind.OPEN ? meaning.as(Metric.OUTPUT_TPS) : meaning);
      } else if (column.named().kind() == Meaning.Kind.BEGAN
          && meaning.kind() == Meaning.Kind.FIGURE) {
        column.take(Meaning.IGNORED);
      } else if (meaning.is(Meaning.Kind.OPEN, Meaning.QPS)) {
        column.take(Meaning.of(Meaning.Kind.SETTING, Setting.REQUEST_RATE));
      } else if (!answers
          && new Identities(sheet).unnamedTokens().equals(Optional.of(column))
          && !column.header().startsWith("total")) {
        column.take(meaning.as(Meaning.MEAN_OUTPUT));
      } else if (meaning.is(Meaning.Kind.OPEN, Meaning.INPUT) || meaning.is(Metric.INPUT_TOKENS)) {
        column.take(meaning.as(Meaning.MEAN_INPUT));
      } else if (meaning.is(Meaning.Kind.OPEN, Meaning.OUTPUT)
          || meaning.is(Metric.OUTPUT_TOKENS)) {
        column.take(meaning.as(Meaning.MEAN_OUTPUT));
      } else if (meaning.is(Metric.DURATION_S)) {
        column.take(timed ? Meaning.IGNORED : meaning.as(Metric.E2E_MS));
      } else if (meaning.kind() == Meaning.Kind.OPEN || meaning.is(Metric.OUTPUT_TPS)) {
        column.take(meaning.as(Metric.USER_OUTPUT_TPS));
      } else if (meaning.is(Metric.COMPLETED_REQUESTS)) {
        column.take(Meaning.of(Meaning.Kind.STATUS, "success"));
      } else if (RequestGroups.isOwnLength(column, sheet)) {
        column.take(
            meaning.as(
                meaning.sets(Setting.OUTPUT_LEN) ? Meaning.MEAN_OUTPUT : Meaning.MEAN_INPUT));
      } else if (meaning.kind() != Meaning.Kind.FIGURE
          && meaning.kind() != Meaning.Kind.REQUEST_ID
          && RequestGroups.isOfEach(column, sheet)) {
        column.take(Meaning.IGNORED);
      }
    }
  }

  static Map<Integer, BenchRun> read(
      Sheet sheet, Supplier<RunRows> settled, UnsettledColumns doubts, Results out) {
    settle(sheet);
    AnswerParts parts = new AnswerParts(sheet, out);
    TimeUnits.settle(sheet);
    doubts.settle(sheet);
    RunRows runs = settled.get();
    IntFunction<Request> requests = requests(sheet, parts, out);
    IntFunction<Optional<Moment>> began = clock(sheet, Meaning.Kind.BEGAN, out);
    // A script's own clock counts seconds from any moment.
    Optional<GridColumn> offset =
        sheet.columns().stream()
            .filter(
                column ->
                    column.named().kind() == Meaning.Kind.BEGAN
                        && column.isNumeric()
                        && !column.isWhole())
            .findFirst();
    IntToDoubleFunction load = sheet.load();
    Map<Integer, BenchRun> added = new LinkedHashMap<>();
    for (List<Integer> rows : RequestGroups.groups(sheet)) {
      RequestLog log = new RequestLog();
      for (int row : rows) {
        Request request = requests.apply(row);
        double start =
            began
                .apply(row)
                .map(Moment::seconds)
                .orElse(offset.map(column -> column.raw(row)).orElse(Double.NaN));
        log.add(request);
        log.span(start, start + request.e2eMs() / RunDraft.SECONDS);
      }
      RunDraft run = runs.begin(rows.get(0));
      clock(sheet, Meaning.Kind.ENDED, out)
          .apply(rows.get(rows.size() - 1))
          .ifPresent(run.run()::ended);
      others(sheet, rows.stream().filter(row -> !Outcomes.isFailed(sheet, row)).toList(), run);
      log.summarise(run);
      if (load.applyAsDouble(rows.get(0)) == 1) {
        double busy =
            run.run().value(Metric.E2E_MS, Stat.MEAN)
                * run.value(Metric.COMPLETED_REQUESTS)
                / RunDraft.SECONDS;
        run.derived(Metric.OUTPUT_TPS, Stat.VALUE, run.value(Metric.OUTPUT_TOKENS) / busy);
      }
      BenchRun whole = out.add(run);
      out.name(whole, runs.name(rows.get(0)));
      added.put(rows.get(0), whole);
    }
    parts.report(List.copyOf(added.values()));
    return added;
  }

  /**
   * What a request has no place for: the most memory in use, and the figures outside the
   * vocabulary.
   */
  private static void others(Sheet sheet, List<Integer> served, RunDraft run) {
    for (GridColumn column : sheet.of(Meaning.Kind.FIGURE)) {
      Metric metric = column.meaning().metric();
      DoubleStream values = served.stream().mapToDouble(column::number).filter(Double::isFinite);
      for (int row : served) {
        if (metric.isCanonical() && column.number(row) < 0 && !column.holdsDifferences()) {
          Json value = column.cell(row).number();
          run.figure(metric, Stat.MIN, value, WrittenUnit.factor(metric, column.unit(row)));
        }
      }
      if (metric.equals(Metric.VRAM_GIB)) {
        run.derived(metric, Stat.MAX, values.max().orElse(Double.NaN));
      } else if (List.of(Metric.DURATION_S, Metric.OUTPUT_TPS, Metric.WEIGHTS_GIB)
          .contains(metric)) {
        run.derived(metric, Stat.VALUE, values.findFirst().orElse(Double.NaN));
      } else if (AVERAGED.contains(metric)) {
        run.derived(metric, Stat.MEAN, values.average().orElse(Double.NaN));
      } else if (!metric.isCanonical()
          && !metric.equals(Meaning.MEAN_INPUT)
          && !metric.equals(Meaning.MEAN_OUTPUT)) {
        RequestLog.describe(run, metric, values);
      }
    }
  }

  private static IntFunction<Request> requests(Sheet sheet, AnswerParts parts, Results out) {
    IntToDoubleFunction input = sheet.values(Meaning.MEAN_INPUT);
    IntToDoubleFunction output = Sheet.either(sheet.values(Meaning.MEAN_OUTPUT), parts::tokens);
    IntToDoubleFunction cached = sheet.values(Metric.CACHED_TOKENS);
    IntToDoubleFunction first = sheet.values(Metric.TTFT_MS);
    IntToDoubleFunction whole = sheet.values(Metric.E2E_MS);
    IntToDoubleFunction step = sheet.values(Metric.TPOT_MS);
    IntToDoubleFunction speed = sheet.values(Metric.USER_OUTPUT_TPS);
    List<GridColumn> reasons = sheet.of(Meaning.Kind.FINISH_REASON);
    return row -> {
      boolean failed = Outcomes.isFailed(sheet, row);
      String reason = reasons.isEmpty() ? "" : Requests.reason(reasons.get(0).value(row).text());
      // Where the server's whole response was stored and nothing was timed, its own counts speak.
      Optional<Json> saved =
          sheet.columns().stream()
              .map(column -> column.value(row).text())
              .filter(
                  text ->
                      text.startsWith("{")
                          && !failed
                          && Double.isNaN(first.applyAsDouble(row))
                          && Double.isNaN(whole.applyAsDouble(row)))
              .flatMap(text -> Json.parse(text).stream())
              .filter(body -> body.first("usage", "timings").isObject())
              .findFirst();
      if (saved.isPresent()) {
        return Responses.request(saved.get(), out.origin(sheet.line(row)), reason);
      }
      Request timed =
          Requests.timed(
              out.origin(sheet.line(row)),
              input.applyAsDouble(row),
              output.applyAsDouble(row),
              first.applyAsDouble(row),
              whole.applyAsDouble(row),
              failed);
      double tpot =
          failed ? Double.NaN : Sheet.either(step, same -> timed.tpotMs()).applyAsDouble(row);
      double rate =
          failed
              ? Double.NaN
              : Sheet.either(same -> RunDraft.SECONDS / tpot, speed).applyAsDouble(row);
      return new Request(
          timed.origin(),
          timed.inputTokens(),
          timed.outputTokens(),
          cached.applyAsDouble(row),
          timed.ttftMs(),
          tpot,
          timed.e2eMs(),
          rate,
          reason,
          failed);
    };
  }

  /** SQLite's own timestamps are UTC, whatever the study's zone. */
  private static IntFunction<Optional<Moment>> clock(Sheet sheet, Meaning.Kind kind, Results out) {
    Optional<GridColumn> column = sheet.of(kind).stream().findFirst();
    ZoneId zone =
        out.medium() == Results.Medium.SQLITE && kind == Meaning.Kind.ENDED
            ? ZoneOffset.UTC
            : out.options().zone();
    return row -> column.flatMap(times -> Times.parse(times.value(row).text(), zone));
  }
}
