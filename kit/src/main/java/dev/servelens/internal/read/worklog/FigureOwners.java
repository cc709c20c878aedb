package dev.servelens.internal.read.worklog;

import dev.servelens.internal.read.worklog.grammar.Claim;
import dev.servelens.internal.record.Figure;
import dev.servelens.internal.vocabulary.Metric;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;

/** Finds the owners of the figures that agree with a given one, without looking at them all. */
public final class FigureOwners<T> {
  /** No more owners are returned, which keeps a file of ten thousand equal rows linear. */
  private static final int MOST = 64;

  /** No printed figure is rounded by more than this share of itself, as far as matching goes. */
  private static final double COARSEST = 0.05;

  private record Entry<T>(Figure figure, T owner) {}

  private final Map<Metric, NavigableMap<Double, List<Entry<T>>>> byMetric = new HashMap<>();

  private final Map<Metric, Double> widestRounding = new HashMap<>();

  public void add(Figure figure, T owner) {
    widestRounding.merge(Claim.family(figure.metric()), figure.rounding(), Math::max);
    byMetric
        .computeIfAbsent(Claim.family(figure.metric()), metric -> new TreeMap<>())
        .computeIfAbsent(figure.value(), value -> new ArrayList<>())
        .add(new Entry<>(figure, owner));
  }

  /** The owners of the figures that this one may restate, looking outwards from its value. */
  public List<T> restatedBy(Figure figure) {
    NavigableMap<Double, List<Entry<T>>> values = byMetric.get(Claim.family(figure.metric()));
    List<T> owners = new ArrayList<>();
    if (values != null) {
      double value = figure.value();
      double theirs = widestRounding.getOrDefault(Claim.family(figure.metric()), 0.0);
      double slack =
          figure.rounding()
              + Math.min(2 * theirs + 1e-6 * Math.abs(value), COARSEST * Math.abs(value));
      collect(values.subMap(value, true, value + slack, true), figure, owners);
      collect(values.subMap(value - slack, true, value, false).descendingMap(), figure, owners);
    }
    return owners;
  }

  private void collect(Map<Double, List<Entry<T>>> values, Figure figure, List<T> owners) {
    int seen = 0;
    for (List<Entry<T>> entries : values.values()) {
      for (Entry<T> entry : entries) {
        if (++seen > MOST) {
          return;
        }
        if (SameAccount.restates(figure, entry.figure())) {
          owners.add(entry.owner());
        }
      }
    }
  }
}
