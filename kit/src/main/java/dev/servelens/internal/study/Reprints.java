package dev.servelens.internal.study;

import dev.servelens.internal.record.BenchRun;
import dev.servelens.internal.record.Figure;
import dev.servelens.internal.record.Likeness;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Drops what one file of results gives twice: a row appended again, a closing recap, or one list
 * under two keys. No repeat has all its speeds and latencies to so many digits.
 */
final class Reprints {
  private static final int LEAST_FIGURES = 3;
  private static final int LEAST_DIGITS = 14;

  private Reprints() {}

  static void drop(List<BenchRun> runs, Merger merger, Statements statements) {
    Map<List<Object>, BenchRun> seen = new HashMap<>();
    for (BenchRun run : runs) {
      List<Figure> timings =
          run.figures().stream()
              .filter(each -> Likeness.isTiming(each) && !each.derived())
              .toList();
      if (!run.isWritten()
          && timings.size() >= LEAST_FIGURES
          && timings.stream().filter(each -> each.value() % 1 != 0).mapToInt(Match::digitsOf).sum()
              >= LEAST_DIGITS
          && !statements.isKept(run)) {
        BenchRun first =
            seen.putIfAbsent(
                List.of(
                    run.origin().file(), run.time(), timings.stream().map(Figure::value).toList()),
                run);
        if (first != null && !Likeness.contradict(first.settings(), run.settings())) {
          merger.list(first, run);
        }
      }
    }
  }
}
