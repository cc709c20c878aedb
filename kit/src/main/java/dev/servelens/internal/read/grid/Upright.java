package dev.servelens.internal.read.grid;

import dev.servelens.internal.vocabulary.Meaning;
import dev.servelens.internal.vocabulary.Setting;
import dev.servelens.internal.vocabulary.Stat;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Brings a table into the one form that is read: a row for each run, a column for each name. */
final class Upright {
  private static final int MOST_ROWS_TURNED = 500;
  private static final Pattern DITTO = Pattern.compile("[\"〃^↑]|同上|");

  private static final Pattern PHASE =
      Pattern.compile("(?i)prefill|decode|prompt|generation|input|output|total");

  private final Headings headings;

  Upright(Headings headings) {
    this.headings = headings;
  }

  /** Turned tables that go on with other figures of the same runs are one, whatever parts them. */
  List<GridTable> all(List<GridTable> written) {
    List<GridTable> tables = new ArrayList<>();
    for (GridTable each : written) {
      GridTable table = of(each);
      int end = tables.size() - 1;
      if (end >= 0 && continues(tables.get(end), table)) {
        GridTable last = tables.get(end);
        List<GridRow> rows =
            IntStream.range(0, last.rows().size())
                .mapToObj(
                    at ->
                        new GridRow(
                            last.rows().get(at).line(),
                            concat(last.rows().get(at).cells(), table.rows().get(at).cells())))
                .toList();
        tables.set(
            end,
            new GridTable(
                last.title(),
                table.title().isEmpty() ? last.name() : "",
                concat(last.heads(), table.heads()),
                rows,
                true));
      } else {
        tables.add(table);
      }
    }
    return tables;
  }

  private static boolean continues(GridTable last, GridTable next) {
    return last.turned()
        && next.turned()
        && !last.rows().isEmpty()
        && (places(last).equals(places(next))
            || (last.rows().size() == 1 && next.rows().size() == 1 && next.title().isEmpty()))
        && next.names().stream().skip(1).noneMatch(last.names()::contains);
  }

  private static List<Integer> places(GridTable table) {
    return table.rows().stream().map(GridRow::line).toList();
  }

  private GridTable of(GridTable found) {
    GridTable written = UnitHeads.named(LongForm.widened(found, headings), headings);
    written = withAxis(written);
    int names = namesDownTheSide(written);
    return filledDown(withStatistics(withUnits(names == 0 ? written : turned(written, names))));
  }

  /**
   * In "request rate | 8 | 16" above rows of names, the corner names the heads and not the rows.
   */
  private GridTable withAxis(GridTable table) {
    List<List<GridCell>> heads = new ArrayList<>(table.heads());
    if (heads.size() < 3 || heads.stream().anyMatch(head -> head.size() != 1)) {
      return table;
    }
    GridCell corner = heads.get(0).get(0);
    if (corner.text().contains("\\")
        || !heads.stream()
            .skip(1)
            .allMatch(head -> head.get(0).isAmount() || head.get(0).words().equals("inf"))
        || !headings.isQuantity(corner)
        || headings.isMetric(corner)
        || table.column(0).stream().anyMatch(cell -> cell.isAmount() || headings.isName(cell))) {
      return table;
    }
    heads.replaceAll(
        head -> List.of(head.get(0).holding(corner.words() + "=" + head.get(0).words())));
    heads.set(0, List.of());
    return table.with(heads, table.rows());
  }

  /** How many columns at the left hold the names of metrics and settings; 0 if the header does. */
  private int namesDownTheSide(GridTable table) {
    if (table.rows().size() > MOST_ROWS_TURNED) {
      return 0;
    }
    for (int side = 1; side <= 2 && side < table.heads().size(); side++) {
      // Beside a column of nothing but metrics, "FP8 + MTP" is a variant and no setting.
      boolean metrics = table.column(side - 1).stream().allMatch(headings::isMetric);
      // Nor is "Tuned (quant 4)" a size of weights.
      Predicate<GridCell> rival =
          metrics
              ? head ->
                  headings.isMetric(head)
                      && (headings.meaningOf(head.words()).isMeasured()
                          || headings.said(head).isFirm())
              : headings::isQuantity;
      if (table.heads().stream().skip(side).flatMap(List::stream).anyMatch(rival)) {
        continue;
      }
      // Under "Scenario", a "long decode" is a case and no metric.
      boolean cases =
          table.heads().get(side - 1).stream()
              .anyMatch(head -> headings.meaningOf(head.words()).sets(Setting.WORKLOAD));
      long down =
          table.column(side - 1).stream()
              .filter(cell -> !cell.isAmount() && headings.isName(cell))
              .filter(
                  cell -> !cases || headings.meaningOf(cell.words()).kind() != Meaning.Kind.UNKNOWN)
              .count();
      // Names in the second column have groups to their left, and nothing but figures to their
      // right.
      boolean figures =
          side == 1
              || IntStream.range(side, table.heads().size())
                  .allMatch(
                      i ->
                          table.column(i).stream().anyMatch(GridCell::isAmount)
                              || table.heads().get(i).stream().anyMatch(headings::headsUnits));
      if (figures && down > 0 && down * 4 >= table.rows().size()) {
        return side;
      }
    }
    return 0;
  }

