package dev.servelens.internal.read.telemetry;

import dev.servelens.internal.read.FormatReader;
import dev.servelens.internal.read.ReadOptions;
import dev.servelens.internal.read.Sink;
import dev.servelens.internal.read.grid.Delimited;
import dev.servelens.internal.read.grid.Row;
import dev.servelens.internal.read.grid.Times;
import dev.servelens.internal.read.worklog.grammar.Claim;
import dev.servelens.internal.record.Moment;
import dev.servelens.internal.record.Origin;
import dev.servelens.internal.source.Source;
import dev.servelens.internal.vocabulary.Message;
import dev.servelens.internal.vocabulary.Notation;
import dev.servelens.internal.vocabulary.Secrets;
import java.io.IOException;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** A table that names stretches of time and nothing else, such as {@code window,start,end}. */
final class WindowTableReader implements FormatReader {
  private static final List<String> LABELS = List.of("window", "name", "label", "phase", "run");
  private static final List<String> STARTS = List.of("start", "start_time", "start_unix", "begin");
  private static final List<String> ENDS = List.of("end", "end_time", "end_unix", "stop");
  private static final List<String> JOULES = List.of("counter_energy_j");
  private static final List<String> KNOWN =
      Stream.of(LABELS, STARTS, ENDS, JOULES, List.of("duration", "duration_s", "note", ""))
          .flatMap(List::stream)
          .toList();
  private static final int HEADER_WITHIN = 4;
  private static final int LONGEST_HEADER = 200;

  @Override
  public Claim claim(Source source) throws IOException {
    for (String line : Heads.lines(source, HEADER_WITHIN)) {
      if (line.length() < LONGEST_HEADER
          && isHeader(names(List.of(line.replace("\"", "").split("[,;\t]"))))) {
        return Claim.SURE;
      }
    }
    return Claim.NO;
  }

  @Override
  public void read(Source source, ReadOptions options, Sink sink) throws IOException {
    List<Row> rows =
        Delimited.read(source, sink).stream()
            .dropWhile(row -> !isHeader(names(row.cells())))
            .toList();
    if (rows.isEmpty()) {
      return;
    }
    sink.format("power-windows");
    List<String> header = names(rows.get(0).cells());
    Notation notation = Notation.of(rows.stream().map(row -> cell(header, row, JOULES)).toList());
    Times.Order order = Times.orderOf(rows.stream().map(row -> cell(header, row, STARTS)).toList());
    for (int i = 1; i < rows.size(); i++) {
      Row row = rows.get(i);
      Moment start = Times.parse(cell(header, row, STARTS), options.zone(), order).orElse(null);
      Moment end = Times.parse(cell(header, row, ENDS), options.zone(), order).orElse(null);
      if (start == null || end == null || end.compareTo(start) <= 0) {
        sink.damaged(source.origin(row.line()), Message.of("gpu.bad_window"));
      } else {
        Origin origin = source.origin(row.line());
        String label = Secrets.mask(cell(header, row, LABELS));
        double joules = notation.number(cell(header, row, JOULES));
        sink.add(
            new PowerWindow(
                origin, source.runId(i), label, "", start, end, Double.NaN, "", joules, List.of()));
      }
    }
  }

  private static List<String> names(List<String> cells) {
    return cells.stream()
        .map(cell -> cell.strip().toLowerCase(Locale.ROOT).replace(' ', '_'))
        .toList();
  }

  private static boolean isHeader(List<String> names) {
    return KNOWN.containsAll(names)
        && !Collections.disjoint(names, STARTS)
        && !Collections.disjoint(names, ENDS);
  }

  private static String cell(List<String> header, Row row, List<String> names) {
    return names.stream()
        .filter(header::contains)
        .findFirst()
        .map(name -> row.cell(header.indexOf(name)))
        .orElse("");
  }
}
