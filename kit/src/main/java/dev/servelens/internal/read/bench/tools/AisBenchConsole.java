package dev.servelens.internal.read.bench.tools;

import dev.servelens.internal.read.Json;
import dev.servelens.internal.read.grid.Row;
import dev.servelens.internal.source.Line;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The two tables that AISBench prints for each task, read as one run. */
final class AisBenchConsole implements Printer {
  private static final Pattern TASK =
      Pattern.compile("Performance Results of task:? \\[?(?<name>[\\w./-]{1,200}+)");
  private static final int LONGEST_GAP = 20;

  private final Printout out;
  private final BoxTable table = new BoxTable();
  private final AisBench shape = new AisBench();
  private String task = "";
  private int first;
  private int last;

  AisBenchConsole(Printout out) {
    this.out = out;
  }

  @Override
  public void accept(Line line, Row row) {
    if (line.text().contains("Performance Results of task")) {
      finish();
      Matcher named = TASK.matcher(line.text());
      task = named.find() ? named.group("name") : "";
    }
    Json record = table.record(row);
    if (shape.recognises(record)) {
      if (first > 0 && (shape.repeats(record) || line.number() > last + LONGEST_GAP)) {
        finish();
      }
      first = first > 0 ? first : table.header().line();
      last = line.number();
      shape.read(record, out.results());
    }
  }

  @Override
  public void finish() {
    if (first > 0) {
      out.covering(first, last, results -> results.naming(task, () -> shape.finish(results)));
    }
    first = 0;
    task = "";
  }
}
