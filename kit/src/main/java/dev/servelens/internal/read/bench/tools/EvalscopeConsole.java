package dev.servelens.internal.read.bench.tools;

import dev.servelens.internal.read.Json;
import dev.servelens.internal.read.bench.Records;
import dev.servelens.internal.read.bench.Tool;
import dev.servelens.internal.read.grid.Row;
import dev.servelens.internal.source.Line;
import dev.servelens.internal.vocabulary.Stat;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The summary that {@code evalscope perf} prints for a load, and the percentiles under it. */
final class EvalscopeConsole implements Printer {
  static final String OLD_DURATION = "Time taken for tests";
  static final String DURATION = "Test Duration (s)";

  private static final String COUNTS = "Total / Success / Failed";
  private static final List<String> COUNTED =
      List.of("Total Requests", "Success Requests", "Failed Requests");
  // Before 0.7 it printed lines, whose times are seconds.
  private static final Pattern ENTRY =
      Pattern.compile(
          "\\s*+(?<label>[A-Za-z][\\w ()]{1,60}+): *+(?<value>-?[\\d.]{1,20}+)?(?: seconds)?\\s*+");
  private static final Map<String, String> LISTS =
      Map.of(
          "Percentile of time to first token", "TTFT", "Percentile of request latency", "Latency");
  private static final int LONGEST_GAP = 12;

  private final Printout out;
  private final BoxTable table = new BoxTable();
  private EvalscopePoint point = new EvalscopePoint();
  private String listed = "";
  private int ranksLine;
  private int first;
  private int last;

  EvalscopeConsole(Printout out) {
    this.out = out;
  }

  @Override
  public void accept(Line line, Row row) {
    Json record = table.record(row);
    if (first > 0 && line.number() > last + LONGEST_GAP) {
      finish();
    }
    boolean opens =
        row.cells().size() == 2
            ? row.cell(0).startsWith(OLD_DURATION) || row.cell(0).equals(DURATION)
            : line.text().contains(OLD_DURATION + ":");
    if (opens) {
      finish();
      first = line.number();
    }
    if (ranks(record) || (first > 0 && ranksLine == 0 && (summary(row) || entry(line)))) {
      last = line.number();
    }
  }

  private boolean summary(Row row) {
    if (row.cells().size() != 2) {
      return false;
    }
    String[] counts = row.cell(1).split("/", -1);
    for (int i = 0; row.cell(0).equals(COUNTS) && i < COUNTED.size() && i < counts.length; i++) {
      point.put(COUNTED.get(i), Records.printed(row.line(), counts[i]));
    }
    point.put(row.cell(0), Records.printed(row.line(), row.cell(1)));
    return true;
  }

  private boolean entry(Line line) {
    Matcher entry = ENTRY.matcher(line.text());
    if (!entry.matches()) {
      return false;
    }
    String label = entry.group("label");
    Json value = Records.group(line.number(), entry, "value");
    listed = LISTS.getOrDefault(label, listed);
    if (listed.isEmpty()) {
      point.put(label + " (s)", value);
    } else {
      Stat.spelt(label).ifPresent(stat -> point.put(stat, listed + " (s)", value));
    }
    return true;
  }

  /** The ranks stand down the side, and since 1.7 across. */
  private boolean ranks(Json record) {
    boolean down =
        Evalscope.isPercentile(record)
            || (first > 0 && record.first("Percentiles", "Percentile").isPresent());
    if (!down && !record.has("Metric", "1%", "50%", "99%")) {
      return false;
    }
    if (ranksLine != table.header().line() && ranksLine > 0) {
      finish();
    }
    ranksLine = table.header().line();
    first = first > 0 ? first : ranksLine;
    if (down) {
      point.putRanks(record);
    } else {
      String label = record.get("Metric").text();
      record
          .fields()
          .forEach(
              (word, value) -> Stat.spelt(word).ifPresent(stat -> point.put(stat, label, value)));
    }
    return true;
  }

  @Override
  public void finish() {
    if (first > 0 && point.hasResults()) {
      out.covering(
          first, last, results -> results.add(point.fill(results.begin(Tool.EVALSCOPE, first))));
    }
    point = new EvalscopePoint();
    listed = "";
    ranksLine = 0;
    first = 0;
  }
}
