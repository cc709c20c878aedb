package dev.servelens.internal.study;

import dev.servelens.internal.record.BenchRun;
import dev.servelens.internal.record.Figure;
import dev.servelens.internal.record.Likeness;
import dev.servelens.internal.vocabulary.Metric;
import dev.servelens.internal.vocabulary.Setting;
import dev.servelens.internal.vocabulary.Side;
import dev.servelens.internal.vocabulary.Stat;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Drops what one file of results gives twice: a row appended again, a closing recap, or one list
 * under two keys. No repeat has all its speeds and latencies to so many digits.
 */
final class Reprints {
  private static final int LEAST_FIGURES = 3;
  private static final int LEAST_DIGITS = 14;

  private static final int LEAST_DIGITS_OF_A_MEAN = 5;

  private Reprints() {}

  static void drop(List<BenchRun> runs, Merger merger, Statements statements) {
    Map<List<Object>, BenchRun> seen = new HashMap<>();
    for (BenchRun run : runs) {
      List<Double> mark = spread(run).orElseGet(() -> run.isWritten() ? List.of() : mark(run));
      if (!mark.isEmpty() && !statements.isKept(run)) {
        seen.merge(
            List.of(run.origin().file(), run.time(), mark),
            run,
            (first, again) -> {
              if ((mark.size() < LEAST_FIGURES && areRivals(first, again))
                  || Likeness.contradict(first.settings(), again.settings())
                  || !Match.of(first, again).isFlawless()) {
                return first;
              }
              boolean fuller = again.figures().size() > first.figures().size();
              merger.list(fuller ? again : first, fuller ? first : again);
              return fuller ? again : first;
            });
      }
    }
  }

  /** Neighbours, other models or machines and the two sides of a change may agree by chance. */
  private static boolean areRivals(BenchRun one, BenchRun other) {
    List<String> names =
        Stream.of(one, other)
            .flatMap(run -> run.settings().text(Setting.VARIANT).stream())
            .map(name -> name.split("\\W", 2)[0])
            .distinct()
            .toList();
    return Math.abs(one.origin().line() - other.origin().line()) < 2
        || Likeness.conflicts(one.settings(), other.settings()).stream()
            .anyMatch(Setting::isCanonical)
        || (names.size() > 1
            && names.stream()
                .anyMatch(
                    name ->
                        Side.of(name).isPresent()
                            || Baselines.isNamedSo(name.toLowerCase(Locale.ROOT))));
  }

  /** A mean with its deviation, as tables that quote an earlier one give it again. */
  private static Optional<List<Double>> spread(BenchRun run) {
    List<Figure> timings =
        run.figures().stream()
            .filter(figure -> Likeness.isTiming(figure) && !figure.derived())
            .toList();
    boolean telling =
        timings.size() == 2
            && timings.get(1).stat().equals(Stat.STD)
            && timings.get(1).value() > 0
            && timings.stream().mapToInt(Likeness::digits).sum() >= LEAST_DIGITS_OF_A_MEAN;
    return telling ? Optional.of(timings.stream().map(Figure::value).toList()) : Optional.empty();
  }

  /** An accuracy test prints one speed, so its score and its time must help to know it. */
  private static boolean isOfATest(Figure figure, BenchRun run) {
    return List.of(Metric.SCORE, Metric.DURATION_S).contains(figure.metric())
        && run.figure(Metric.SCORE).isPresent();
  }

  /** The first timings, as many as it takes to rule out chance; none if all are too few. */
  private static List<Double> mark(BenchRun run) {
    List<Double> values = new ArrayList<>();
    int digits = 0;
    for (Figure figure : run.figures()) {
      if ((Likeness.isTiming(figure) || isOfATest(figure, run)) && !figure.derived()) {
        values.add(figure.value());
        digits +=
            figure.value() % 1 == 0 ? 0 : Match.digitsOf(figure) + (isOfATest(figure, run) ? 1 : 0);
        if (values.size() >= LEAST_FIGURES && digits >= LEAST_DIGITS) {
          return values;
        }
      }
    }
    return List.of();
  }
}
