package dev.servelens;

import dev.servelens.internal.evidence.Centre;
import dev.servelens.internal.record.Origin;
import dev.servelens.internal.record.Quantity;
import dev.servelens.internal.render.Numbers;
import dev.servelens.internal.render.Words;
import java.util.List;

/**
 * A figure and its 95% interval.
 *
 * @param low with {@code high}, NaN where too few repeats give no interval
 * @param unit such as {@code tok/s}; empty for a plain number, a share or a ratio
 * @param runs how many count towards it
 * @param origins the files and lines that they were read from
 */
public record Estimate(
    double value, double low, double high, String unit, int runs, List<String> origins) {
  /** A unit that the kit does not know, such as a currency, is given as the user wrote it. */
  static Estimate of(Centre centre, String ownUnit) {
    Quantity value = centre.value();
    String unit = value.unit().hasSymbol() ? Words.ENGLISH.text(value.unit().label()) : ownUnit;
    return new Estimate(
        value.value(),
        centre.low(),
        centre.high(),
        unit,
        centre.repeats(),
        value.origins().stream().map(Origin::toString).toList());
  }

  /** Whether {@link #low} and {@link #high} are known. */
  public boolean hasInterval() {
    return !Double.isNaN(low);
  }

  /** As in "1,416 tok/s (1,203 to 1,574)". */
  @Override
  public String toString() {
    String figure = (Numbers.rounded(value) + " " + unit).strip();
    return hasInterval()
        ? figure + " (" + Numbers.rounded(low) + " to " + Numbers.rounded(high) + ")"
        : figure;
  }
}
