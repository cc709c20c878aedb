package dev.servelens.internal.fit;

import dev.servelens.internal.record.Percentiles;
import dev.servelens.internal.record.Quantity;
import dev.servelens.internal.record.Run;
import java.util.List;

/**
 * The repeats of one distinct setting. Models see their median, and are tested with all of them
 * held out.
 *
 * @param config the name of the server configuration
 * @param figures the repeats' trustworthy figures; at least one, all above zero
 * @param value the figures' median
 */
public record Observation(
    Inputs inputs, String config, List<Run> runs, List<Quantity> figures, double value) {
  public static Observation of(
      Inputs inputs, String config, List<Run> runs, List<Quantity> figures) {
    double[] values = new double[figures.size()];
    for (int i = 0; i < values.length; i++) {
      values[i] = figures.get(i).value();
    }
    return new Observation(
        inputs, config, List.copyOf(runs), List.copyOf(figures), Percentiles.median(values));
  }

  public double log() {
    return Math.log(value);
  }

  public int repeats() {
    return figures.size();
  }

  /** The median, with the places it was read. */
  public Quantity quantity() {
    return new Quantity(
        value,
        figures.get(0).unit(),
        figures.stream().flatMap(each -> each.origins().stream()).toList());
  }

  /** The sum of squared deviations of the repeats' logarithms from their mean. */
  public double scatter() {
    double mean = 0;
    for (Quantity figure : figures) {
      mean += Math.log(figure.value()) / figures.size();
    }
    double sum = 0;
    for (Quantity figure : figures) {
      double deviation = Math.log(figure.value()) - mean;
      sum += deviation * deviation;
    }
    return sum;
  }

  /** The variance of the median of these repeats as a share of one run's, under normal noise. */
  public double medianVarianceShare() {
    int n = repeats();
    return n <= 2 ? 1.0 / n : Math.PI / (2 * n + 1);
  }

  /** Whether a server log stands behind it, so that a flag it lacks was really not given. */
  public boolean isLogged() {
    return runs.stream().anyMatch(run -> run.link() != null);
  }
}
