package dev.servelens.internal.doc;

import dev.servelens.internal.record.Origin;
import dev.servelens.internal.record.Settings;
import java.util.List;

/** A table cell that is not a {@link Quantity}, with the places it came from. */
public record Sourced(Object value, List<Origin> origins) {
  public static Sourced of(Settings.Entry entry) {
    return new Sourced(
        entry.value(), entry.origin().isKnown() ? List.of(entry.origin()) : List.of());
  }
}
