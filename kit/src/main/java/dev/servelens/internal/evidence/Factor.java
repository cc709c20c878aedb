package dev.servelens.internal.evidence;

import dev.servelens.internal.record.Settings;
import dev.servelens.internal.vocabulary.Setting;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;

/**
 * A setting that tells cells apart.
 *
 * @param levels its value in each cell, in the cells' order; empty where it is not known
 */
public record Factor(String name, List<Optional<Object>> levels) {
  /** In the vocabulary's order. */
  public static List<Factor> among(List<Cell> cells) {
    return Settings.varying(cells.stream().map(Cell::settings).toList()).stream()
        .map(name -> new Factor(name, cells.stream().map(cell -> level(cell, name)).toList()))
        .filter(factor -> new HashSet<>(factor.levels).size() > 1)
        .toList();
  }

  /** Tools that state no request rate send as fast as they can. */
  public static Optional<Object> level(Cell cell, String name) {
    Object value = cell.settings().value(name);
    return value == null && name.equals(Setting.REQUEST_RATE)
        ? Optional.of(Double.POSITIVE_INFINITY)
        : Optional.ofNullable(value);
  }
}
