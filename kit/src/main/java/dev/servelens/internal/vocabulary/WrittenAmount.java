package dev.servelens.internal.vocabulary;

import java.math.BigDecimal;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A number as people write it: {@code 4K}, {@code 1,024}, {@code 2.5万}, {@code ~1.2 s}.
 *
 * @param digits with a decimal point and no grouping
 * @param suffix the scale and the unit, either of which may be missing
 */
public record WrittenAmount(String digits, String suffix) {
  private static final Pattern WRITTEN =
      Pattern.compile(
          "[~≈约約]? ?(?<digits>[\\d０-９][\\d０-９.,．]{0,40}+(?:[ \u00a0\u202f]\\d{3}[\\d.,]{0,20}+){0,4}+"
              + "(?:[eE][-+]?\\d{1,3})?) ?(?<suffix>[%°℃\\p{L}][\\p{L}/ ]{0,24}+)?");
  private static final int LONGEST_SCALE = 8;

  public static Optional<WrittenAmount> of(String text, Notation notation) {
    Matcher written = WRITTEN.matcher(text.strip());
    if (!written.matches()) {
      return Optional.empty();
    }
    String suffix = Objects.requireNonNullElse(written.group("suffix"), "");
    return notation.plain(written.group("digits")).map(digits -> new WrittenAmount(digits, suffix));
  }

  /** K, M or 万 as a decimal factor; 1 without any. */
  public double scale() {
    int end = scaleEnd();
    return end == 0
        ? 1
        : Double.parseDouble(
            Objects.requireNonNull(senses(suffix.substring(0, end)).get(Sense.SCALE)));
  }

  /** What follows the scale; empty if nothing does. */
  public String unit() {
    return suffix.substring(scaleEnd()).strip();
  }

  /** Its value as a setting, where K is 1024; NaN if the setting is not counted in its unit. */
  public double asSetting(String setting) {
    double number = Double.parseDouble(digits);
    Dimension dimension = Dimension.of(unit());
    if (dimension == Dimension.PERCENT) {
      return setting.equals(Setting.GPU_MEMORY_UTILIZATION)
          ? new BigDecimal(digits).movePointLeft(2).doubleValue()
          : Double.NaN;
    }
    boolean own =
        unit().isEmpty()
            || setting.equals(senses(unit()).get(Sense.SUFFIX))
            || WrittenUnit.of(unit())
                .equals(Optional.of(new WrittenUnit(SettingValues.dimensionOf(setting), 1)));
    return own ? SettingValues.scaled(number, scale()) : Double.NaN;
  }

  /** The k of "ktok/s" is a scale, and the m of "ms" is not. */
  private int scaleEnd() {
    for (int end = Math.min(suffix.length(), LONGEST_SCALE); end > 0; end--) {
      String rest = suffix.substring(end);
      if (senses(suffix.substring(0, end)).containsKey(Sense.SCALE)
          && (rest.isEmpty() || (WrittenUnit.of(suffix).isEmpty() && !senses(rest).isEmpty()))) {
        return end;
      }
    }
    return 0;
  }

  private static Map<Sense, String> senses(String text) {
    return Spellings.in(Spellings.Place.CELL).of(text);
  }
}
