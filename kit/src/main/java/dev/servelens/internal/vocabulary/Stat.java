package dev.servelens.internal.vocabulary;

import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Which summary of a metric a figure is. A median is {@code p50}. */
public record Stat(String name) implements Comparable<Stat> {
  /** One figure for the whole run. */
  public static final Stat VALUE = new Stat("value");

  /** An average over requests or repetitions. */
  public static final Stat MEAN = new Stat("mean");

  public static final Stat STD = new Stat("std");
  public static final Stat MIN = new Stat("min");
  public static final Stat MAX = new Stat("max");
  public static final Stat P50 = new Stat("p50");
  public static final Stat P90 = new Stat("p90");
  public static final Stat P95 = new Stat("p95");
  public static final Stat P99 = new Stat("p99");

  private static final List<String> NAMED = List.of("value", "mean", "std", "min", "max");
  // TP4 is a server's layout and Q8 a quantization, so those letters take only the usual ranks.
  private static final Pattern SPELT_PERCENTILE =
      Pattern.compile(
          "(?:p|pct|(?:tp|q)(?=25|50|75|9\\d))(?<rank>\\d{1,4}(?:[._]\\d{1,3})?)|(?<share>\\d{1,2}(?:\\.\\d{1,3})?)(?:%|th)");
  private static final Pattern PERCENTILE = Pattern.compile("p(100|\\d{1,2}(\\.\\d{1,6})?)");

  /** The percentile with this rank in 0..100, as in {@code p99.9}. */
  public static Stat percentile(double rank) {
    return new Stat("p" + Values.text(rank));
  }

  /** Reads a canonical name, or {@code median}. */
  public static Optional<Stat> parse(String name) {
    if (NAMED.contains(name)) {
      return Optional.of(new Stat(name));
    }
    if (name.equals("median")) {
      return Optional.of(P50);
    }
    return PERCENTILE.matcher(name).matches()
        ? Optional.of(percentile(Double.parseDouble(name.substring(1))))
        : Optional.empty();
  }

  /** Whether wide tables name this stat's column by the metric alone. */
  public boolean isPlain() {
    return equals(VALUE) || equals(MEAN);
  }

  /** The rank in 0..100, for a percentile. */
  public OptionalDouble rank() {
    return name.startsWith("p")
        ? OptionalDouble.of(Double.parseDouble(name.substring(1)))
        : OptionalDouble.empty();
  }

  @Override
  public int compareTo(Stat other) {
    return Double.compare(order(), other.order());
  }

  private double order() {
    return rank().orElse(isPlain() ? NAMED.indexOf(name) - 2 : 100 + NAMED.indexOf(name));
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Stat stat && name.equals(stat.name);
  }

  @Override
  public int hashCode() {
    return name.hashCode();
  }

  @Override
  public String toString() {
    return name;
  }

  /** Reads any spelling, such as {@code avg}, 平均, {@code P99}, {@code p999} or {@code 90%}. */
  public static Optional<Stat> spelt(String word) {
    Matcher match = SPELT_PERCENTILE.matcher(word.toLowerCase(Locale.ROOT));
    if (!match.matches()) {
      return Optional.ofNullable(Spellings.in(Spellings.Place.CELL).of(word).get(Sense.STAT))
          .map(Stat::new);
    }
    String digits =
        Objects.requireNonNullElse(match.group("rank"), match.group("share")).replace('_', '.');
    if (digits.length() > 2 && !digits.contains(".") && !digits.equals("100")) {
      // p999 is 99.9 and p001 is 0.1; p128 is a prompt's length.
      if (!digits.startsWith("99") && !digits.startsWith("00")) {
        return Optional.empty();
      }
      digits = digits.substring(0, 2) + "." + digits.substring(2);
    }
    double rank = Double.parseDouble(digits);
    return rank <= 100 ? Optional.of(percentile(rank)) : Optional.empty();
  }

  /** The percentile as far from the other end: p1 for 99. */
  public static Stat mirrored(double rank) {
    return percentile(Math.rint(1000 * (100 - rank)) / 1000);
  }
}
