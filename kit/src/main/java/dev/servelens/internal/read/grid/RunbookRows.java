package dev.servelens.internal.read.grid;

import dev.servelens.internal.read.Json;
import dev.servelens.internal.read.ReadOptions;
import dev.servelens.internal.read.bench.RequestLog;
import dev.servelens.internal.read.bench.Results;
import dev.servelens.internal.read.bench.RunDraft;
import dev.servelens.internal.read.bench.Shape;
import dev.servelens.internal.read.bench.Tool;
import dev.servelens.internal.read.bench.tools.Responses;
import dev.servelens.internal.record.Finding;
import dev.servelens.internal.record.Origin;
import dev.servelens.internal.record.Request;
import dev.servelens.internal.record.Run;
import dev.servelens.internal.vocabulary.Dimension;
import dev.servelens.internal.vocabulary.Message;
import dev.servelens.internal.vocabulary.Metric;
import dev.servelens.internal.vocabulary.Setting;
import dev.servelens.internal.vocabulary.Stat;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * The {@code benchmarks} table of a home-lab runbook: one request a row, and one run for each
 * model. The runbook's script stores characters in the token and {@code tps} columns, so they are
 * not taken as tokens until the study file says that they are.
 */
public final class RunbookRows implements Shape {
  private static final String REASONING = "reasoning_tokens";
  private static final String CONTENT = "content_tokens";
  private static final String RATE = "tps";
  private static final List<String> DOUBTED = List.of(REASONING, CONTENT, RATE);

  private final Map<String, List<Json>> byModel = new LinkedHashMap<>();

  @Override
  public boolean recognises(Json record) {
    return record.has(REASONING, CONTENT, RATE, "finish_reason");
  }

  @Override
  public void announce(Results out) {
    out.format("runbook");
  }

  @Override
  public void read(Json record, Results out) {
    byModel
        .computeIfAbsent(record.get("model_name").text(), model -> new ArrayList<>())
        .add(record);
  }

  @Override
  public void finish(Results out) {
    List<Run> runs = new ArrayList<>();
    byModel.forEach((model, rows) -> runs.add(out.add(run(rows, out).fixed(Setting.MODEL, model))));
    List<String> unstated =
        DOUBTED.stream().filter(column -> unitOf(column, out).isEmpty()).toList();
    if (!runs.isEmpty() && !unstated.isEmpty()) {
      String rule =
          UnsettledColumns.rule(
              out.source().path(),
              unstated.stream()
                  .map(
                      column ->
                          UnsettledColumns.entry(
                              column, column.equals(RATE) ? "unit: chars/s" : "unit: chars"))
                  .toList());
      out.sink()
          .add(
              Finding.of(
                      "characters_as_tokens",
                      Finding.Severity.WARNING,
                      Message.of("bench.characters")
                          .with("columns", unstated)
                          .with("file", out.source().path()))
                  .advising(Message.of("bench.characters.advice").with("rule", rule))
                  .about(runs));
    }
    byModel.clear();
  }

  private static RunDraft run(List<Json> rows, Results out) {
    boolean tokens =
        unitOf(REASONING, out).equals("tokens") && unitOf(CONTENT, out).equals("tokens");
    RequestLog log = new RequestLog();
    rows.forEach(row -> log.add(request(row, tokens, out.origin(row.line()))));
    RunDraft run = out.begin("runbook", Tool.RESPONSES, log.line());
    List<Json> served =
        rows.stream().filter(row -> !Outcomes.namesFailure(row.get("status"))).toList();
    for (String column : DOUBTED) {
      RequestLog.describe(
          run, metricOf(column, out), served.stream().mapToDouble(row -> row.get(column).number()));
    }
    run.derived(
        Metric.VRAM_GIB,
        Stat.MAX,
        rows.stream()
            .mapToDouble(row -> row.get("vram_usage_mb").number() / 1024)
            .filter(Double::isFinite)
            .max()
            .orElse(Double.NaN));
    // SQLite's own timestamps are UTC, whatever the study's zone.
    Times.parse(rows.get(rows.size() - 1).get("timestamp").text(), ZoneOffset.UTC)
        .ifPresent(run.run()::ended);
    return log.summarise(run);
  }

  /** Where the whole response was stored, its own counts are true tokens. */
  private static Request request(Json row, boolean tokens, Origin origin) {
    boolean failed = Outcomes.namesFailure(row.get("status"));
    Request stated =
        Responses.request(
            Json.parse(row.get("raw_response_json").text()).orElse(Json.MISSING),
            origin,
            row.get("finish_reason").text());
    double output =
        Double.isNaN(stated.outputTokens()) && tokens
            ? row.get(REASONING).number() + row.get(CONTENT).number()
            : stated.outputTokens();
    return new Request(
        origin,
        stated.inputTokens(),
        output,
        stated.cachedTokens(),
        stated.ttftMs(),
        stated.tpotMs(),
        stated.e2eMs(),
        stated.userOutputTps(),
        stated.finishReason(),
        failed);
  }

  /**
   * The script's rate is the answer's length over the whole request's time, so it is not a decode
   * speed.
   */
  private static Metric metricOf(String column, Results out) {
    String unit = unitOf(column, out);
    String stem = column.equals(RATE) ? "request" : column.substring(0, column.indexOf('_'));
    if (unit.isEmpty() || Dimension.of(unit) == Dimension.CHARACTERS) {
      return Metric.other(
          stem + (unit.isEmpty() ? "_length" : "_chars") + (column.equals(RATE) ? "_per_s" : ""));
    }
    return out.options()
        .ruleFor(out.source().path(), column)
        .map(ReadOptions.ColumnRule::meaning)
        .flatMap(Metric::parse)
        .filter(metric -> column.equals(RATE))
        .orElse(Metric.other(stem + (column.equals(RATE) ? "_tps" : "_tokens")));
  }

  /** Empty unless the study file says characters or tokens. */
  private static String unitOf(String column, Results out) {
    return out.options()
        .ruleFor(out.source().path(), column)
        .map(ReadOptions.ColumnRule::unit)
        .filter(
            unit ->
                Dimension.of(unit) == Dimension.CHARACTERS
                    || Dimension.of(unit)
                        == (column.equals(RATE) ? Dimension.SPEED : Dimension.TOKENS))
        .orElse("");
  }
}
