package dev.servelens.internal.study;

import dev.servelens.internal.record.Figure;
import dev.servelens.internal.record.Run;
import dev.servelens.internal.vocabulary.Measure;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.stream.Stream;

/** Finds the runs that may hold a figure, without comparing every run with every other. */
final class FigureIndex {
  /** Bounds the work when very many runs print one value. */
  private static final int MOST_CANDIDATES = 200;

  private static final int PROBES_OF_A_RESULT = 3;

  private record Entry(double value, int position) {}

  private record Sorted(List<Entry> entries, double widestRounding) {}

  private final List<Run> runs;
  private final Map<Measure, Sorted> columns = new HashMap<>();

  FigureIndex(List<Run> runs) {
    this.runs = runs;
  }

  /** The positions, ascending, of the runs that agree with one of this run's figures. */
  SortedSet<Integer> near(Run run) {
    Stream<Figure> telling = run.figures().stream().filter(Likeness::isTelling);
    SortedSet<Integer> found = new TreeSet<>();
    (run.kind() == Run.Kind.RESULT
            ? telling.sorted(Comparator.comparing(Figure::measure)).limit(PROBES_OF_A_RESULT)
            : telling)
        .forEach(figure -> collect(figure, found));
    return found;
  }

  private void collect(Figure figure, Set<Integer> into) {
    Sorted column = columns.computeIfAbsent(figure.measure(), this::sorted);
    double slack = figure.rounding() + column.widestRounding() + 1e-9 * Math.abs(figure.value());
    List<Entry> entries = column.entries();
    int middle =
        -1
            - Collections.binarySearch(
                entries,
                new Entry(figure.value(), -1),
                Comparator.comparingDouble(Entry::value).thenComparingInt(Entry::position));
    for (int step : new int[] {1, -1}) {
      int at = step > 0 ? middle : middle - 1;
      while (at >= 0
          && at < entries.size()
          && Math.abs(at - middle) < MOST_CANDIDATES
          && Math.abs(entries.get(at).value() - figure.value()) <= slack) {
        into.add(entries.get(at).position());
        at += step;
      }
    }
  }

  private Sorted sorted(Measure measure) {
    List<Entry> entries = new ArrayList<>();
    double widest = 0;
    for (int i = 0; i < runs.size(); i++) {
      Figure figure = runs.get(i).figure(measure).orElse(null);
      if (figure != null) {
        entries.add(new Entry(figure.value(), i));
        widest = Math.max(widest, figure.rounding());
      }
    }
    entries.sort(Comparator.comparingDouble(Entry::value));
    return new Sorted(entries, widest);
  }
}
