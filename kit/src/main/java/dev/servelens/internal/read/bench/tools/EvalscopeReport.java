package dev.servelens.internal.read.bench.tools;

import dev.servelens.internal.read.Json;
import dev.servelens.internal.read.bench.Records;
import dev.servelens.internal.read.bench.RunDraft;
import dev.servelens.internal.read.bench.Tool;
import dev.servelens.internal.read.grid.Row;
import dev.servelens.internal.record.BenchRun;
import dev.servelens.internal.source.Line;
import dev.servelens.internal.vocabulary.Stat;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** The tables with which {@code evalscope perf} sums up several loads. */
final class EvalscopeReport implements Printer {
  static final String OLD_TITLE = "Detailed Performance Metrics";
  static final String TITLE = "Performance Overview";

  private static final String LOAD = "Conc.";
  private static final List<String> CLOSING = List.of("Highest RPS", "Lowest Latency");

  private static final int LONGEST_GAP = 15;

  /** A load and the row that first gives it. */
  private record Load(String name, int line, EvalscopePoint point) {}

  private final Printout out;
  private final BoxTable table = new BoxTable();
  private final List<Load> loads = new ArrayList<>();
  private Json model = Json.MISSING;
  private int modelLine;
  private int position;
  private int headerLine;
  private int first;
  private int last;

  EvalscopeReport(Printout out) {
    this.out = out;
  }

  @Override
  public void accept(Line line, Row row) {
    Json record = table.record(row);
    if (first > 0 && line.number() > last + LONGEST_GAP) {
      finish();
    }
    if (row.cells().size() == 2 && row.cell(0).equals("Model")) {
      finish();
      model = row.cell(1).contains("…") ? Json.MISSING : Json.string(row.line(), row.cell(1));
      modelLine = row.line();
    } else if (record.has(LOAD, "RPS") && isOverview()) {
      overview(record);
      last = line.number();
      BoxTable.noteCuts(row, out.results());
    } else if (first > 0
        && (record.has(LOAD, "Rate")
            || CLOSING.stream().anyMatch(line.text().strip()::startsWith))) {
      if (record.has("Metric", "avg", "p50", "p99")) {
        detail(record);
      }
      last = line.number();
    }
  }

  private boolean isOverview() {
    return table.header().cells().stream()
        .anyMatch(name -> name.equals("Gen/s") || name.startsWith("Gen. tok"));
  }

  private void overview(Json record) {
    if (headerLine != table.header().line()) {
      if (first > 0) {
        finish();
      }
      headerLine = table.header().line();
      // The rates above the table are means over all loads, and no run.
      boolean introduced = modelLine > 0 && headerLine <= modelLine + LONGEST_GAP;
      first = introduced ? modelLine : headerLine;
      model = introduced ? model : Json.MISSING;
      modelLine = 0;
    }
    EvalscopePoint point = new EvalscopePoint();
    point.put("Model", model);
    record
        .fields()
        .forEach(
            (heading, cell) -> {
              String[] words = heading.split(" ", 2);
              Optional<Stat> stat = Stat.spelt(words[0]).filter(any -> words.length > 1);
              Json value = Records.printed(cell.line(), cell.text().replace("%", ""));
              point.put(stat.orElse(Stat.MEAN), stat.isPresent() ? words[1] : heading, value);
            });
    loads.add(new Load(nameOf(record), record.line(), point));
    position = -1;
  }

  /** The loads come in the same order, each named in its first row only. */
  private void detail(Json record) {
    if (record.first(LOAD, "Rate").isPresent()) {
      position++;
      position =
          position < loads.size() && loads.get(position).name().equals(nameOf(record))
              ? position
              : loads.size();
    }
    if (position >= 0 && position < loads.size()) {
      EvalscopePoint point = loads.get(position).point();
      String label = record.get("Metric").text();
      record
          .fields()
          .forEach(
              (word, value) -> Stat.spelt(word).ifPresent(stat -> point.put(stat, label, value)));
    }
  }

  private static String nameOf(Json record) {
    return record.get(LOAD).text() + " " + record.get("Rate").text();
  }

  @Override
  public void finish() {
    for (Load load : loads) {
      out.covering(
          first,
          last,
          results -> {
            RunDraft run = results.begin(Tool.EVALSCOPE, load.line());
            run.run().kind(BenchRun.Kind.SUMMARY);
            results.add(load.point().fill(run));
          });
    }

    loads.clear();
    first = 0;
  }
}
