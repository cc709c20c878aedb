package dev.servelens.internal.judge.compare;

import dev.servelens.internal.core.Setting;
import dev.servelens.internal.core.Settings;
import dev.servelens.internal.join.Point;
import dev.servelens.internal.judge.Performance;
import java.util.List;

/** A point of the baseline, A, and the point of B that answers to it. */
public record Pair(Point a, Point b) {
  /** The effective settings whose values differ, or that only one side states. */
  public List<String> differences() {
    return Settings.varying(List.of(a.settings(), b.settings())).stream()
        .filter(name -> !name.equals(Setting.REQUEST_RATE) || isLimited(a) || isLimited(b))
        .toList();
  }

  private static boolean isLimited(Point point) {
    return Performance.shownLoad(point.settings()).has(Setting.REQUEST_RATE);
  }
}
