package dev.servelens.internal.read.bench.tools;

import dev.servelens.internal.read.Json;
import dev.servelens.internal.read.bench.Records;
import dev.servelens.internal.read.bench.Results;
import dev.servelens.internal.read.bench.RunDraft;
import dev.servelens.internal.read.bench.Tool;
import dev.servelens.internal.read.grid.Row;
import dev.servelens.internal.source.Line;
import dev.servelens.internal.vocabulary.Engines;
import dev.servelens.internal.vocabulary.Metric;
import dev.servelens.internal.vocabulary.Setting;
import dev.servelens.internal.vocabulary.Stat;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * The tables that TGI's {@code text-generation-benchmark} leaves: a run for each batch size. Their
 * percentiles are not read, since it picks them from unsorted times for every tab that was not
 * shown.
 */
final class TgiTables implements Printer {
  static final String HEADER = "| Batch Size | Average";

  private static final FieldMap FIELDS =
      new FieldMap(
          """
          concurrency = batch
          model = Model
          input_len = Sequence Length
          output_len = Decode Length
          ttft_ms_* = Prefill ms
          tpot_ms_* = Decode (token) ms
          x.decode_ms_* = Decode (total) ms
          output_tps_* = Decode tokens/secs
          """);
  private static final List<String> COLUMNS =
      List.of("Step", "Batch Size", "Average", "Lowest", "Highest");
  private static final List<String> PARAMETERS =
      List.of("Model", "Sequence Length", "Decode Length");
  private static final int LONGEST_GAP = 16;

  private final Printout out;
  private final Map<String, Json> parameters = new LinkedHashMap<>();
  private final Map<String, Map<String, Json>> byBatch = new LinkedHashMap<>();
  // A cell that equals the one above it is left blank.
  private final List<String> above = new ArrayList<>();
  private int first;
  private int last;

  TgiTables(Printout out) {
    this.out = out;
  }

  @Override
  public void accept(Line line, Row row) {
    if (first > 0 && line.number() > last + LONGEST_GAP) {
      finish();
    }
    if (row.cells().size() == 2 && row.cell(0).equals("Parameter")) {
      finish();
      first = line.number();
      last = first;
    } else if (first > 0 && row.cells().size() == 2 && PARAMETERS.contains(row.cell(0))) {
      parameters.put(
          row.cell(0),
          row.cell(1).isEmpty()
              ? parameters.getOrDefault("Sequence Length", Json.MISSING)
              : Records.printed(line.number(), row.cell(1)));
      last = line.number();
    } else if (row.cells().size() < COLUMNS.size()) {
      above.clear();
    } else if (row.cells().subList(0, COLUMNS.size()).equals(COLUMNS)) {
      // The table of latencies comes first.
      if (row.cells().size() > COLUMNS.size() && !byBatch.isEmpty()) {
        finish();
      }
      first = first > 0 ? first : line.number();
      last = line.number();
      above.clear();
      above.addAll(COLUMNS);
    } else if (!above.isEmpty() && !BoxLine.isRule(row)) {
      take(row);
    }
  }

  @Override
  public void finish() {
    out.covering(first, last, results -> byBatch.values().forEach(batch -> read(batch, results)));
    byBatch.clear();
    parameters.clear();
    first = 0;
  }

  private void take(Row row) {
    for (int i = 0; i < above.size(); i++) {
      above.set(i, row.cell(i).isEmpty() ? above.get(i) : row.cell(i));
    }
    Map<String, Json> batch = byBatch.computeIfAbsent(above.get(1), size -> new LinkedHashMap<>());
    String step = above.get(0) + " " + above.get(2).substring(above.get(2).indexOf(' ') + 1);
    if (batch.containsKey(step)) {
      finish();
      first = row.line();
      take(row);
      return;
    }
    batch.putIfAbsent("batch", Records.printed(row.line(), above.get(1)));
    batch.put(
        step,
        Json.object(
            row.line(), Map.of("mean", cell(row, 2), "min", cell(row, 3), "max", cell(row, 4))));
    last = row.line();
  }

  private Json cell(Row row, int column) {
    return Records.mean(Json.string(row.line(), above.get(column)));
  }

  private void read(Map<String, Json> batch, Results results) {
    batch.putAll(parameters);
    Json record = Json.object(0, batch);
    RunDraft run =
        FIELDS
            .fill(results.begin(Tool.TGI, record.get("batch").line()), record)
            .fixed(Setting.ENGINE, Engines.TGI);
    // Until November 2024 the prefill rate counts requests, though it says tokens.
    Json prefill = record.get("Prefill tokens/secs");
    double each =
        prefill.get("mean").number()
            * record.at("Prefill ms", "mean").number()
            / RunDraft.SECONDS
            / record.get("batch").number();
    if (each > 1.9) {
      run.statistics(Metric.INPUT_TPS, prefill, 1);
    } else if (each > 0 && record.get("Sequence Length").isNumber()) {
      run.scaled(
          Metric.INPUT_TPS, Stat.MEAN, prefill.get("mean"), record.get("Sequence Length").number());
    }
    results.add(run);
  }
}
