package dev.servelens.internal.read.bench.console;

import dev.servelens.internal.read.Json;
import dev.servelens.internal.read.bench.Records;
import dev.servelens.internal.read.bench.Shape;
import dev.servelens.internal.read.bench.tools.Aiperf;
import dev.servelens.internal.read.grid.Row;
import dev.servelens.internal.source.Line;
import dev.servelens.internal.vocabulary.Notation;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The table that AIPerf and GenAI-Perf print, whose labels may wrap over several lines. */
final class AiperfConsole implements Printer {
  static final String TITLE = "LLM Metrics";

  private static final int LONGEST_GAP = 4;

  private final Printout out;
  private final List<String> labels = new ArrayList<>();
  private final List<Json> rows = new ArrayList<>();
  private @Nullable Row header;
  private int first;
  private int last;

  AiperfConsole(Printout out) {
    this.out = out;
  }

  @Override
  public void accept(Line line, Row row) {
    // Further tables of other figures have more words after the title.
    boolean opens = line.text().contains(TITLE) && line.text().stripTrailing().endsWith(TITLE);
    if (opens || (first > 0 && (line.number() > last + LONGEST_GAP || line.text().contains("└")))) {
      finish();
      first = opens ? line.number() : 0;
      last = first;
    } else if (first > 0 && row.cells().size() > 2) {
      add(row);
    }
  }

  private void add(Row row) {
    if (header == null) {
      header = row;
    } else if (row.filled() == 1 && !labels.isEmpty()) {
      labels.add(labels.remove(labels.size() - 1) + " " + row.cell(0));
    } else if (row.cells().size() == header.cells().size()) {
      labels.add(row.cell(0));
      rows.add(Records.of(header, row, Notation.POINT));
    }
    last = row.line();
  }

  @Override
  public void finish() {
    if (!rows.isEmpty()) {
      Map<String, Json> byLabel = new LinkedHashMap<>();
      for (int i = 0; i < rows.size(); i++) {
        byLabel.putIfAbsent(labels.get(i), rows.get(i));
      }
      Json record = Aiperf.ofRows(first, byLabel);
      Shape shape = new Aiperf();
      if (shape.recognises(record)) {
        out.covering(first, last, results -> shape.read(record, results));
      }
    }
    labels.clear();
    rows.clear();
    header = null;
    first = 0;
  }
}