  private GridTable turned(GridTable table, int side) {
    int height = table.heads().stream().mapToInt(List::size).max().orElse(1);
    List<GridCell> corner = table.heads().get(side - 1);
    // Under "Throughput", the rows "Prefill" and "Decode" say which.
    boolean ofPhases =
        corner.size() == 1
            && headings.isMetric(corner.get(0))
            && table.column(side - 1).stream()
                .allMatch(cell -> PHASE.matcher(cell.words()).matches());
    List<List<GridCell>> heads = new ArrayList<>();
    for (int level = 0; level < height; level++) {
      int from = level - (height - corner.size());
      heads.add(from < 0 || ofPhases ? List.of() : List.of(corner.get(from)));
    }
    String group = GridTable.joined(table.heads().get(0));
    GridCell above = GridCell.EMPTY;
    for (GridRow row : table.rows()) {
      above =
          side == 1 || row.cell(0).isEmpty()
              ? above
              : row.cell(0).isAmount()
                  ? row.cell(0).holding(group + " " + row.cell(0).words())
                  : row.cell(0);
      GridCell name = row.cell(side - 1);
      name =
          ofPhases
              ? name.holding(
                  name.words().replaceFirst("(?i)decode", "output") + " " + corner.get(0).words())
              : name;
      heads.add(Stream.of(above, name).filter(cell -> !cell.isEmpty()).toList());
    }
    // Numbers that head the columns, unless they count them, are values of something and no
    // repeats.
    boolean values =
        corner.stream().noneMatch(headings::isName)
            && IntStream.range(side, table.heads().size())
                .anyMatch(
                    i ->
                        table.heads().get(i).stream()
                            .anyMatch(
                                cell ->
                                    cell.value().isNumber()
                                        && cell.value().number() != i - side + 1));
    List<GridRow> rows = new ArrayList<>();
    int width = Math.max(table.heads().size(), table.rows().get(0).cells().size());
    for (int i = side; i < width; i++) {
      if (isIdle(table.column(i))) {
        continue;
      }
      List<GridCell> cells =
          new ArrayList<>(i < table.heads().size() ? table.heads().get(i) : List.of());
      cells.replaceAll(
          cell ->
              values && cell.value().isNumber() ? cell.holding("[" + cell.words() + "]") : cell);
      cells.addAll(Collections.nCopies(height - cells.size(), GridCell.EMPTY));
      cells.addAll(table.column(i));
      cells.stream()
          .filter(cell -> !cell.isEmpty())
          .findFirst()
          .ifPresent(first -> rows.add(new GridRow(first.line(), cells)));
    }
    return new GridTable(table.title(), table.name(), heads, rows, true);
  }

  /**
   * A row of units, or of a turned table's statistics, belongs to the header wherever it stands.
   */
  private GridTable withUnits(GridTable table) {
    GridTable headed = table;
    for (GridRow row : table.rows()) {
      if (row.isWords()
          && (headings.headsUnits(row.cell(0))
              || (table.turned()
                  && row.cells().stream().filter(Headings::isQualifier).count() * 2
                      > row.filled().size()))) {
        List<List<GridCell>> heads = headed.heads();
        headed =
            headed.with(
                IntStream.range(0, heads.size())
                    .mapToObj(
                        i ->
                            longer(
                                heads.get(i),
                                i > 0 && row.cell(i).value().isPresent()
                                    ? row.cell(i)
                                    : GridCell.EMPTY))
                    .toList(),
                headed.rows().stream().filter(other -> !other.equals(row)).toList());
      }
    }
    return headed;
  }

