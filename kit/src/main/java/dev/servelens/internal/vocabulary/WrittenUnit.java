package dev.servelens.internal.vocabulary;

import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** A unit as written, with the factor that takes it to ms, GiB, a fraction and so on. */
public record WrittenUnit(Dimension dimension, double factor) {
  private static final Map<String, WrittenUnit> PARSED = new ConcurrentHashMap<>();

  /** The unit that a text such as {@code tok/s}, {@code MiB} or 毫秒 is. */
  public static Optional<WrittenUnit> of(String text) {
    return Optional.ofNullable(in(Spellings.in(Spellings.Place.CELL).of(text)));
  }

  /** The unit that a phrase with these senses is. */
  public static @Nullable WrittenUnit in(Map<Sense, String> senses) {
    String value = senses.get(Sense.UNIT);
    return value == null ? null : PARSED.computeIfAbsent(value, WrittenUnit::parse);
  }

  /**
   * The factor from a unit to the metric's own; NaN if the metric is not measured in it. Only a
   * time must name its unit.
   */
  public static double factor(Metric metric, String unit) {
    if (metric.unit() == Unit.NONE || unit.isBlank()) {
      return Dimension.TIME.suits(metric) ? Double.NaN : 1;
    }
    WrittenUnit known = of(unit).orElse(null);
    if (known != null && known.dimension.suits(metric)) {
      return known.factorFor(metric);
    }
    // A lone M is a million tokens, but after a time it may be a minute.
    WrittenAmount one = new WrittenAmount("1", unit);
    boolean counted = !Dimension.BYTES.suits(metric) && !Dimension.TIME.suits(metric);
    return counted && one.unit().isEmpty() ? one.scale() : Double.NaN;
  }

  /** As {@link #factor(Metric, String)}, for a tool whose units vary only for times. */
  public static double timeFactor(Metric metric, String unit) {
    return Dimension.TIME.suits(metric) ? factor(metric, unit) : 1;
  }

  public double factorFor(Metric metric) {
    return dimension == Dimension.TIME && metric.unit() == Unit.SECONDS ? factor / 1000 : factor;
  }

  /** Reads the table's {@code time 1000}. */
  private static WrittenUnit parse(String value) {
    String[] parts = value.split(" ", 2);
    return new WrittenUnit(
        Dimension.valueOf(parts[0].toUpperCase(Locale.ROOT)),
        parts.length > 1 ? Double.parseDouble(parts[1]) : 1);
  }
}
