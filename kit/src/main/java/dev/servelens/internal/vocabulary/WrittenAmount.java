package dev.servelens.internal.vocabulary;

import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A number as people write it. */
public record WrittenAmount(String digits, String suffix) {
  private static final Pattern WRITTEN =
      Pattern.compile(
          "[~≈]? ?(?<digits>\\d[\\d.,]{0,30}+) ?(?<suffix>[%\\p{L}][\\p{L}/ ]{0,20}+)?");
  private static final Map<String, Double> SCALES = Map.of("k", 1e3, "m", 1e6, "万", 1e4);

  public static Optional<WrittenAmount> of(String text, Notation notation) {
    Matcher written = WRITTEN.matcher(text.strip());
    return written.matches()
        ? notation
            .plain(written.group("digits"))
            .map(
                digits ->
                    new WrittenAmount(
                        digits,
                        Objects.requireNonNullElse(written.group("suffix"), "")
                            .toLowerCase(Locale.ROOT)))
        : Optional.empty();
  }

  /** K, M or 万 as a factor; 1 without any. */
  public double scale() {
    return suffix.equals("ms") || suffix.matches("mi?b|min") || suffix.isEmpty()
        ? 1
        : SCALES.getOrDefault(suffix.substring(0, 1), 1.0);
  }

  /** The unit after the scale; empty without any. */
  public String unit() {
    return scale() == 1 ? suffix : suffix.substring(1).strip();
  }

  /** What the digits are multiplied by for a metric; NaN if the unit is not one of its. */
  public double factor(Metric metric, String columnUnit) {
    return scale() * WrittenUnit.factor(metric, unit().isEmpty() ? columnUnit : unit());
  }

  /** Its value as a setting; NaN if the unit is not one of its. */
  public double asSetting(String setting) {
    return unit().isEmpty()
        ? Double.parseDouble(digits) * (scale() == 1e3 ? 1024 : scale())
        : Double.NaN;
  }
}