  /** Rows that are each a statistic make one run; a count or a remark among them is left out. */
  private GridTable withStatistics(GridTable table) {
    List<Boolean> settings =
        table.names().stream()
            .map(name -> headings.meaningOf(name).kind() == Meaning.Kind.SETTING)
            .toList();
    boolean swept =
        IntStream.range(0, settings.size())
            .anyMatch(
                i ->
                    settings.get(i)
                        && (i == 0
                            || table.column(i).stream()
                                    .map(GridCell::text)
                                    .filter(text -> !text.isEmpty())
                                    .distinct()
                                    .count()
                                > 1));
    List<GridCell> side = table.column(0);
    // Under a metric's name, 75% is a figure and no percentile.
    if (swept
        || side.stream().allMatch(cell -> cell.text().matches("[Pp]\\d"))
        || table.names().get(0).matches("(?i).*(?:id|prompt)")
        || table.heads().get(0).stream().anyMatch(headings::isMetric)
        || side.size() > MOST_ROWS_TURNED
        || side.stream().map(GridCell::text).distinct().count() < side.size()
        || side.stream().filter(cell -> Headings.statOf(cell).isPresent()).count() * 2
            <= side.size()) {
      return table;
    }
    List<List<GridCell>> heads = new ArrayList<>();
    List<GridCell> cells = new ArrayList<>();
    for (int i = 1; i < table.heads().size(); i++) {
      for (GridRow row : table.rows()) {
        Optional<Stat> stat = Headings.statOf(row.cell(0));
        if (stat.isPresent() && row.cell(i).value().isPresent()) {
          heads.add(
              longer(
                  table.heads().get(i),
                  settings.get(i) ? GridCell.EMPTY : row.cell(0).holding(stat.get().name())));
          cells.add(row.cell(i));
        }
      }
    }
    return cells.isEmpty()
        ? table
        : table.with(heads, List.of(new GridRow(table.rows().get(0).line(), cells)));
  }

  private GridTable filledDown(GridTable table) {
    int keys =
        IntStream.range(0, table.heads().size())
            .filter(i -> table.heads().get(i).stream().anyMatch(headings::isMetric))
            .findFirst()
            .orElseGet(() -> firstOfDecimals(table));
    List<GridRow> rows = new ArrayList<>(table.rows());
    for (int i = 0; i < keys; i++) {
      if (leavesRepeatsBlank(rows, i, keys)) {
        for (int at = 1; at < rows.size(); at++) {
          if (isDitto(rows.get(at).cell(i))) {
            rows.set(
                at,
                rows.get(at).with(i, rows.get(at - 1).cell(i).spanning(GridCell.Span.FROM_ABOVE)));
          }
        }
      }
    }
    return table.with(table.heads(), rows);
  }

  /** Where only a caption names the metric, the figures begin with the first column of decimals. */
  private static int firstOfDecimals(GridTable table) {
    return IntStream.range(0, table.heads().size())
        .filter(
            i ->
                table.rows().stream()
                    .allMatch(row -> row.cell(i).isAmount() && row.cell(i).text().contains(".")))
        .findFirst()
        .orElse(0);
  }

  /**
   * Whether a blank in a column before the figures means "as above", like a merged cell, and not
   * "not set". Then no value is written twice running, the columns to its left stay as they are,
   * and those to its right step through values that the first row of the block has too.
   */
  private static boolean leavesRepeatsBlank(List<GridRow> rows, int column, int keys) {
    boolean stepped = false;
    GridRow first = null;
    for (GridRow row : rows) {
      GridRow top = first;
      if (!isDitto(row.cell(column))) {
        if (top != null
            && IntStream.rangeClosed(0, column)
                .allMatch(i -> row.cell(i).text().equals(top.cell(i).text()))) {
          return false;
        }
        first = row;

      } else if (top == null
          || IntStream.range(0, keys)
              .anyMatch(
                  i ->
                      i < column
                          ? !row.cell(i).text().equals(top.cell(i).text())
                          : i > column && top.cell(i).isEmpty() && !row.cell(i).isEmpty())) {
        return false;
      }
      boolean steps =
          top == null
              || !isDitto(row.cell(column))
              || IntStream.range(column + 1, keys)
                  .anyMatch(
                      i ->
                          !row.cell(i).isEmpty() && !row.cell(i).text().equals(top.cell(i).text()));
      if (!steps && !stepped) {
        return false;
      }
      stepped = isDitto(row.cell(column));
    }
    return true;
  }

  /** One word down a whole column, such as "total" under "Stage", is no run. */
  private static boolean isIdle(List<GridCell> column) {
    GridCell top = column.get(0);
    return column.size() > 1
        && top.value().isPresent()
        && !top.isAmount()
        && !Headings.isQualifier(top)
        && !Outcomes.namesFailure(top.value())
        && column.stream().allMatch(cell -> cell.text().equals(top.text()));
  }

  private static boolean isDitto(GridCell cell) {
    return cell.text().length() <= 2 && DITTO.matcher(cell.text()).matches();
  }

  private static List<GridCell> longer(List<GridCell> head, GridCell more) {
    return more.isEmpty() ? head : concat(head, List.of(more));
  }

  private static <T> List<T> concat(List<T> first, List<T> second) {
    return Stream.concat(first.stream(), second.stream()).toList();
  }
}
