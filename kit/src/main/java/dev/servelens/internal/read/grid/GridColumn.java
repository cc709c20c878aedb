package dev.servelens.internal.read.grid;

import dev.servelens.internal.read.Json;
import dev.servelens.internal.read.worklog.grammar.CellHeading;
import dev.servelens.internal.record.Role;
import dev.servelens.internal.vocabulary.Meaning;
import dev.servelens.internal.vocabulary.Metric;
import dev.servelens.internal.vocabulary.Secrets;
import dev.servelens.internal.vocabulary.Vocabulary;
import dev.servelens.internal.vocabulary.WrittenUnit;
import java.util.DoubleSummaryStatistics;
import java.util.HashSet;
import java.util.List;
import java.util.stream.DoubleStream;

/** One column of a home-made table, and what it is so far taken to mean. */
final class GridColumn {
  private static final double CLEARLY_SMALL = 15;

  private final GridCell head;
  private final String variant;
  private final List<GridCell> written;
  private final List<CellNumber> cells;
  private final boolean stated;
  private final Meaning named;
  private final CellHeading wording;
  private Meaning meaning;

  /**
   * A column under one name.
   *
   * @param variant what else its header says, such as "baseline" or "c=8"
   * @param stated whether the study file says what it means, so that nothing is guessed
   * @param wording what the grammar makes of a name that the vocabulary does not know
   */
  GridColumn(
      GridCell head,
      String variant,
      List<GridCell> written,
      Meaning meaning,
      boolean stated,
      CellHeading wording) {
    this.head = head;
    this.variant = variant;
    this.written = written;
    this.cells = written.stream().map(cell -> CellNumber.of(cell.value())).toList();
    this.stated = stated;
    this.named = meaning;
    this.meaning = meaning;
    this.wording = wording;
  }

  String header() {
    return head.words();
  }

  GridCell head() {
    return head;
  }

  String variant() {
    return variant;
  }

  /** What its name alone says, before its values are looked at. */
  Meaning named() {
    return named;
  }

  CellHeading wording() {
    return wording;
  }

  /** A column of the same cells that is not yet settled. */
  GridColumn measuring(CellHeading other) {
    return new GridColumn(head, variant, written, named, stated, other);
  }

  /** Whether it holds results that only the grammar can read. */
  boolean isWorded() {
    return wording.namesMetric()
        && wording.role() == Role.RESULT
        && wording.cells() != CellHeading.Cells.HEARSAY;
  }

  boolean holdsAmounts() {
    return written.stream().anyMatch(GridCell::isAmount);
  }

  /** A small number can only be seconds; failing that, a large one can only be milliseconds. */
  double telling() {
    DoubleSummaryStatistics all =
        written.stream()
            .mapToDouble(cell -> CellNumber.leading(cell.text()))
            .filter(number -> number > 0)
            .summaryStatistics();
    return all.getCount() == 0
        ? Double.NaN
        : all.getMin() < CLEARLY_SMALL ? all.getMin() : all.getMax();
  }

  int size() {
    return written.size();
  }

  GridCell written(int row) {
    return written.get(row);
  }

  Meaning meaning() {
    return meaning;
  }

  boolean isStated() {
    return stated;
  }

  void take(Meaning other) {
    meaning = other;
  }

  /** Keeps the values as a metric outside the vocabulary, under the column's own name. */
  void setAside() {
    meaning =
        Meaning.of(
            Meaning.Kind.FIGURE, Metric.other(Secrets.mask(Vocabulary.plain(header()))).name());
  }

  Json value(int row) {
    return written.get(row).value();
  }

  CellNumber cell(int row) {
    return cells.get(row);
  }

  /** The number as written, or NaN. */
  double raw(int row) {
    return cells.get(row).number().number();
  }

  /** The unit of a cell: its own, else the column's. */
  String unit(int row) {
    return cells.get(row).unit().isEmpty() ? meaning.unit() : cells.get(row).unit();
  }

  /** The number in its metric's unit; NaN if it has none, or its unit is not settled. */
  double number(int row) {
    return meaning.kind() == Meaning.Kind.FIGURE
        ? raw(row) * WrittenUnit.factor(meaning.metric(), unit(row))
        : raw(row);
  }

  DoubleStream numbers() {
    return cells.stream()
        .mapToDouble(cell -> cell.number().number())
        .filter(number -> !Double.isNaN(number));
  }

  /** The cells that are not empty, as written. */
  List<String> texts() {
    return written.stream()
        .map(cell -> cell.value().text())
        .filter(text -> !text.isEmpty())
        .toList();
  }

  /** Whether most cells that are not empty hold a bare number. */
  boolean isNumeric() {
    return written.stream().filter(cell -> cell.value().isNumber()).count() * 2 > texts().size();
  }

  /** Whether its numbers are changes, which people write with either sign. */
  boolean holdsDifferences() {
    return written.stream().anyMatch(cell -> cell.text().startsWith("+"));
  }

  boolean isWhole() {
    return numbers().allMatch(number -> number == Math.rint(number));
  }

  /** Whether a number in it has no unit, neither its own nor the column's. */
  boolean lacksUnit() {
    return meaning.unit().isEmpty()
        && cells.stream().anyMatch(cell -> cell.number().number() > 0 && cell.unit().isEmpty());
  }

  /** How many different texts it holds. */
  int levels() {
    return new HashSet<>(texts()).size();
  }
}
