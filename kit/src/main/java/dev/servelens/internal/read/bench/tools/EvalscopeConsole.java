package dev.servelens.internal.read.bench.tools;

import dev.servelens.internal.read.Json;
import dev.servelens.internal.read.bench.Records;
import dev.servelens.internal.read.bench.RunDraft;
import dev.servelens.internal.read.grid.Row;
import dev.servelens.internal.source.Line;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The summary table of {@code evalscope perf}, and the table of percentiles under it. */
final class EvalscopeConsole implements Printer {
  private static final int LONGEST_GAP = 12;

  private final Printout out;
  private final Map<String, Json> summary = new LinkedHashMap<>();
  private final List<Json> percentiles = new ArrayList<>();
  private @Nullable Row header;
  private int first;
  private int last;

  EvalscopeConsole(Printout out) {
    this.out = out;
  }

  @Override
  public void accept(Line line, Row row) {
    boolean opens =
        row.cell(0).equals("Time taken for tests (s)") || row.cell(0).equals("Test Duration (s)");
    if (opens || (first > 0 && line.number() > last + LONGEST_GAP)) {
      finish();
      first = opens ? line.number() : 0;
    }
    if (first == 0) {
      return;
    }
    if (header == null && row.cells().size() == 2) {
      summary.putIfAbsent(row.cell(0), Records.printed(line.number(), row.cell(1)));
    } else if (row.cell(0).startsWith("Percentile")) {
      header = row;
    } else if (header != null && row.cells().size() == header.cells().size()) {
      percentiles.add(row.under(header));
    } else {
      return;
    }
    last = line.number();
  }

  @Override
  public void finish() {
    Json record = Json.object(first, new LinkedHashMap<>(summary));
    if (Evalscope.isSummary(record)) {
      out.covering(
          first,
          last,
          results -> {
            RunDraft run = Evalscope.summary(record, results);
            percentiles.forEach(row -> Evalscope.percentile(run, row));
            results.add(run);
          });
    }
    summary.clear();
    percentiles.clear();
    header = null;
    first = 0;
  }
}
