package dev.servelens.internal.render.chart;

import dev.servelens.internal.doc.Chart;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.ToDoubleFunction;

/** Drops the points that a picture could not show anyway. No peak and no trough is lost. */
public final class Thinning {
  private Thinning() {}

  /**
   * A series' points, ready to be drawn {@code columns} wide. A line keeps the lowest and highest
   * point of each column, and each point whose y is NaN, where it breaks.
   */
  public static List<Chart.Dot> of(Chart.Series series, Chart.Scale scale, int columns) {
    List<Chart.Dot> dots = series.dots().stream().filter(dot -> !Double.isNaN(dot.x())).toList();
    if (series.style() == Chart.Style.POINTS || series.style() == Chart.Style.FAILED) {
      return scatter(dots, scale, columns);
    }
    if (dots.size() <= 2 * columns) {
      return dots;
    }
    List<Chart.Dot> ordered = new ArrayList<>(dots);
    ordered.sort(Comparator.comparingDouble(Chart.Dot::x));
    double first = place(ordered.get(0).x(), scale);
    double width = (place(ordered.get(ordered.size() - 1).x(), scale) - first) / columns;
    List<Chart.Dot> kept = new ArrayList<>();
    int from = 0;
    for (int to = 1; to <= ordered.size(); to++) {
      if (to == ordered.size()
          || Double.isNaN(ordered.get(to).y())
          || Double.isNaN(ordered.get(from).y())
          || column(ordered.get(to), scale, first, width)
              != column(ordered.get(from), scale, first, width)) {
        kept.addAll(extremes(ordered.subList(from, to)));
        from = to;
      }
    }
    return kept;
  }

  private static long column(Chart.Dot dot, Chart.Scale scale, double first, double width) {
    return (long) ((place(dot.x(), scale) - first) / width);
  }

  private static double place(double x, Chart.Scale scale) {
    return scale == Chart.Scale.LOG2 || scale == Chart.Scale.LOG10 ? Math.log1p(Math.max(0, x)) : x;
  }

  private static List<Chart.Dot> extremes(List<Chart.Dot> column) {
    int lowest = 0;
    int highest = 0;
    for (int i = 1; i < column.size(); i++) {
      double y = column.get(i).y();
      lowest = y < column.get(lowest).y() || Double.isNaN(column.get(lowest).y()) ? i : lowest;
      highest = y > column.get(highest).y() || Double.isNaN(column.get(highest).y()) ? i : highest;
    }
    return lowest == highest
        ? List.of(column.get(lowest))
        : List.of(column.get(Math.min(lowest, highest)), column.get(Math.max(lowest, highest)));
  }

  /**
   * Of many points, one for each cell of a grid about as fine as their markers, and the extremes.
   */
  private static List<Chart.Dot> scatter(List<Chart.Dot> dots, Chart.Scale scale, int columns) {
    if (dots.size() <= 2 * columns) {
      return dots;
    }
    ToDoubleFunction<Chart.Dot> across = cell(dots, dot -> place(dot.x(), scale), columns / 6);
    ToDoubleFunction<Chart.Dot> up = cell(dots, Chart.Dot::y, columns / 12);
    Set<List<Double>> filled = new HashSet<>();
    Set<Chart.Dot> kept = new LinkedHashSet<>(extremes(dots));
    for (Chart.Dot dot : dots) {
      if (filled.add(List.of(across.applyAsDouble(dot), up.applyAsDouble(dot)))) {
        kept.add(dot);
      }
    }
    return List.copyOf(kept);
  }

  private static ToDoubleFunction<Chart.Dot> cell(
      List<Chart.Dot> dots, ToDoubleFunction<Chart.Dot> value, int cells) {
    var range = dots.stream().mapToDouble(value).filter(Double::isFinite).summaryStatistics();
    double size = (range.getMax() - range.getMin()) / cells;
    return dot -> Math.floor((value.applyAsDouble(dot) - range.getMin()) / size);
  }
}
