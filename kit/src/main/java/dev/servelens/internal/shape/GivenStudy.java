package dev.servelens.internal.shape;

import dev.servelens.internal.doc.Rows;
import dev.servelens.internal.read.bench.GivenRuns;
import dev.servelens.internal.study.Dataset;
import dev.servelens.internal.study.Studies;
import dev.servelens.internal.vocabulary.Measure;
import dev.servelens.internal.vocabulary.Metric;
import dev.servelens.internal.vocabulary.Secrets;
import dev.servelens.internal.vocabulary.Values;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/** Makes a study of a table that is in memory. */
public final class GivenStudy {
  private GivenStudy() {}

  /** A table that came from some studies keeps the units and labels of their derived metrics. */
  public static Dataset of(Rows table, List<Dataset> sources) {

    List<Map<String, Object>> rows = new ArrayList<>();
    for (int row = 0; row < table.size(); row++) {
      Map<String, Object> cells = new LinkedHashMap<>();
      for (int column = 0; column < table.columns().size(); column++) {
        cells.put(
            table.columns().get(column).name(),
            Objects.requireNonNullElse(table.value(row, column), ""));
      }
      rows.add(cells);
    }
    Dataset data = Studies.given(table.name(), rows);
    for (Metric known :
        sources.stream()
            .flatMap(source -> source.wishes().metrics().stream())
            .filter(data.wishes().metrics()::contains)
            .toList()) {
      data = Edits.replace(data, Measure.of(known), Measure.of(known));
    }
    Map<String, String> names = new HashMap<>();
    if (GivenRuns.isExact(rows)) {
      for (int row = 0; row < rows.size(); row++) {
        String id = data.runs().get(row).id();
        Optional.ofNullable(table.value(row, "config"))
            .ifPresent(config -> names.put(id, Secrets.mask(Values.text(config))));
      }
    }
    return Naming.of(data, names);
  }
}
