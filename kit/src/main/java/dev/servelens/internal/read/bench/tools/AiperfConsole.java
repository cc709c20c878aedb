package dev.servelens.internal.read.bench.tools;

import dev.servelens.internal.read.Json;
import dev.servelens.internal.read.bench.Shape;
import dev.servelens.internal.read.grid.Grid;
import dev.servelens.internal.read.grid.Row;
import dev.servelens.internal.source.Line;
import dev.servelens.internal.vocabulary.Notation;
import java.util.ArrayList;
import java.util.List;

/** The table that AIPerf and GenAI-Perf print, whose labels may wrap over several lines. */
final class AiperfConsole implements Printer {
  static final String TITLE = "LLM Metrics";

  private static final int LONGEST_GAP = 4;

  private final Printout out;
  private final List<Row> rows = new ArrayList<>();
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
    if (row.filled() == 1 && rows.size() > 1) {
      Row above = rows.remove(rows.size() - 1);
      List<String> cells = new ArrayList<>(above.cells());
      cells.set(0, above.cell(0) + " " + row.cell(0));
      rows.add(new Row(above.line(), cells));
    } else if (rows.isEmpty() || row.cells().size() == rows.get(0).cells().size()) {
      rows.add(row);
    }
    last = row.line();
  }

  @Override
  public void finish() {
    if (rows.size() > 1) {
      Json record = Aiperf.ofGrid(first, Grid.of(rows, List.of(), Notation.POINT));
      Shape shape = new Aiperf();
      if (shape.recognises(record)) {
        out.covering(first, last, results -> shape.read(record, results));
      }
    }
    rows.clear();
    first = 0;
  }
}
