package dev.servelens.internal.render.xlsx;

import dev.servelens.internal.doc.Rows;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What a workbook's formulas refer to: the runs, the limits and weights, and the scores' terms. */
final class Referents {
  private final Editables editables;
  private final Optional<RunCells> runs;
  private final Optional<Formulas> scores;
  private final Map<Object, Integer> scoredRow = new HashMap<>();

  Referents(Editables editables, Optional<RunCells> runs, Optional<Rows> scores) {
    this.editables = editables;
    this.runs = runs;
    this.scores = scores.map(rows -> new Formulas(rows, this));
    scores.ifPresent(this::index);
  }

  private void index(Rows table) {
    for (int row = 0; row < table.size(); row++) {
      if (table.value(row, RunCells.TABLE) instanceof List<?> ids) {
        for (Object id : ids) {
          scoredRow.put(id, row);
        }
      }
    }
  }

  Editables editables() {
    return editables;
  }

  Optional<RunCells> runs() {
    return runs;
  }

  /** The score of this name, for the point that these runs repeat. */
  Optional<Calc> score(String name, @Nullable List<?> ids) {
    Integer row = ids == null ? null : scoredRow.get(ids.get(0));
    return row == null ? Optional.empty() : scores.flatMap(all -> all.alone(row, "score:" + name));
  }
}
