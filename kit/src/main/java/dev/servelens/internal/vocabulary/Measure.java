package dev.servelens.internal.vocabulary;

import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A metric and a stat as one column of a wide table, such as {@code ttft_ms_p90}. A mean and a
 * plain value share a column, so both are held as {@link Stat#VALUE}.
 */
public record Measure(Metric metric, Stat stat) implements Comparable<Measure> {
  public Measure {
    stat = stat.isPlain() ? Stat.VALUE : stat;
  }

  public static Measure of(Metric metric) {
    return new Measure(metric, Stat.VALUE);
  }

  /**
   * Reads a column name such as {@code output_tps}, {@code ttft_ms_mean} or {@code x.ttfr_ms_std}.
   */
  public static Optional<Measure> parse(String column) {
    int cut = column.lastIndexOf('_');
    if (cut > 0) {
      Optional<Stat> stat = Stat.parse(column.substring(cut + 1));
      Optional<Metric> metric = Metric.parse(column.substring(0, cut));
      if (stat.isPresent() && metric.isPresent()) {
        return Optional.of(new Measure(metric.get(), stat.get()));
      }
    }
    return Metric.parse(column).map(Measure::of);
  }

  public String column() {
    return stat.isPlain() ? metric.name() : metric.name() + "_" + stat.name();
  }

  /** The name for people, without the unit. */
  public Message label() {
    if (stat.isPlain()) {
      return metric.label();
    }
    Object name = stat.rank().isPresent() ? stat.name() : Message.of("vocab.stat." + stat.name());
    return Message.of("vocab.measure").with("metric", metric).with("stat", name);
  }

  @Override
  public int compareTo(Measure other) {
    int order = metric.compareTo(other.metric);
    return order != 0 ? order : stat.compareTo(other.stat);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Measure measure
        && metric.equals(measure.metric)
        && stat.equals(measure.stat);
  }

  @Override
  public int hashCode() {
    return 31 * metric.hashCode() + stat.hashCode();
  }

  @Override
  public String toString() {
    return column();
  }
}
