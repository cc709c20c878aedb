package dev.servelens.internal.read.grid;

import dev.servelens.internal.vocabulary.Notation;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * The cells of a sheet, a CSV file, a database's table or a table drawn in text, as they stand.
 * Blank rows are left out. {@link TableReader} finds the tables in it and gives them meaning.
 *
 * @param notation how the numbers in its cells are written
 * @param ruled whether the lines between its rows are drawn rules, and not blank
 */
public record Grid(List<GridRow> rows, Notation notation, boolean ruled) {
  private static final Pattern SHORT = Pattern.compile("[1-9]\\d{1,2}");

  private static final double SAME_SUM = 0.001;

  /** A merged cell: the lines and the 0-based positions that it covers, the last ones included. */
  public record Merge(int firstLine, int lastLine, int first, int last) {}

  /** Every place that a merged cell covers holds that cell. */
  public static Grid of(List<Row> written, List<Merge> merges, Notation notation) {
    List<GridRow> rows = new ArrayList<>();
    NavigableMap<Integer, Integer> positions = new TreeMap<>();
    for (Row row : written) {
      if (row.filled() > 0) {
        positions.put(row.line(), rows.size());
        rows.add(row.placed(notation));
      }
    }
    int width = rows.stream().mapToInt(row -> row.cells().size()).max().orElse(0);
    for (Merge merge : merges) {
      Integer top = positions.get(merge.firstLine);
      if (top == null) {
        continue;
      }
      GridCell cell = rows.get(top).cell(merge.first);
      for (int at : positions.subMap(merge.firstLine, true, merge.lastLine, true).values()) {
        for (int i = at == top ? merge.first + 1 : merge.first; i <= merge.last && i < width; i++) {
          rows.set(
              at,
              rows.get(at)
                  .with(
                      i,
                      cell.spanning(
                          i == merge.first ? GridCell.Span.FROM_ABOVE : GridCell.Span.FROM_LEFT)));
        }
      }
    }
    return new Grid(rows, notation, false);
  }

  /** With other words in one cell of its first row. */
  public Grid withHead(int index, String words) {
    List<GridRow> changed = new ArrayList<>(rows);
    changed.set(0, rows.get(0).with(index, rows.get(0).cell(index).holding(words)));
    return new Grid(changed, notation, ruled);
  }

  /** The grid with other words in the first cell of each row. */
  public Grid withSide(UnaryOperator<String> words) {
    List<GridRow> changed =
        rows.stream()
            .map(row -> row.with(0, row.cell(0).holding(words.apply(row.cell(0).text()))))
            .toList();
    return new Grid(changed, notation, ruled);
  }

  /** Where three columns of these names begin, if the first two add up to the third; else -1. */
  public int sumOf(List<String> names) {
    int at =
        Collections.indexOfSubList(
            rows.get(0).cells().stream()
                .map(cell -> cell.words().toLowerCase(Locale.ROOT))
                .toList(),
            names);
    return at >= 0
            && rows.stream()
                .skip(1)
                .allMatch(
                    row ->
                        Math.abs(
                                (row.cell(at).value().number() + row.cell(at + 1).value().number())
                                        / row.cell(at + 2).value().number()
                                    - 1)
                            < SAME_SUM)
        ? at
        : -1;
  }

  public Grid asRuled() {
    return new Grid(rows, notation, true);
  }

  /**
   * What most of the cells show about the decimal sign. Failing that, 1,310 in one column with 90
   * has a thousands mark, for three decimals would be written throughout.
   */
  public static Notation notationOf(List<Row> rows) {
    Notation shown = Notation.of(rows.stream().flatMap(row -> row.cells().stream()).toList());
    Set<Integer> marked = new HashSet<>();
    for (Row row : rows) {
      IntStream.range(0, row.cells().size())
          .filter(i -> shown.isAmbiguous(row.cell(i)))
          .forEach(marked::add);
    }
    return marked.stream()
            .anyMatch(i -> rows.stream().anyMatch(row -> SHORT.matcher(row.cell(i)).matches()))
        ? Notation.POINT
        : shown;
  }
}
