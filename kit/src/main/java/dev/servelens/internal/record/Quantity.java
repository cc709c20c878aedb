package dev.servelens.internal.record;

import dev.servelens.internal.vocabulary.Unit;
import java.util.List;
import java.util.Optional;

/** A number with its unit and the places it came from, as a message argument or a table cell. */
public record Quantity(double value, Unit unit, List<Origin> origins) {
  public Quantity {
    origins = List.copyOf(origins);
  }

  public static Quantity of(double value, Unit unit) {
    return new Quantity(value, unit, List.of());
  }

  /** The median of quantities in one unit, with all their origins. */
  public static Optional<Quantity> median(List<Quantity> all) {
    if (all.isEmpty()) {
      return Optional.empty();
    }
    return Optional.of(
        new Quantity(
            Percentiles.median(all.stream().mapToDouble(Quantity::value).toArray()),
            all.get(0).unit(),
            all.stream().flatMap(each -> each.origins().stream()).distinct().toList()));
  }
}
