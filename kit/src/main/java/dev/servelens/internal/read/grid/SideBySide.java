package dev.servelens.internal.read.grid;

import dev.servelens.internal.read.worklog.grammar.CellHeading;
import dev.servelens.internal.record.Likeness;
import dev.servelens.internal.record.Settings;
import dev.servelens.internal.vocabulary.Meaning;
import dev.servelens.internal.vocabulary.Metric;
import dev.servelens.internal.vocabulary.Unit;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** Parts the variants that stand side by side in one table, each into a sheet of its own. */
final class SideBySide {
  /** What tells the columns of one variant from the others. */
  private record Variant(String name, Map<String, Object> settings) {}

  private final Headings headings;

  SideBySide(Headings headings) {
    this.headings = headings;
  }

  List<Sheet> sheets(GridTable table, List<GridColumn> all) {
    List<GridColumn> columns =
        all.stream()
            .map(
                column ->
                    restates(column, all)
                        ? column.measuring(CellHeading.NONE)
                        : besideTwins(column, all))
            .toList();
    CellHeading title = headings.said(table.title());
    String name =
        (title.isDefinite() || !title.stated().isEmpty()) && title.name().isEmpty()
            ? ""
            : table.name();
    List<GridColumn> measured = columns.stream().filter(SideBySide::isOfRun).toList();
    if (!clash(measured)) {
      return List.of(new Sheet(table, columns, name, stated(title, measured)));
    }
    Set<Variant> variants =
        measured.stream().map(this::variantOf).collect(Collectors.toCollection(LinkedHashSet::new));
    Set<String> groups =
        measured.stream()
            .map(GridColumn::variant)
            .filter(words -> !words.isEmpty())
            .collect(Collectors.toSet());
    // An acceptance beside a baseline and one other variant is that variant's, and no third run.
    Variant rest = new Variant("", Map.of());
    boolean idle =
        measured.stream()
            .filter(column -> variantOf(column).equals(rest))
            .allMatch(column -> column.meaning().name().startsWith("spec_accept"));
    List<Variant> tried =
        variants.stream()
            .filter(variant -> !variant.equals(rest) && !LooseNames.namesSide(variant.name))
            .toList();
    // A time that is no variant's is that of the whole comparison.
    if (measured.stream()
        .filter(column -> variantOf(column).equals(rest))
        .allMatch(column -> column.meaning().is(Metric.DURATION_S))) {
      variants.remove(rest);
    }
    Variant heir = idle && tried.size() == 1 && variants.remove(rest) ? tried.get(0) : rest;
    List<Sheet> sheets = new ArrayList<>();
    for (Variant variant : variants) {
      List<GridColumn> own =
          measured.stream().filter(column -> variantOf(column).equals(variant)).toList();
      Predicate<GridColumn> inherited =
          column -> variant.equals(heir) && variantOf(column).equals(rest);
      List<GridColumn> kept =
          columns.stream()
              .filter(
                  column ->
                      measured.contains(column)
                          ? own.contains(column) || inherited.test(column)
                          : column.variant().equals(own.get(0).variant())
                              || (!groups.contains(column.variant())
                                  && !isRestated(column, own.get(0).variant(), columns)))
              .map(column -> column.measuring(column.wording()))
              .toList();
      sheets.add(
          new Sheet(
              table,
              kept,
              name.isEmpty() || variant.name.isEmpty()
                  ? name + variant.name
                  : name + " / " + variant.name,
              stated(title, own)));
    }
    return sheets;
  }

  /** Of "v1 (tok/s)" and "v2 (tok/s)" the words that differ are names, whatever else they mean. */
  private GridColumn besideTwins(GridColumn column, List<GridColumn> columns) {
    if (!column.isWorded()) {
      return column;
    }
    List<String> own = new ArrayList<>(List.of(column.header().split(" ", -1)));
    boolean twinned = false;
    for (GridColumn other : columns) {
      if (other.isWorded()
          && !other.header().equals(column.header())
          && other.wording().measuresAs(column.wording())
          && variantOf(other).equals(variantOf(column))) {
        own.removeAll(List.of(other.header().split(" ", -1)));
        twinned = true;
      }
    }
    return twinned && own.size() == 1 && own.get(0).matches("\\p{L}[\\w.-]*+(?<=\\d)")
        ? column.measuring(column.wording().named(own.get(0)))
        : column;
  }

  /** Beside "TTFT", "TTFT (retried)" is something else of the same run, and is kept by its name. */
  private boolean restates(GridColumn column, List<GridColumn> columns) {
    return column.isWorded()
        && column.wording().stated().isEmpty()
        && columns.stream()
            .anyMatch(
                other ->
                    other.meaning().isMeasured()
                        && other.variant().equals(column.variant())
                        && headings.said(other.head()).measuresAs(column.wording()));
  }

  /** Whether a variant has its own value of what a column says of them all. */
  private static boolean isRestated(GridColumn column, String variant, List<GridColumn> columns) {
    return column.meaning().kind() == Meaning.Kind.OPEN
        && columns.stream()
            .anyMatch(
                other ->
                    other.variant().equals(variant) && isSame(other.meaning(), column.meaning()));
  }

  /** The size of a cache or a model holds for every variant, unless it stands under one. */
  private static boolean isOfRun(GridColumn column) {
    Meaning meaning = column.meaning();
    boolean shared =
        column.variant().isEmpty()
            && meaning.kind() == Meaning.Kind.FIGURE
            && (meaning.metric().unit() == Unit.GIB || meaning.metric().unit() == Unit.TOKENS);
    return column.isWorded() || (meaning.isMeasured() && !shared);
  }

  /**
   * Whether two columns cannot be of one run: they hold one measure, or state different settings.
   */
  private boolean clash(List<GridColumn> measured) {
    if (measured.stream().map(this::variantOf).distinct().count() < 2) {
      return false;
    }
    return measured.stream()
        .anyMatch(
            a ->
                measured.stream()
                    .anyMatch(
                        b ->
                            !variantOf(a).equals(variantOf(b))
                                && (Likeness.contradict(statedBy(a), statedBy(b))
                                    || (a.isWorded()
                                        ? a.wording().measuresAs(b.wording())
                                        : isSame(a.meaning(), b.meaning())))));
  }

  private Variant variantOf(GridColumn column) {
    CellHeading above = above(column);
    String words = !above.stated().isEmpty() && above.name().isEmpty() ? "" : column.variant();
    // A bare number would pass for the number of a repeat.
    return new Variant(
        (words.replaceFirst("^\\d++$", "[$0]") + " " + column.wording().name()).strip(),
        statedBy(column).values());
  }

  private CellHeading above(GridColumn column) {
    return headings.said(column.head().holding(column.variant()));
  }

  private Settings statedBy(GridColumn column) {
    return above(column).stated().with(column.wording().stated());
  }

  private Settings stated(CellHeading title, List<GridColumn> columns) {
    return columns.stream().map(this::statedBy).reduce(title.stated(), Settings::with);
  }

  private static boolean isSame(Meaning a, Meaning b) {
    return a.equals(b) || (a.stat().isPlain() && b.stat().isPlain() && a.is(b.kind(), b.name()));
  }
}
