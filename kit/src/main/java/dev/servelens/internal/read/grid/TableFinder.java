package dev.servelens.internal.read.grid;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Finds the tables of a grid as they are written: the title, the header's rows and the body. */
final class TableFinder {
  private static final int TALLEST_HEADER = 3;
  private static final Pattern COMMENT = Pattern.compile("#\\D");
  private static final Pattern STAMP = Pattern.compile("\\d{4}[-/]\\d\\d?[-/]\\d|\\d:\\d\\d");

  private final List<GridRow> rows;
  private final boolean ruled;
  private final Predicate<List<String>> isHeader;
  private final List<GridTable> found = new ArrayList<>();

  private TableFinder(List<GridRow> rows, boolean ruled, Predicate<List<String>> isHeader) {
    this.rows = rows;
    this.ruled = ruled;
    this.isHeader = isHeader;
  }

  /** The test says whether some names are a header wherever they stand. */
  static List<GridTable> tables(Grid grid, Predicate<List<String>> isHeader) {
    List<GridRow> rows = grid.rows();
    int margin =
        rows.stream().mapToInt(row -> row.cells().indexOf(row.filled().get(0))).min().orElse(0);
    return new TableFinder(
            margin == 0
                ? rows
                : rows.stream()
                    .map(
                        row ->
                            new GridRow(
                                row.line(), row.cells().subList(margin, row.cells().size())))
                    .toList(),
            grid.ruled(),
            isHeader)
        .find();
  }

  private List<GridTable> find() {
    GridCell title = GridCell.EMPTY;
    for (int at = 0; at < rows.size(); at++) {
      GridRow row = rows.get(at);
      if (isCaption(at)) {
        GridCell caption = row.filled().get(0);
        // A script that appends to its file stamps each part, and the parts are repeats.
        boolean stamp =
            COMMENT.matcher(caption.text()).lookingAt() && STAMP.matcher(caption.text()).find();
        title = stamp || caption.value().isNumber() ? GridCell.EMPTY : caption;
        continue;
      }
      if (found.isEmpty() || opens(at)) {
        int height = heightAt(at);
        GridTable table = new GridTable(title, "", heads(at, height), new ArrayList<>(), false);
        if (found.isEmpty()
            || !title.isEmpty()
            || !table.names().equals(last().names())
            || !row.isWords()) {
          found.add(table);
        }
        at += height - 1;
      } else if (!COMMENT.matcher(row.cell(0).text()).lookingAt()) {
        if (!title.isEmpty() && isBand(title, row)) {
          found.add(new GridTable(title, "", last().heads(), new ArrayList<>(), false));
        }
        last().rows().add(row);
      }
      title = GridCell.EMPTY;
    }
    boolean several = found.stream().filter(table -> !table.rows().isEmpty()).count() > 1;
    return found.stream()
        .map(
            table ->
                new GridTable(
                    table.title(),
                    several ? table.title().words().replaceFirst("^#++ *+", "") : "",
                    table.heads(),
                    table.rows(),
                    false))
        .toList();
  }

  private GridTable last() {
    return found.get(found.size() - 1);
  }

  /** A lone cell is a title or a note, unless it heads its own column. */
  private boolean isCaption(int at) {
    GridRow row = rows.get(at);
    List<GridCell> filled = row.filled();
    if (filled.size() > 1 || at + 1 == rows.size()) {
      return filled.size() == 1;
    }
    int position = row.cells().indexOf(filled.get(0));
    GridRow below = rows.get(at + 1);
    boolean overFigures =
        found.isEmpty() && !below.isWords() && below.cells().size() == position + 1;
    return position == 0 || !(overFigures || Headings.isQualifier(below.cell(position)));
  }

  /** Whether a lone cell amid a table names the rows below it, and is not a row left unfinished. */
  private boolean isBand(GridCell lone, GridRow below) {
    boolean banded = found.size() > 1 && found.get(found.size() - 2).heads().equals(last().heads());
    return !COMMENT.matcher(lone.text()).lookingAt()
        && (last().rows().isEmpty()
            || banded
            || (below.cell(0).value().isNumber() && !lone.isAmount()));
  }

