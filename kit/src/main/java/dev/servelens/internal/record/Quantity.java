package dev.servelens.internal.record;

import dev.servelens.internal.vocabulary.Unit;
import java.util.List;

/** A number with its unit and the places it came from, as a message argument or a table cell. */
public record Quantity(double value, Unit unit, List<Origin> origins) {
  public Quantity {
    origins = List.copyOf(origins);
  }

  public static Quantity of(double value, Unit unit) {
    return new Quantity(value, unit, List.of());
  }
}
