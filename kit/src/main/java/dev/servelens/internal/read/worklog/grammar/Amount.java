package dev.servelens.internal.read.worklog.grammar;

import dev.servelens.internal.vocabulary.Dimension;
import dev.servelens.internal.vocabulary.WrittenUnit;
import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;

/**
 * A written number or range, with its unit.
 *
 * @param high the other end of a range
 * @param whole the 160 of {@code 141/160}
 * @param spread the number after ±
 * @param named what the unit says beyond its dimension, as {@code pp} and {@code tg} do
 * @param signed whether a plus or minus stands before it
 */
record Amount(
    Numeral low,
    @Nullable Numeral high,
    @Nullable Numeral whole,
    @Nullable Numeral spread,
    @Nullable WrittenUnit unit,
    Label named,
    boolean signed)
    implements Piece {

  /** A number with K, M or 万 applied, half its last digit, and its offset on the page. */
  record Numeral(double value, double rounding, int offset) {
    Numeral times(double factor) {
      return new Numeral(scale(value, factor), scale(rounding, Math.abs(factor)), offset);
    }

    /** In decimal, so that 58.49 s is 58490 ms exactly. */
    private static double scale(double number, double factor) {
      return factor == 1
          ? number
          : BigDecimal.valueOf(number).multiply(BigDecimal.valueOf(factor)).doubleValue();
    }
  }

  Amount in(Amount other) {
    return new Amount(low, high, whole, spread, other.unit, other.named, signed);
  }

  Amount outOf(Amount other) {
    return new Amount(low, high, other.low, spread, unit, named, signed);
  }

  boolean is(Dimension dimension) {
    return unit != null && unit.dimension() == dimension;
  }
}
