package dev.servelens.internal.render.xlsx;

import dev.servelens.internal.doc.Column;
import dev.servelens.internal.doc.Rows;
import dev.servelens.internal.record.Origin;
import dev.servelens.internal.record.Percentiles;
import dev.servelens.internal.vocabulary.Setting;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Finds the cells of the runs sheet that a figure was made from. */
final class RunCells {
  static final String TABLE = "runs";

  /** Excel's limit is 255 arguments, and 8,192 characters for a formula with several of these. */
  private static final int MOST_RANGES = 40;

  private static final List<String> POINT =
      List.of("config", "status", Setting.CONCURRENCY, Setting.REQUEST_RATE);

  private final TableSheet sheet;
  private final Rows runs;
  private final Map<Object, Integer> rowOfRun = new HashMap<>();
  private final Map<String, Integer> columns = new HashMap<>();

  /** For each column that was searched, its rows by where they were read. */
  private final Map<Integer, Map<List<Origin>, List<Integer>>> byOrigin = new HashMap<>();

  RunCells(TableSheet sheet) {
    this.sheet = sheet;
    runs = sheet.rows();
    int id = runs.indexOf("run");
    for (int row = 0; row < runs.size() && id >= 0; row++) {
      rowOfRun.put(String.valueOf(runs.value(row, id)), row);
    }
    for (int column = 0; column < runs.columns().size(); column++) {
      if (runs.columns().get(column).type() == Column.Type.NUMBER) {
        columns.put(runs.columns().get(column).name(), column);
      }
    }
  }

  boolean has(String metric) {
    return columns.containsKey(metric);
  }

  /**
   * The median of exactly those cells that were read at the figure's origins, so that a repeat
   * which was set aside stays out.
   *
   * @param ids the runs to look among; null for all
   */
  Optional<Calc> median(String metric, @Nullable List<?> ids, List<Origin> origins) {
    Integer column = columns.get(metric);
    if (column == null) {
      return Optional.empty();
    }
    Set<Origin> wanted = new HashSet<>(origins);
    Set<Origin> found = new HashSet<>();
    List<Integer> counted = new ArrayList<>();
    for (int row : ids == null ? rowsAt(column, wanted) : rowsOf(ids)) {
      List<Origin> own = runs.origins(row, column);
      if (!own.isEmpty() && wanted.containsAll(own)) {
        found.addAll(own);
        counted.add(row);
      }
    }
    // Runs that stand on one line of a file have one origin, which then cannot tell them apart.
    boolean certain = found.equals(wanted) && (found.size() == counted.size() || isOne(counted));
    return certain ? over("MEDIAN", column, counted, Percentiles::median) : Optional.empty();
  }

  /** The worst of these runs' figures. */
  Optional<Calc> worst(PassLine bound, List<?> ids) {
    Integer column = columns.get(bound.name());
    if (column == null || !rowOfRun.keySet().containsAll(ids)) {
      return Optional.empty();
    }
    return bound.isUpper()
        ? over("MAX", column, rowsOf(ids), all -> Arrays.stream(all).max().orElseThrow())
        : over("MIN", column, rowsOf(ids), all -> Arrays.stream(all).min().orElseThrow());
  }

  private List<Integer> rowsOf(List<?> ids) {
    return ids.stream().map(rowOfRun::get).filter(Objects::nonNull).sorted().toList();
  }

  private List<Integer> rowsAt(int column, Set<Origin> origins) {
    Map<List<Origin>, List<Integer>> index =
        byOrigin.computeIfAbsent(
            column,
            key ->
                IntStream.range(0, runs.size())
                    .boxed()
                    .collect(Collectors.groupingBy(row -> runs.origins(row, column))));
    return origins.stream()
        .flatMap(origin -> index.getOrDefault(List.of(origin), List.of()).stream())
        .sorted()
        .toList();
  }

  private boolean isOne(List<Integer> rows) {
    return POINT.stream()
        .allMatch(name -> rows.stream().map(row -> runs.value(row, name)).distinct().count() == 1);
  }

  private Optional<Calc> over(
      String function, int column, List<Integer> rows, ToDoubleFunction<double[]> result) {
    double[] values = new double[rows.size()];
    List<String> ranges = new ArrayList<>();
    int first = 0;
    for (int i = 0; i < values.length; i++) {
      int row = rows.get(i);
      values[i] = Formulas.number(runs.value(row, column));
      if (row >= sheet.size() || !Double.isFinite(values[i])) {
        return Optional.empty();
      }
      if (i + 1 == values.length || rows.get(i + 1) != row + 1) {
        ranges.add(sheet.range(rows.get(first), row, column));
        first = i + 1;
      }
    }
    return ranges.isEmpty() || ranges.size() > MOST_RANGES
        ? Optional.empty()
        : Optional.of(
            new Calc(
                function + "(" + String.join(",", ranges) + ")", result.applyAsDouble(values)));
  }
}
