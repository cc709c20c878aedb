package dev.servelens.internal.read.bench;

import dev.servelens.internal.read.Json;
import dev.servelens.internal.read.bench.tools.Aiperf;
import dev.servelens.internal.read.grid.Row;
import dev.servelens.internal.vocabulary.Notation;
import dev.servelens.internal.vocabulary.Stat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** A table with a row for each figure: its columns are statistics, one value, or several runs. */
final class Sideways {
  private static final int MOST_ROWS = 500;
  private static final Set<String> CORNERS =
      Set.of("metric", "metrics", "key", "name", "statistic", "指标");

  private Sideways() {}

  static void read(List<Row> all, Notation notation, Shapes shapes) {
    List<Row> rows = all.stream().filter(row -> row.filled() > 1).toList();
    if (rows.isEmpty() || rows.size() > MOST_ROWS) {
      return;
    }
    Map<String, Json> byLabel = statistics(rows, notation);
    int line = rows.get(0).line();
    Json export = Aiperf.ofRows(line, byLabel);
    // Only NVIDIA's exports have these rows, and their "inter token latency" is not other tools'.
    if (export.has("error_request_count")
        || Stream.of("output_sequence_length", "input_sequence_length", "num_output_token")
            .anyMatch(length -> export.has("request_latency", length))) {
      shapes.read(export);
    } else if (!byLabel.isEmpty()
        && rows.get(0).cells().stream().anyMatch(cell -> Stat.spelt(cell).isPresent())) {
      Map<String, Json> fields = new LinkedHashMap<>();
      byLabel.forEach(
          (label, row) ->
              row.fields()
                  .forEach(
                      (stat, value) -> {
                        if (value.isNumber()) {
                          fields.put(
                              (label + " " + stat + " " + row.get("unit").text()).strip(), value);
                        }
                      }));
      shapes.read(Json.object(line, fields));
    } else {
      runs(rows, notation, shapes);
    }
  }

  /** Each row under the nearest header above it, by its label. */
  private static Map<String, Json> statistics(List<Row> rows, Notation notation) {
    Map<String, Json> byLabel = new LinkedHashMap<>();
    Row header = null;
    for (Row row : rows) {
      if (isHeader(row)) {
        header = row;
      } else if (header != null && row.cells().size() <= header.cells().size()) {
        byLabel.putIfAbsent(row.cell(0), Records.of(header, row, notation));
      }
    }
    return byLabel;
  }

  private static void runs(List<Row> rows, Notation notation, Shapes shapes) {
    Row top = rows.get(0);
    boolean headed = isHeader(top) || top.cell(0).isEmpty();
    int units =
        headed
            ? top.cells().stream()
                .map(cell -> cell.toLowerCase(Locale.ROOT))
                .toList()
                .indexOf("unit")
            : -1;
    for (int column = 1; column < top.cells().size(); column++) {
      String name = headed ? top.cell(column) : "";
      if (column == units
          || name.matches(
              "(?i).{0,60}(?:%|Δ|delta|diff|change|speedup|ratio|improve|gain|target|note|description|提升|变化).{0,60}")) {
        continue;
      }
      Map<String, Json> fields = new LinkedHashMap<>();
      if (!name.isEmpty() && !name.equalsIgnoreCase("value")) {
        fields.put("label", Json.string(top.line(), name));
      }
      for (Row row : rows.subList(headed ? 1 : 0, rows.size())) {
        fields.putIfAbsent(
            (row.cell(0) + " " + row.cell(units)).strip(),
            Records.value(row.line(), row.cell(column), notation));
      }
      shapes.read(Json.object(top.line(), fields));
    }
  }

  private static boolean isHeader(Row row) {
    return CORNERS.contains(row.cell(0).toLowerCase(Locale.ROOT));
  }
}
