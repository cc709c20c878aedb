package dev.servelens.internal.read.bench.tools;

import dev.servelens.internal.read.Json;
import dev.servelens.internal.read.bench.Records;
import dev.servelens.internal.read.grid.Grid;
import dev.servelens.internal.read.grid.Row;
import dev.servelens.internal.source.Line;
import dev.servelens.internal.vocabulary.Notation;
import dev.servelens.internal.vocabulary.Values;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The table that AIPerf and GenAI-Perf print, whose labels may wrap over several lines. */
final class AiperfConsole implements Printer {
  static final String TITLE = "LLM Metrics";
  static final String LENGTH = "Output Sequence Length";

  private static final String ECHO = "CLI Command:";
  // Early versions print the rates under the table.
  private static final Pattern RATE =
      Pattern.compile("\\s*+(?<label>[\\w ]{1,30}+\\(per sec\\)): (?<value>[\\d,.]{1,20}+)\\s*+");
  private static final Pattern CUT_UNIT = Pattern.compile("\\((?:tok|req)[\\w/]{0,20}+…");
  private static final int LONGEST_GAP = 4;
  private static final int LONGEST_ECHO = 4000;

  private final Printout out;
  private final ClientCommand command = new ClientCommand("aiperf profile", "genai-perf profile");
  private final List<Row> rows = new ArrayList<>();
  private final StringBuilder echo = new StringBuilder();
  // A table waits for the command that AIPerf repeats below it.
  private Json waiting = Json.MISSING;
  private Json flags = Json.MISSING;
  // The errors are listed above the table.
  private final BoxTable errorTable = new BoxTable();
  private double errors;
  private int waitingEnd;
  private int echoLine;
  private int titleLine = -LONGEST_GAP;
  private int last;

  AiperfConsole(Printout out) {
    this.out = out;
  }

  @Override
  public void accept(Line line, Row row) {
    String text = line.text();
    boolean heads = row.cell(1).equals("avg") && Aiperf.isHeader(row.cell(0));
    if (heads || line.number() > last + LONGEST_GAP || text.contains(ECHO)) {
      closeTable();
    }
    Json error = errorTable.record(row);
    if (error.has("Code", "Type", "Message", "Count")) {
      closeTable();
      errors += error.get("Count").isNumber() ? error.get("Count").number() : 0;
    } else if (heads || (!rows.isEmpty() && row.cells().size() == rows.get(0).cells().size())) {
      add(row);
    } else if (text.contains(TITLE) && text.stripTrailing().endsWith(TITLE)) {
      closeTable();
      titleLine = line.number();
    } else if (text.contains(ECHO) || echoLine > 0) {
      echoed(line);
    } else if (!rows.isEmpty() && text.contains("(per sec):")) {
      Matcher rate = RATE.matcher(text);
      if (rate.matches()) {
        add(new Row(line.number(), List.of(rate.group("label"), rate.group("value"))));
      }
    } else {
      if (text.contains("perf profile")) {
        closeTable();
        errors = 0;
      }
      command.accept(line);
    }
  }

  private void add(Row row) {
    if (row.filled() == 1 && rows.size() > 1) {
      rows.add(BoxTable.joined(rows.remove(rows.size() - 1), row));
    } else if (!BoxLine.isRule(row)) {
      rows.add(row);
    }
    last = row.line();
  }

  private void echoed(Line line) {
    String text = line.text();
    echoLine = echoLine > 0 ? echoLine : line.number();
    if (text.isBlank()
        || text.contains("Benchmark Duration")
        || text.contains("Export")
        || text.contains("```")
        || echo.length() > LONGEST_ECHO) {
      emit();
    } else {
      echo.append(' ').append(text);
    }
  }

  private void closeTable() {
    if (rows.isEmpty()) {
      return;
    }
    int first = rows.get(0).line();
    boolean titled = first < titleLine + LONGEST_GAP;
    // What is left of a name that was cut short may be another figure's.
    rows.replaceAll(AiperfConsole::withRateUnit);
    List<Row> whole = rows.stream().filter(row -> !row.cell(0).contains("…")).toList();
    Json record =
        Aiperf.ofGrid(titled ? titleLine : first, Grid.of(whole, List.of(), Notation.POINT));
    if (new Aiperf().recognises(record) && (titled || Aiperf.isExport(record))) {
      emit();
      Map<String, Json> fields = new LinkedHashMap<>(record.fields());
      if (errors > 0) {
        fields.putIfAbsent(
            "error_request_count",
            Records.nested(first, Map.of("avg", Json.number(first, errors, Values.text(errors)))));
      }
      errors = 0;
      waiting = Json.object(record.line(), fields);
      waitingEnd = last;
      flags = command.take();
    }
    if (titled || waiting.line() == first) {
      rows.stream()
          .filter(row -> String.join("", row.cells()).contains("…"))
          .limit(1)
          .forEach(row -> BoxTable.noteCuts(row, out.results()));
    }
    rows.clear();
  }

  /** A rate's unit is the first thing to be cut short, and is always the same. */
  private static Row withRateUnit(Row row) {
    List<String> cells = new ArrayList<>(row.cells());
    cells.set(0, CUT_UNIT.matcher(row.cell(0)).replaceFirst(""));
    return new Row(row.line(), cells);
  }

  private void emit() {
    if (waiting.isPresent()) {
      Map<String, Json> record = new LinkedHashMap<>(waiting.fields());
      record.put("input_config", echoLine > 0 ? ClientCommand.flags(echoLine, echo) : flags);
      out.covering(
          waiting.line(),
          waitingEnd,
          results -> new Aiperf().read(Json.object(waiting.line(), record), results));
    }
    waiting = Json.MISSING;
    echoLine = 0;
    echo.setLength(0);
  }

  @Override
  public void finish() {
    closeTable();
    emit();
  }
}
