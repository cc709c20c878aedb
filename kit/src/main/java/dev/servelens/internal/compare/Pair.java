package dev.servelens.internal.compare;

import dev.servelens.internal.evidence.Performance;
import dev.servelens.internal.record.Settings;
import dev.servelens.internal.study.Point;
import dev.servelens.internal.vocabulary.Setting;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** A point of the baseline, A, and the point of B that answers to it. */
public record Pair(Point a, Point b) {
  private static final int MOST_UNSTATED = 5;

  /** The effective settings whose values differ, or that only one side states. */
  public List<String> differences() {
    return Settings.varying(List.of(a.settings(), b.settings())).stream()
        .filter(name -> !name.equals(Setting.REQUEST_RATE) || isLimited(a) || isLimited(b))
        .toList();
  }

  /** The differences, less those that come of one side's server being unknown. */
  public List<String> knownDifferences() {
    return unknownServer().isEmpty()
        ? differences()
        : differences().stream()
            .filter(name -> a.settings().has(name) && b.settings().has(name))
            .toList();
  }

  /** The side that lacks so many of the other's settings that it cannot have had a log. */
  Optional<Point> unknownServer() {
    return Stream.of(a, b)
        .filter(side -> side.runs().stream().allMatch(run -> run.link() == null))
        .filter(
            side ->
                differences().stream().filter(name -> !side.settings().has(name)).count()
                    > MOST_UNSTATED)
        .findFirst();
  }

  private static boolean isLimited(Point point) {
    return Performance.shownLoad(point.settings()).has(Setting.REQUEST_RATE);
  }
}