  /** Whether a row begins another table, whose numbers must not be read as this one's. */
  private boolean opens(int at) {
    GridRow row = rows.get(at);
    List<GridCell> corner = last().heads().get(0);
    // One rule may part the rows of a box, but two part boxes.
    boolean apart =
        row.line() > rows.get(at - 1).line() + (ruled ? 2 : 1)
            || rows.get(at - 1).filled().size() == 1;
    boolean again =
        !corner.isEmpty()
            && !row.cell(0).isAmount()
            && corner.get(0).text().equalsIgnoreCase(row.cell(0).text());
    if (!row.isWords()) {
      long named = last().heads().stream().filter(head -> !head.isEmpty()).count();
      return apart
          && !row.cell(0).isAmount()
          && (again || (last().rows().isEmpty() && row.filled().size() > named));
    }
    return again
        || isHeader.test(heads(at, heightAt(at)).stream().map(GridTable::joined).toList())
        || (apart
            && !tellsOfFailure(row)
            && row.filled().stream().skip(1).anyMatch(cell -> cell.value().isPresent())
            && at + heightAt(at) < rows.size()
            && !rows.get(at + heightAt(at)).isWords());
  }

  private int heightAt(int at) {
    int height = 1;
    while (height < TALLEST_HEADER && at + height < rows.size() && continues(at, height)) {
      height++;
    }
    return height;
  }

  /** A header goes on over units and statistics, and for as long as columns share one name. */
  private boolean continues(int at, int height) {
    GridRow above = rows.get(at + height - 1);
    GridRow below = rows.get(at + height);
    List<GridCell> own =
        below.filled().stream().filter(cell -> cell.span() == GridCell.Span.OWN).toList();
    if (below.isWords() && own.stream().filter(Headings::isQualifier).count() * 2 > own.size()) {
      return true;
    }
    GridRow next = rows.get(Math.min(at + height + 1, rows.size() - 1));
    boolean shared =
        IntStream.range(1, next.cells().size())
            .anyMatch(
                i ->
                    !(below.cell(i).isEmpty() && next.cell(i).isEmpty())
                        && (above.cell(i).isEmpty()
                            ? height == 1 || !below.cell(i).isEmpty()
                            : above.cell(i).text().equals(above.cell(i - 1).text())));
    boolean underCorner =
        below.cell(0).isEmpty() || below.cell(0).span() == GridCell.Span.FROM_ABOVE;
    boolean overBody =
        at + height + 1 < rows.size() && !rows.get(at + height + 1).cell(0).isEmpty();
    return shared
        && own.size() > 1
        && own.stream().filter(cell -> Outcomes.namesFailure(cell.value())).count() * 2 < own.size()
        && (below.isWords()
            ? underCorner || !below.cell(0).isAmount()
            : underCorner && overBody && !rows.get(at).cell(0).isEmpty());
  }

  /** A blank in an upper row is what a merged cell leaves when it is saved as text. */
  private List<List<GridCell>> heads(int at, int height) {
    List<GridRow> header = rows.subList(at, at + height);
    int width = header.stream().mapToInt(row -> row.cells().size()).max().orElse(0);
    List<List<GridCell>> heads = new ArrayList<>();
    GridCell[] over = new GridCell[height];
    Arrays.fill(over, GridCell.EMPTY);
    for (int i = 0; i < width; i++) {
      int column = i;
      List<GridCell> path = new ArrayList<>();
      boolean fresh = false;
      for (int level = 0; level < height; level++) {
        GridCell cell = header.get(level).cell(i);
        boolean spreads =
            header.subList(level + 1, height).stream()
                .map(row -> row.cell(column))
                .anyMatch(under -> !under.isEmpty() && under.span() == GridCell.Span.OWN);
        fresh |= !cell.isEmpty() && !cell.text().equals(over[level].text());
        cell = cell.isEmpty() && spreads && !fresh ? over[level] : cell;
        over[level] = spreads ? cell : GridCell.EMPTY;
        if (!cell.isEmpty()
            && (path.isEmpty() || !path.get(path.size() - 1).text().equals(cell.text()))) {
          path.add(cell);
        }
      }
      heads.add(path);
    }
    return height == 1 ? numbered(heads) : heads;
  }

  /** Tables that stand side by side with no titles, a blank column between them, go by number. */
  private static List<List<GridCell>> numbered(List<List<GridCell>> heads) {
    List<String> names = heads.stream().map(GridTable::joined).toList();
    int gap = names.indexOf("");
    if (gap < 1 || !names.subList(gap, names.size()).contains(names.get(0))) {
      return heads;
    }
    List<List<GridCell>> numbered = new ArrayList<>();
    int table = 0;
    for (List<GridCell> head : heads) {
      table += GridTable.joined(head).equals(names.get(0)) ? 1 : 0;
      numbered.add(
          head.isEmpty() ? head : List.of(head.get(0).holding("table-" + table), head.get(0)));
    }
    return numbered;
  }

  private static boolean tellsOfFailure(GridRow row) {
    return row.cells().stream()
        .anyMatch(cell -> Outcomes.namesFailure(cell.value()) || Outcomes.isUntried(cell.text()));
  }
}
