package dev.servelens.internal.sketch;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.function.ToDoubleFunction;

/** The Pareto front: the items that no other equals in both of two merits and beats in one. */
public final class Front {
  private Front() {}

  /** Higher is better in both. The items come from the lowest first merit to the highest. */
  public static <T> List<T> of(
      List<T> items, ToDoubleFunction<T> first, ToDoubleFunction<T> second) {
    Comparator<T> order = Comparator.comparingDouble(first).thenComparingDouble(second);
    List<T> front = new ArrayList<>();
    for (T item : items.stream().sorted(order.reversed()).toList()) {
      T last = front.isEmpty() ? null : front.get(front.size() - 1);
      if (last == null
          || second.applyAsDouble(item) > second.applyAsDouble(last)
          || order.compare(item, last) == 0) {
        front.add(item);
      }
    }
    Collections.reverse(front);
    return front;
  }
}
