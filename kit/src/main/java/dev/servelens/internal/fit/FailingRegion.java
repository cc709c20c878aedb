package dev.servelens.internal.fit;

import dev.servelens.internal.record.Failure;
import dev.servelens.internal.record.Origin;
import dev.servelens.internal.vocabulary.Values;
import java.util.List;
import java.util.Optional;

/**
 * A region that is known to fail: the values that made a start or a run fail, and all beyond them.
 *
 * @param failed the settings of what failed
 * @param working those of the nearest thing that worked
 * @param causes the settings in which the two differ
 * @param kind why the server failed; empty when requests failed and no log says why
 */
public record FailingRegion(
    Inputs failed,
    Inputs working,
    List<String> causes,
    Optional<Failure.Kind> kind,
    Origin origin) {

  /** Whether every cause is at its failed value, or further from the working one. */
  public boolean excludes(Inputs point) {
    return causes.stream().allMatch(name -> reaches(point, name));
  }

  private boolean reaches(Inputs point, String name) {
    Object value = point.get(name);
    if (value instanceof Number
        && failed.get(name) instanceof Number
        && working.get(name) instanceof Number) {
      return Values.compare(value, failed.get(name))
              * Values.compare(failed.get(name), working.get(name))
          >= 0;
    }
    return value.equals(failed.get(name));
  }
}
