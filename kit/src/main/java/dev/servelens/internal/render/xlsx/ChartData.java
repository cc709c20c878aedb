package dev.servelens.internal.render.xlsx;

import dev.servelens.internal.doc.Column;
import dev.servelens.internal.doc.Rows;
import dev.servelens.internal.record.Moment;
import dev.servelens.internal.vocabulary.Message;
import dev.servelens.internal.vocabulary.Unit;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.ToDoubleFunction;
import org.apache.poi.ss.util.CellRangeAddress;
import org.apache.poi.xddf.usermodel.chart.XDDFDataSource;
import org.apache.poi.xddf.usermodel.chart.XDDFDataSourcesFactory;
import org.apache.poi.xddf.usermodel.chart.XDDFNumericalDataSource;

/** The table that native charts read: a row a point, with each series' rows together. */
final class ChartData {
  private static final int X = 2;
  private static final int Y = 3;
  private static final int BELOW = 4;
  private static final int ABOVE = 5;

  private final String sheetName;
  private final List<Point> points = new ArrayList<>();

  /**
   * One row; NaN leaves a cell empty.
   *
   * @param x a {@link Double}, a {@link Moment} or a bar's name
   */
  record Point(String chart, String series, Object x, double y, double below, double above) {}

  /** The cells of one series. */
  final class Range {
    private final int first;
    private final List<Point> own;

    private Range(int first, List<Point> own) {
      this.first = first;
      this.own = own;
    }

    XDDFDataSource<String> names() {
      return XDDFDataSourcesFactory.fromArray(
          own.stream().map(point -> point.x().toString()).toArray(String[]::new), reference(X));
    }

    XDDFNumericalDataSource<Double> x() {
      return numbers(
          X, point -> point.x() instanceof Moment moment ? Entry.days(moment) : (Double) point.x());
    }

    XDDFNumericalDataSource<Double> y() {
      return numbers(Y, Point::y);
    }

    XDDFNumericalDataSource<Double> below() {
      return numbers(BELOW, Point::below);
    }

    XDDFNumericalDataSource<Double> above() {
      return numbers(ABOVE, Point::above);
    }

    boolean hasIntervals() {
      return own.stream().anyMatch(point -> point.below() > 0 || point.above() > 0);
    }

    private XDDFNumericalDataSource<Double> numbers(int column, ToDoubleFunction<Point> number) {
      Double[] values = new Double[own.size()];
      for (int i = 0; i < values.length; i++) {
        double value = number.applyAsDouble(own.get(i));
        if (Double.isFinite(value)) {
          values[i] = value;
        }
      }
      return XDDFDataSourcesFactory.fromArray(values, reference(column));
    }

    /** The header takes the sheet's first row. */
    private String reference(int column) {
      return new CellRangeAddress(first + 1, first + own.size(), column, column)
          .formatAsString(sheetName, true);
    }
  }

  ChartData(String sheetName) {
    this.sheetName = sheetName;
  }

  /** Adds a series. One that is there already, as for a chart that is shown twice, is reused. */
  Range add(List<Point> series) {
    int first = Collections.indexOfSubList(points, series);
    if (first < 0) {
      first = points.size();
      points.addAll(series);
    }
    return new Range(first, series);
  }

  Rows rows() {
    return Rows.of("chart_data", Message.of("book.chart_data"), List.copyOf(points))
        .add(Column.text("chart", "book.chart"), Point::chart)
        .add(Column.text("series", "book.series"), Point::series)
        .add(Column.exact("x", "book.x"), Point::x)
        .add(Column.number("y", "book.y", Unit.NONE), Point::y)
        .add(Column.number("below", "book.below", Unit.NONE), Point::below)
        .add(Column.number("above", "book.above", Unit.NONE), Point::above)
        .build();
  }
}
