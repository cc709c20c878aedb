package dev.servelens.internal.sketch;

import dev.servelens.internal.doc.Chart;
import dev.servelens.internal.record.Extremes;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;

/** Thins a long series of samples, and breaks it where the record pauses. */
final class Pauses {
  private static final int STRETCHES = 1000;

  /** A pause this many times the usual step is a gap, which no line may cross. */
  private static final int GAP_IN_STEPS = 8;

  private Pauses() {}

  /** The samples come in the order of x; one whose value is NaN is passed over. */
  static List<Chart.Dot> thinned(
      int from, int to, IntToDoubleFunction x, IntToDoubleFunction y, boolean timed) {
    int[] rows =
        IntStream.range(from, to).filter(row -> !Double.isNaN(y.applyAsDouble(row))).toArray();
    double[] at = Arrays.stream(rows).mapToDouble(x).toArray();
    double gap =
        timed && at.length > 1
            ? Math.max(GAP_IN_STEPS * usualStep(at), (at[at.length - 1] - at[0]) / STRETCHES)
            : Double.POSITIVE_INFINITY;
    List<Chart.Dot> dots = new ArrayList<>();
    int first = 0;
    for (int end = 1; end <= at.length; end++) {
      if (end == at.length || at[end] - at[end - 1] > gap) {
        int stretches = (int) Math.ceil((double) STRETCHES * (end - first) / at.length);
        Extremes.of(first, end, stretches, i -> y.applyAsDouble(rows[i]))
            .forEach(i -> dots.add(Chart.Dot.at(at[i], y.applyAsDouble(rows[i]))));
        if (end < at.length) {
          dots.add(Chart.Dot.at(at[end], Double.NaN));
        }
        first = end;
      }
    }
    return dots;
  }

  /** Bursts of lines make many steps short, so it is the upper quartile of those above zero. */
  private static double usualStep(double[] at) {
    double[] steps =
        IntStream.range(1, at.length)
            .mapToDouble(i -> at[i] - at[i - 1])
            .filter(step -> step > 0)
            .sorted()
            .toArray();
    return steps.length == 0 ? 0 : steps[(steps.length - 1) * 3 / 4];
  }
}
