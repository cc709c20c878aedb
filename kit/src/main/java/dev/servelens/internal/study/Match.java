package dev.servelens.internal.study;

import dev.servelens.internal.read.worklog.SameAccount;
import dev.servelens.internal.record.Figure;
import dev.servelens.internal.record.Run;
import dev.servelens.internal.vocabulary.Metric;
import dev.servelens.internal.vocabulary.Setting;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * How a worklog's run compares with another record.
 *
 * @param agreeing the written speeds, latencies and scores that the record has too
 * @param differing the written figures for which it has another value, each with that value
 */
record Match(Run written, Run other, List<Figure> agreeing, Map<Figure, Figure> differing) {
  /** The better match is the greater. */
  static final Comparator<Match> BY_FIT =
      Comparator.comparingInt((Match match) -> match.agreeing.size() - match.differing.size())
          .thenComparingInt(Match::digits);

  /** Two runs share this many printed digits by chance about once in a thousand pairs. */
  private static final int TELLING_DIGITS = 4;

  private static final int AGREEING_PER_SLIP = 3;

  static Match of(Run written, Run other) {
    List<Figure> agreeing = new ArrayList<>();
    Map<Figure, Figure> differing = new LinkedHashMap<>();
    for (Figure figure : written.figures()) {
      if (other.figures().stream().noneMatch(theirs -> SameAccount.restates(figure, theirs))) {
        other
            .figure(figure.measure())
            .filter(theirs -> !theirs.derived() && !figure.metric().equals(Metric.SCORE_MAX_POINTS))
            .ifPresent(theirs -> differing.put(figure, theirs));
      } else if (SameAccount.isHeadline(figure)) {
        agreeing.add(figure);
      }
    }
    return new Match(written, other, agreeing, differing);
  }

  static boolean isTelling(Figure figure) {
    return SameAccount.isHeadline(figure) && SameAccount.digits(figure) >= TELLING_DIGITS;
  }

  private int digits() {
    return agreeing.stream().mapToInt(SameAccount::digits).sum();
  }

  boolean sameLoad() {
    return !SameAccount.conflict(written.settings().only(Setting.Part.LOAD), other.settings());
  }

  /** Whether the figures alone show that the two are one run. Only a file may correct the text. */
  boolean isConvincing() {
    boolean loadStated =
        written.settings().has(Setting.CONCURRENCY) && other.settings().has(Setting.CONCURRENCY);
    if (!sameLoad() || digits() < (loadStated ? TELLING_DIGITS - 1 : TELLING_DIGITS)) {
      return false;
    }
    if (agreeing.size() < AGREEING_PER_SLIP
        && SameAccount.conflict(written.settings(), other.settings())) {
      return false;
    }
    return differing.isEmpty()
        || (other.kind() != Run.Kind.PROSE
            && differing.size() * AGREEING_PER_SLIP <= agreeing.size());
  }
}
