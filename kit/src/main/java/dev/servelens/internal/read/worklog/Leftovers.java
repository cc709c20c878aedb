package dev.servelens.internal.read.worklog;

import dev.servelens.internal.read.grid.Grid;
import dev.servelens.internal.read.grid.GridCell;
import dev.servelens.internal.read.grid.GridRow;
import dev.servelens.internal.read.worklog.grammar.CellHeading;
import dev.servelens.internal.read.worklog.grammar.Frame;
import dev.servelens.internal.read.worklog.grammar.Grammar;
import dev.servelens.internal.read.worklog.grammar.Parsed;
import dev.servelens.internal.read.worklog.grammar.WorklogText;
import dev.servelens.internal.record.Origin;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** Reads the cells that carry a speed's own unit, where their table's layout explained nothing. */
final class Leftovers {
  private static final Pattern SPEED =
      Pattern.compile("(?i)\\d[ *]{0,3}+(?:[a-z]{1,10}+ )?(?:tok(?:ens?)?|t)/s");
  private static final int LONGEST_HEAD = 200;

  private Leftovers() {}

  /** A statement for each such cell of a table in which no figure was {@code read}. */
  static List<Parsed> of(
      Grid grid, List<Parsed> read, Grammar grammar, Frame caption, WorklogText page) {
    if (read.stream().anyMatch(row -> !row.claims().isEmpty() || row.run() != null)) {
      return List.of();
    }
    String file = page.origin(0).file();
    List<GridCell> header = grid.rows().get(0).cells();
    List<Parsed> found = new ArrayList<>();
    for (GridRow row : grid.rows().subList(1, grid.rows().size())) {
      for (int i = 1; i < header.size() && row.cells().size() == header.size(); i++) {
        GridCell cell = row.cells().get(i);
        String top = header.get(i).text();
        String side = row.cells().get(0).text();
        if (SPEED.matcher(cell.text()).find() && top.length() + side.length() < LONGEST_HEAD) {
          Origin origin = new Origin(file, cell.line(), cell.column());
          CellHeading column = CellHeading.of(grammar, top, origin);
          CellHeading lead = CellHeading.of(grammar, side, origin);
          Parsed said =
              grammar.cell(cell.text(), origin, column.frame(lead, caption, List.of(), Double.NaN));
          found.add(
              said.inTable(
                  page.line(cell.line()),
                  (side + " / " + top).strip(),
                  column.stated().with(lead.stated())));
        }
      }
    }
    return found;
  }
}
