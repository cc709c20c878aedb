package dev.servelens.internal.read.telemetry;

import dev.servelens.internal.read.FormatReader;
import dev.servelens.internal.read.ReadOptions;
import dev.servelens.internal.read.Sink;
import dev.servelens.internal.read.grid.Delimited;
import dev.servelens.internal.read.grid.Row;
import dev.servelens.internal.read.worklog.grammar.Claim;
import dev.servelens.internal.record.GpuReading;
import dev.servelens.internal.source.Source;
import dev.servelens.internal.vocabulary.Message;
import dev.servelens.internal.vocabulary.Notation;
import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** GPU samples as delimited text: nvidia-smi's, AMD's, a power package's, or a script's own. */
final class GpuCsvReader implements FormatReader {
  private static final int HEADER_WITHIN = 12;
  private static final int LINES_SAMPLED = 200;
  private static final List<String> HINTS =
      List.of("power", "util", "gpu", "temp", "watt", "energy", "mem", "vram", " w", "功");

  @Override
  public Claim claim(Source source) throws IOException {
    return start(source).isPresent() ? Claim.SURE : Claim.NO;
  }

  @Override
  public void read(Source source, ReadOptions options, Sink sink) throws IOException {
    Optional<Opening> start = start(source);
    if (start.isEmpty()) {
      return;
    }
    String format = start.get().format();
    Table table = new Table(source, start.get());
    Delimited.forEachRow(source, sink, table::add);
    table.finish(sink);
    List<GpuReading> readings = table.readings.finish(format, options, sink);
    if (format.equals(SampleAudit.FORMAT)) {
      sink.format(format);
      sink.add(table.audit.verdict(source.origin(0), sink.isDamaged() || table.unread > 0));
    } else if (readings.isEmpty()) {
      sink.format(format);
      sink.note(Message.of("gpu.no_readings"));
    } else if (!start.get().headed()) {
      sink.note(
          Message.of("gpu.no_header")
              .with(
                  "columns",
                  start.get().layout().names().stream().filter(name -> !name.isEmpty()).toList()));
    }
  }

  private record Opening(String format, RowLayout layout, boolean headed, Notation notation) {}

  private static Optional<Opening> start(Source source) throws IOException {
    List<String> lines = Heads.lines(source, HEADER_WITHIN);
    if (lines.isEmpty()
        || Heads.isJson(source)
        || Heads.isMarkdown(source)
        || lines.stream().noneMatch(GpuCsvReader::hints)) {
      return Optional.empty();
    }
    List<List<String>> rows = Heads.rows(source, LINES_SAMPLED);
    for (int i = 0; i < Math.min(rows.size(), HEADER_WITHIN); i++) {
      RowLayout layout = new RowLayout(rows.get(i));
      Optional<String> format = layout.format(source.fileName());
      if (format.isPresent() && fits(layout, rows.subList(i + 1, rows.size()))) {
        return Optional.of(new Opening(format.get(), layout, true, notationOf(rows)));
      }
    }
    return Headless.layoutOf(rows)
        .map(layout -> new Opening("nvidia-smi-csv", layout, false, Notation.POINT));
  }

  private static boolean hints(String line) {
    String lower = line.toLowerCase(Locale.ROOT);
    return HINTS.stream().anyMatch(lower::contains);
  }

  /** Tells a header from a script's line that asks for the same fields. */
  private static boolean fits(RowLayout layout, List<List<String>> below) {
    int width = layout.names().size();
    long fitting = below.stream().filter(row -> row.size() == width).count();
    boolean bareNames = layout.names().stream().noneMatch(name -> name.contains("--"));
    return bareNames && fitting * 2 >= below.size() - 1;
  }

  private static Notation notationOf(List<List<String>> rows) {
    return Notation.of(
        rows.stream().flatMap(List::stream).map(cell -> cell.split(" ", 2)[0]).toList());
  }

  /** The rows as they stream by. A header may come again, and may then name other columns. */
  private static final class Table {
    private final Source source;
    private final Readings readings;
    private final SampleAudit.Auditor audit = new SampleAudit.Auditor();
    private final boolean audited;
    private RowLayout layout;
    private boolean inRows;
    private int unread;
    private @Nullable Row held;
    private String lastCell = "";

    Table(Source source, Opening start) {
      this.source = source;
      this.readings = new Readings(source, start.notation());
      this.audited = start.format().equals(SampleAudit.FORMAT);
      this.layout = start.layout();
      this.inRows = !start.headed();
    }

    void add(Row row) {
      if (held != null) {
        take(held);
      }
      held = row;
    }

    /**
     * nvidia-smi is stopped by a signal, often in mid-number: that cell then lacks its unit or
     * digits.
     */
    void finish(Sink sink) {
      if (held != null) {
        String last = held.cell(layout.names().size() - 1);
        if (isCut(last)) {
          sink.damaged(source.origin(held.line()), Message.of("gpu.cut_off"));
        } else {
          take(held);
        }
      }
      sink.unread(unread);
    }

    private boolean isCut(String last) {
      boolean lostUnit =
          lastCell.matches("[\\d.]{1,20} (?:W|MiB|MHz|%)") && last.matches("[\\d.]{0,20}");
      boolean lostDigits =
          lastCell.matches("\\d{1,4}\\.\\d\\d")
              && last.matches("\\d{1,4}\\.?")
              && 2 * Double.parseDouble(last) < Double.parseDouble(lastCell);
      return lostUnit || lostDigits;
    }

    private void take(Row row) {
      List<String> cells = row.cells();
      boolean whole = cells.size() == layout.names().size();
      if (inRows && whole && readings.add(row.line(), layout, cells)) {
        lastCell = cells.get(cells.size() - 1);
        if (audited) {
          audit.see(layout, cells);
        }
        return;
      }
      RowLayout next = new RowLayout(cells);
      if (next.format(source.fileName()).isPresent()) {
        layout = next;
        inRows = true;
        lastCell = "";
      } else if (inRows) {
        unread++;
      }
    }
  }
}
