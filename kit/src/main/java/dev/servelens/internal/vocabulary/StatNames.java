package dev.servelens.internal.vocabulary;

import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The many spellings of a statistic. */
public final class StatNames {
  private static final Pattern PERCENTILE =
      Pattern.compile(
          "(?:p|tp|pct|q)(?<rank>\\d{1,4}(?:[._]\\d{1,3})?)|(?<share>\\d{1,2}(?:\\.\\d{1,3})?)(?:%|th)");

  private StatNames() {}

  /** Reads {@code avg}, {@code std_dev}, {@code P99}, {@code p999}, {@code 90%} and the like. */
  public static Optional<Stat> parse(String name) {
    String word = name.toLowerCase(Locale.ROOT);
    return switch (word) {
      case "mean", "avg", "average" -> Optional.of(Stat.MEAN);
      case "median", "med" -> Optional.of(Stat.P50);
      case "std", "stddev", "std_dev", "stdev", "sd" -> Optional.of(Stat.STD);
      case "min", "minimum" -> Optional.of(Stat.MIN);
      case "max", "maximum" -> Optional.of(Stat.MAX);
      default -> percentile(word);
    };
  }

  private static Optional<Stat> percentile(String word) {
    Matcher match = PERCENTILE.matcher(word);
    if (!match.matches()) {
      return Optional.empty();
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
    return rank <= 100 ? Optional.of(Stat.percentile(rank)) : Optional.empty();
  }
}
