package dev.servelens.internal.opening;

import dev.servelens.internal.evidence.Cell;
import dev.servelens.internal.evidence.Gauge;
import dev.servelens.internal.evidence.Ladder;
import dev.servelens.internal.evidence.Lineup;
import dev.servelens.internal.evidence.Performance;
import dev.servelens.internal.evidence.StudyDesign;
import dev.servelens.internal.record.BenchRun;
import dev.servelens.internal.record.Conclusion;
import dev.servelens.internal.record.Figure;
import dev.servelens.internal.study.Dataset;
import dev.servelens.internal.vocabulary.Message;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;

/**
 * Quotes the author's own conclusion, if the runs have its numbers. Only the numbers are checked,
 * so it is given as the author's, and no verdict rests on it.
 */
final class AuthorsWord {
  /** Authors round more freely than their last digit says. */
  private static final double ROUGHLY = 0.02;

  /** Among more, nearly any ratio occurs by chance. */
  private static final int MOST_PAIRED = 12;

  private final List<Figure> figures;
  private final double[] ratios;

  private AuthorsWord(StudyDesign design) {
    figures =
        design.points().stream()
            .filter(cell -> cell.source() != BenchRun.Kind.PROSE)
            .flatMap(cell -> cell.repeats().stream())
            .flatMap(run -> run.figures().stream())
            .filter(figure -> Performance.ALL.contains(figure.metric()))
            .toList();
    ratios =
        Stream.concat(
                design.lineups().stream().map(Lineup::cells),
                design.ladders().stream().map(Ladder::cells))
            .filter(cells -> cells.size() <= MOST_PAIRED)
            .flatMapToDouble(AuthorsWord::ratios)
            .toArray();
  }

  /** An announced conclusion before others, and the front page's before a deeper note's. */
  static Optional<Message> of(Dataset data, StudyDesign design) {
    List<Conclusion> all = data.facts(Conclusion.class);
    if (all.isEmpty()) {
      return Optional.empty();
    }
    return all.stream()
        .filter(new AuthorsWord(design)::isBorneOut)
        .min(
            Comparator.comparing((Conclusion each) -> !each.announced())
                .thenComparingInt(each -> each.origin().file().split("[/\\\\]", -1).length)
                .thenComparing(each -> !each.origin().file().matches("(?i).*readme\\.\\w+")))
        .map(
            chosen ->
                Message.of("opening.author")
                    .with("text", chosen.text())
                    .with("origin", chosen.origin()));
  }

  /** Every speed and latency must be found. Some gaps may be of what the runs do not hold. */
  private boolean isBorneOut(Conclusion conclusion) {
    long found =
        conclusion.gaps().stream().filter(gap -> Arrays.stream(ratios).anyMatch(gap::fits)).count();
    return conclusion.figures().stream().allMatch(this::isFound)
        && (2 * found > conclusion.gaps().size() || !conclusion.figures().isEmpty());
  }

  private boolean isFound(Figure quoted) {
    return figures.stream()
        .anyMatch(
            figure ->
                figure.metric().unit() == quoted.metric().unit()
                    && Math.abs(figure.value() - quoted.value())
                        <= quoted.rounding() + ROUGHLY * quoted.value());
  }

  private static DoubleStream ratios(List<Cell> cells) {
    return Stream.of(Gauges.speeds(cells), Gauges.latencies(cells), Gauges.tails(cells))
        .flatMap(List::stream)
        .distinct()
        .flatMapToDouble(gauge -> ratios(cells, gauge));
  }

  private static DoubleStream ratios(List<Cell> cells, Gauge gauge) {
    double[] values =
        cells.stream()
            .filter(cell -> Gauges.has(cell, gauge))
            .mapToDouble(cell -> Gauges.value(cell, gauge).value())
            .toArray();
    return Arrays.stream(values)
        .flatMap(high -> Arrays.stream(values).filter(low -> low < high).map(low -> high / low));
  }
}
