package dev.servelens.internal.read.grid;

import dev.servelens.internal.read.Json;
import dev.servelens.internal.vocabulary.Meaning;
import dev.servelens.internal.vocabulary.Metric;
import dev.servelens.internal.vocabulary.Secrets;
import dev.servelens.internal.vocabulary.Vocabulary;
import dev.servelens.internal.vocabulary.WrittenUnit;
import java.util.List;
import java.util.stream.DoubleStream;

/** One column of a home-made table, and what it is so far taken to mean. */
final class GridColumn {
  private final String header;
  private final List<Json> values;
  private final List<GridCell> cells;
  private final boolean stated;
  private Meaning meaning;

  /** With {@code stated}, the study file says what it means, and nothing is guessed. */
  GridColumn(String header, List<Json> values, Meaning meaning, boolean stated) {
    this.header = header;
    this.values = values;
    this.cells = values.stream().map(GridCell::of).toList();
    this.stated = stated;
    this.meaning = meaning;
  }

  String header() {
    return header;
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
            Meaning.Kind.FIGURE, Metric.other(Secrets.mask(Vocabulary.plain(header))).name());
  }

  Json value(int row) {
    return values.get(row);
  }

  GridCell cell(int row) {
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
    return values.stream().map(Json::text).filter(text -> !text.isEmpty()).toList();
  }

  /** Whether most cells that are not empty hold a bare number. */
  boolean isNumeric() {
    return values.stream().filter(Json::isNumber).count() * 2 > texts().size();
  }

  boolean isWhole() {
    return numbers().allMatch(number -> number == Math.rint(number));
  }

  /** Whether a number in it has no unit, neither its own nor the column's. */
  boolean lacksUnit() {
    return meaning.unit().isEmpty()
        && cells.stream().anyMatch(cell -> cell.number().number() > 0 && cell.unit().isEmpty());
  }
}
