package dev.servelens.internal.sketch;

import dev.servelens.internal.doc.Chart;
import dev.servelens.internal.record.Percentiles;
import dev.servelens.internal.vocabulary.Message;
import dev.servelens.internal.vocabulary.Tone;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import org.jspecify.annotations.Nullable;

/** Some values in ascending order, as a box or a histogram shows them. */
public final class Spread {
  private static final int FEWEST_BINS = 5;
  private static final int MOST_BINS = 60;

  /** Tukey's whiskers reach the farthest values within this many box lengths of the box. */
  private static final double WHISKER = 1.5;

  private final double[] sorted;

  /** There must be at least one value. */
  public Spread(DoubleStream values) {
    sorted = values.sorted().toArray();
  }

  public double[] values() {
    return sorted.clone();
  }

  public int size() {
    return sorted.length;
  }

  public double percentile(double rank) {
    return Percentiles.ofSorted(sorted, rank);
  }

  public Chart.Bar box(Message label, @Nullable Message series) {
    double reach = WHISKER * (percentile(75) - percentile(25));
    Map<Boolean, List<Double>> within =
        Arrays.stream(sorted)
            .boxed()
            .collect(
                Collectors.partitioningBy(
                    value -> value >= percentile(25) - reach && value <= percentile(75) + reach));
    List<Double> inside = Objects.requireNonNull(within.get(true));
    Chart.Box box =
        new Chart.Box(percentile(25), percentile(75), Objects.requireNonNull(within.get(false)));
    return new Chart.Bar(
        label,
        percentile(50),
        inside.get(0),
        inside.get(inside.size() - 1),
        Tone.NEUTRAL,
        List.of(),
        series,
        box);
  }

  /**
   * The edges of bins that hold every value, of equal width or equal ratio.
   *
   * @param wanted how many; 0 for Rice's rule
   */
  public double[] edges(int wanted, boolean logarithmic) {
    int bins =
        wanted > 0
            ? wanted
            : Math.max(
                FEWEST_BINS, Math.min(MOST_BINS, (int) Math.ceil(2 * Math.cbrt(sorted.length))));
    double room =
        percentile(0) < percentile(100)
            ? 0
            : percentile(0) == 0 ? 0.5 : Math.abs(percentile(0)) / 20;
    double low = percentile(0) - room;
    double high = percentile(100) + room;
    double[] edges = new double[bins + 1];
    Arrays.setAll(
        edges,
        i ->
            i == bins
                ? high
                : logarithmic
                    ? low * Math.pow(high / low, (double) i / bins)
                    : low + (high - low) * i / bins);
    return edges;
  }

  /** A bin holds its lower edge, and the last its upper one too. */
  public int[] counts(double[] edges) {
    int[] counts = new int[edges.length - 1];
    int bin = 0;
    for (double value : sorted) {
      while (bin < counts.length - 1 && value >= edges[bin + 1]) {
        bin++;
      }
      counts[bin]++;
    }
    return counts;
  }
}
