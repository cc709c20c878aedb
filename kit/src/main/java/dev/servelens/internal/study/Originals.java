package dev.servelens.internal.study;

import dev.servelens.internal.record.BenchRun;
import dev.servelens.internal.record.Figure;
import dev.servelens.internal.record.FigureIndex;
import dev.servelens.internal.record.Likeness;
import dev.servelens.internal.vocabulary.Measure;
import dev.servelens.internal.vocabulary.Stat;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** The runs that count so far and the averages of their repeats, found by their figures. */
final class Originals {
  private static final int REACH = 200;

  /** A copy of a tool's output agrees throughout, so a few of its figures find the original. */
  private static final int PROBES = 3;

  /** How far an older or rougher account of a run may lie from it, as a share. */
  private static final double NEAR = 0.1;

  private static final double CHANCE = 1e-6;

  /** Beside runs that state their load, a record that does not is seldom another. */
  private static final double CHANCE_WITHOUT_LOAD = 1e-3;

  private static final double AGAINST_A_NEW_FIGURE = 10;

  private final Merger merger;
  private final List<BenchRun> runs = new ArrayList<>();
  private final Set<Measure> measures = new HashSet<>();
  private final FigureIndex<Integer> byFigure = new FigureIndex<>(REACH);
  private final FigureIndex<Integer> byNumber = FigureIndex.ofAnyMetric(REACH);
  private final List<Averages.Average> averages = new ArrayList<>();
  private final FigureIndex<Integer> byAverage = new FigureIndex<>(REACH);

  Originals(Merger merger) {
    this.merger = merger;
  }

  void add(BenchRun run) {
    enter(run, runs.size(), byFigure);
    headlines(run).forEach(figure -> measures.add(figure.measure()));
    if (!run.isWritten()) {
      headlines(run)
          .filter(Likeness::isDistinctive)
          .forEach(figure -> byNumber.add(figure, runs.size()));
    }
    runs.add(run);
  }

  void add(Averages.Average average) {
    enter(average.run(), averages.size(), byAverage);
    averages.add(average);
  }

  /** Each with all that it has taken from its copies. */
  List<BenchRun> all() {
    return runs.stream().filter(run -> !merger.isGone(run)).map(merger::current).toList();
  }

  /** How the record compares with each run that shares a figure with it, the highest first. */
  List<Match> matches(BenchRun run) {

    boolean lower = !runs.isEmpty() && Match.rankOf(run) != Match.rankOf(runs.get(0));
    Stream<Integer> renamed =
        lower
                || (run.kind() != BenchRun.Kind.RESULT
                    && !headlines(run).map(Figure::measure).allMatch(measures::contains))
            ? headlines(run).limit(PROBES).flatMap(this::underAnyName)
            : Stream.empty();
    return Stream.concat(candidates(run, byFigure), renamed)
        .distinct()
        .map(at -> Match.of(merger.current(runs.get(at)), run))
        .toList();
  }

  /** The averages that share a figure with the row. */
  Stream<Averages.Average> averagesLike(BenchRun row) {
    return averages.isEmpty() ? Stream.empty() : candidates(row, byAverage).map(averages::get);
  }

  /** The runs that have this figure. */
  List<BenchRun> ownersOf(Figure figure) {
    return byFigure.restatedBy(figure).stream()
        .map(at -> merger.current(runs.get(at)))
        .distinct()
        .toList();
  }

  /** Whether a run or an average has this figure, which has too many digits to be chance. */
  boolean echo(Figure figure) {
    return (Likeness.digits(figure) >= Match.TELLING_DIGITS
            && !(byFigure.restatedBy(figure).isEmpty() && byAverage.restatedBy(figure).isEmpty()))
        || underAnyName(figure).findAny().isPresent();
  }

  /**
   * Whether every speed and latency of a table is known, and so unlikely to be by chance that it
   * can only have been compiled from the runs: the best of each, or two of them side by side.
   */
  boolean wereCompiledInto(List<BenchRun> rows, boolean loadless) {
    double chance = 1;
    for (Figure figure :
        rows.stream().flatMap(Originals::headlines).filter(each -> !each.derived()).toList()) {
      if (!ownersInAnyStat(figure).isEmpty()) {
        chance *= chanceOf(figure, ownersInAnyStat(widened(figure)));
      } else if (Likeness.isDistinctive(figure) && !byNumber.restatedBy(figure).isEmpty()) {
        chance *= chanceOf(figure, byNumber.restatedBy(widened(figure)));
      } else if (Likeness.isTiming(figure)) {
        chance *= loadless ? AGAINST_A_NEW_FIGURE : Double.POSITIVE_INFINITY;
      }
    }
    return chance < (loadless ? CHANCE_WITHOUT_LOAD : CHANCE);
  }

  private static double chanceOf(Figure figure, List<Integer> neighbours) {
    return neighbours.size() >= REACH || figure.value() <= 0
        ? 1
        : Math.min(1, neighbours.size() * 2 * figure.rounding() / (NEAR * figure.value()));
  }

  private List<Integer> ownersInAnyStat(Figure figure) {
    return byFigure.restatedBy(
        Figure.of(figure.metric(), Stat.VALUE, figure.value(), figure.origin())
            .roundedTo(figure.rounding()));
  }

  private static Figure widened(Figure figure) {
    return figure.roundedTo(Math.max(figure.rounding(), NEAR * figure.value()));
  }

  /** The runs that no setting tells from the record, and that have about its figures. */
  List<BenchRun> near(BenchRun record) {
    List<Figure> widened = headlines(record).map(Originals::widened).toList();
    return widened.stream()
        .flatMap(figure -> byFigure.restatedBy(figure).stream())
        .distinct()
        .map(at -> merger.current(runs.get(at)))
        .filter(run -> !Likeness.contradict(record.settings(), run.settings()))
        .filter(
            run -> {
              Match match = Match.of(run, record.withFigures(widened));
              return match.agreeing().size() > match.differing().size();
            })
        .toList();
  }

  static Stream<Figure> headlines(BenchRun run) {
    return run.figures().stream().filter(Likeness::isHeadline);
  }

  private Stream<Integer> underAnyName(Figure figure) {
    return Likeness.inAnyUnit(figure).flatMap(scaled -> byNumber.restatedBy(scaled).stream());
  }

  private static boolean isIndexed(Figure figure) {
    return Match.isTelling(figure) || Likeness.isHeadline(figure);
  }

  private static void enter(BenchRun run, int position, FigureIndex<Integer> into) {
    for (Figure figure : run.figures()) {
      if (isIndexed(figure)) {
        into.add(figure, position);
      }
    }
  }

  private static Stream<Integer> candidates(BenchRun run, FigureIndex<Integer> among) {
    Stream<Figure> probes =
        run.figures().stream()
            .filter(figure -> isIndexed(figure) && !figure.stat().equals(Stat.STD));
    if (run.kind() == BenchRun.Kind.RESULT) {
      probes =
          probes
              .filter(Match::isTelling)
              .sorted(Comparator.comparing(Figure::measure))
              .limit(PROBES);
    }
    List<List<Integer>> found = probes.map(among::restatedBy).toList();
    // A value that hundreds of runs print singles out none of them.
    boolean allCommon = found.stream().allMatch(owners -> owners.size() >= REACH);
    return found.stream()
        .filter(owners -> allCommon || owners.size() < REACH)
        .flatMap(List::stream)
        .distinct()
        .sorted();
  }
}
