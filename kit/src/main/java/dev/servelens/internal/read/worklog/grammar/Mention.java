package dev.servelens.internal.read.worklog.grammar;

import dev.servelens.internal.record.Settings;
import java.util.List;
import java.util.Optional;

/**
 * Settings that a sentence states in one place.
 *
 * @param choices one set for each value of a list such as "concurrency 1, 4 and 8"; none for a
 *     limit or a range, which states no value
 * @param change whether the choices are a value before and after
 * @param name the setting that it is about
 */
record Mention(String name, List<Settings> choices, boolean change) implements Piece {
  /** The one value that holds from here on: the only one, or the later of a change. */
  Optional<Settings> settled() {
    return choices.size() == 1 || change
        ? Optional.of(choices.get(choices.size() - 1))
        : Optional.empty();
  }
}
