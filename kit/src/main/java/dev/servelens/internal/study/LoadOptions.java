package dev.servelens.internal.study;

import dev.servelens.internal.read.Additions;
import dev.servelens.internal.read.Reading;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/**
 * What the caller says about a study, over and above its study file.
 *
 * @param settings {@code name=value}, each supplying or overriding a setting
 * @param raw whether each file stands by itself: no joining, no de-duplication, nothing from paths
 * @param strict whether a damaged or unreadable file is an error
 * @param zone the zone of times that name none
 * @param limits {@code name=value}, each raising a bound on input
 * @param wishes these win over the study file's
 * @param excluded output folders, which are never read
 */
public record LoadOptions(
    List<String> settings,
    boolean raw,
    boolean strict,
    Optional<String> zone,
    List<String> limits,
    Wishes wishes,
    List<Path> excluded,
    Reading.Progress progress,
    Additions additions) {
  public static final LoadOptions DEFAULTS =
      new LoadOptions(
          List.of(),
          false,
          false,
          Optional.empty(),
          List.of(),
          Wishes.NONE,
          List.of(),
          Reading.Progress.NONE,
          Additions.NONE);
}
