package dev.servelens.internal.doc;

import dev.servelens.internal.record.Origin;
import java.util.List;

/** A table cell that is not a {@link Quantity}, with the places it came from. */
public record Sourced(Object value, List<Origin> origins) {}
