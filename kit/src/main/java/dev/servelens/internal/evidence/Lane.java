package dev.servelens.internal.evidence;

import java.util.Optional;
import java.util.Set;

/**
 * Configurations that answer one question, and are measured against one baseline.
 *
 * @param name empty for a study that is all one lane
 * @param baseline empty where nothing marks one of them as the starting point
 * @param stated whether the author drew it, so that nothing is compared across its border
 */
public record Lane(String name, Set<String> configs, Optional<String> baseline, boolean stated) {
  public boolean has(Cell cell) {
    return configs.contains(cell.config());
  }
}
