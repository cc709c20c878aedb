package dev.servelens.internal.read.bench.tools;

import dev.servelens.internal.read.Json;
import dev.servelens.internal.read.bench.Lengths;
import dev.servelens.internal.read.bench.Records;
import dev.servelens.internal.read.bench.Results;
import dev.servelens.internal.read.bench.RunDraft;
import dev.servelens.internal.read.bench.Tool;
import dev.servelens.internal.read.grid.Row;
import dev.servelens.internal.source.Line;
import dev.servelens.internal.vocabulary.Metric;
import dev.servelens.internal.vocabulary.Setting;
import dev.servelens.internal.vocabulary.Stat;
import java.util.LinkedHashMap;
import java.util.Map;

/**
 * The tables that inference-perf prints, each with a row for every stage. Times are milliseconds.
 */
final class InferencePerfConsole implements Printer {
  static final String TITLE = "Throughput and Goodput Summary";

  private static final FieldMap FIELDS =
      new FieldMap(
          """
          requests_per_s = Req/s
          input_tps = In Tokens/s
          output_tps = Out Tokens/s
          total_tps = Tot Tokens/s
          x.e2e_per_token_ms_mean = Norm TPOT Mean
          """);
  private static final Map<String, Metric> LATENCIES =
      Map.of(
          "Req Lat", Metric.E2E_MS,
          "TTFT", Metric.TTFT_MS,
          "TPOT", Metric.TPOT_MS,
          "ITL", Metric.ITL_MS);
  private static final Map<String, Stat> STATS =
      Map.of("Mean", Stat.MEAN, "Med", Stat.P50, "P90", Stat.P90);
  private static final String STAGE = "Stage";
  private static final double RATE_TOLERANCE = 0.25;
  private static final int LONGEST_GAP = 12;

  private final Printout out;
  private final BoxTable table = new BoxTable();
  private final Map<String, Map<String, Json>> stages = new LinkedHashMap<>();
  private int first;
  private int last;

  InferencePerfConsole(Printout out) {
    this.out = out;
  }

  @Override
  public void accept(Line line, Row row) {
    Json record = table.record(row);
    String stage = record.get(STAGE).text();
    boolean opens = record.has(STAGE, "Req Rate", "Error Rate", "Req/s");
    if (first > 0 && (line.number() > last + LONGEST_GAP || (opens && stages.containsKey(stage)))) {
      finish();
    }
    if (opens || stages.containsKey(stage)) {
      record
          .fields()
          .forEach(stages.computeIfAbsent(stage, key -> new LinkedHashMap<>())::putIfAbsent);
      BoxTable.noteCuts(table.header(), out.results());
      BoxTable.noteCuts(row, out.results());
      first = first > 0 ? first : table.header().line();
      last = line.number();
    }
  }

  @Override
  public void finish() {
    stages
        .values()
        .forEach(
            cells ->
                out.covering(first, last, results -> read(Json.object(first, cells), results)));
    stages.clear();
    first = 0;
  }

  private static void read(Json stage, Results results) {
    RunDraft run = FIELDS.fill(results.begin(Tool.INFERENCE_PERF, stage.get(STAGE).line()), stage);
    LATENCIES.forEach(
        (name, metric) ->
            STATS.forEach(
                (word, stat) -> {
                  Json value = stage.get(name + " " + word);
                  run.figure(metric, stat, value.number() > 0 ? value : Json.MISSING, 1);
                }));
    double failing = Records.mean(stage.get("Error Rate")).number() * RunDraft.PERCENT;
    run.derived(Metric.SUCCESS_RATE, Stat.VALUE, 1 - failing);
    // A closed-loop stage fills in the rate with its number of requests.
    Json rate = stage.get("Req Rate");
    boolean offered =
        Math.abs(stage.get("Achieved Rate").number() / rate.number() - 1) < RATE_TOLERANCE;
    run.positive(Setting.REQUEST_RATE, offered ? rate : Json.MISSING);
    Lengths.infer(run, stage.get("Prompt Mean").number(), stage.get("Output Mean").number());
    results.name(results.add(run), offered ? "" : "stage " + stage.get(STAGE).text());
  }
}
