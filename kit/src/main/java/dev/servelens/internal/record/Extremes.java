package dev.servelens.internal.record;

import java.util.OptionalInt;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;

/** Finds the highest and lowest rows of a long series, without an object for each row. */
public final class Extremes {
  private Extremes() {}

  /** The first row with the highest value; empty when every value is NaN. */
  public static OptionalInt highest(int from, int to, IntToDoubleFunction value) {
    int top = -1;
    double highest = Double.NEGATIVE_INFINITY;
    for (int row = from; row < to; row++) {
      double here = value.applyAsDouble(row);
      if (here > highest) {
        highest = here;
        top = row;
      }
    }
    return top < 0 ? OptionalInt.empty() : OptionalInt.of(top);
  }

  /**
   * The lowest and the highest row of each of so many stretches, in order, so that no peak is lost.
   */
  public static IntStream of(int from, int to, int stretches, IntToDoubleFunction value) {
    int width = (to - from) / stretches + 1;
    return IntStream.iterate(from, at -> at < to, at -> at + width)
        .flatMap(
            at -> {
              int end = Math.min(to, at + width);
              return IntStream.concat(
                      highest(at, end, value).stream(),
                      highest(at, end, row -> -value.applyAsDouble(row)).stream())
                  .distinct()
                  .sorted();
            });
  }
}
