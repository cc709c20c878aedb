package dev.servelens.internal.decision;

import dev.servelens.internal.evidence.Cell;
import dev.servelens.internal.evidence.Contrast;
import dev.servelens.internal.evidence.Contrasts;
import dev.servelens.internal.evidence.Gauge;
import dev.servelens.internal.evidence.Pair;
import dev.servelens.internal.evidence.Performance;
import dev.servelens.internal.evidence.Score;
import dev.servelens.internal.evidence.Target;
import dev.servelens.internal.evidence.Verdict;
import dev.servelens.internal.opening.Gauges;
import dev.servelens.internal.vocabulary.Measure;
import dev.servelens.internal.vocabulary.Metric;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What a candidate gains and loses against its baseline, in the few figures that a reviewer weighs.
 *
 * @param lines the deciding figure first, then throughputs, latencies and quality
 */
public record Balance(List<Contrast> lines) {
  private static final int MOST_LATENCIES = 4;

  /** An unproven move is worth telling from here, on the log scale; a tail needs twice as much. */
  private static final Map<Aspect, Double> WORTH_TELLING =
      Map.of(Aspect.THROUGHPUT, 0.05, Aspect.LATENCY, 0.1, Aspect.QUALITY, 0.02);

  /**
   * Empty unless both sides have the deciding figure.
   *
   * @param cells where to look for an evaluation of each side's quality
   */
  public static Optional<Balance> of(
      Contrasts contrasts, Pair pair, Gauge lead, List<Target> targets, List<Cell> cells) {
    Function<Gauge, Stream<Contrast>> judged = gauge -> contrasts.of(pair, gauge).stream();
    List<Cell> both = pair.sides().toList();
    List<Gauge> limited = targets.stream().map(Target::gauge).toList();
    List<Gauge> stated = contrasts.gauges(pair);
    Stream<Gauge> speeds =
        Stream.of(
                Gauges.speeds(both).stream(),
                stated.stream().filter(gauge -> gauge instanceof Score || isSpeedOfOne(gauge)),
                limited.stream()
                    .filter(gauge -> Performance.THROUGHPUTS.contains(gauge.measure().metric())))
            .flatMap(Function.identity());
    List<Contrast> latencies =
        Stream.of(limited, Gauges.tails(both), Gauges.latencies(both))
            .flatMap(List::stream)
            .filter(Gauges::isLatency)
            .distinct()
            .flatMap(judged)
            .toList();
    List<Contrast> rest =
        Stream.of(speeds.flatMap(judged), few(latencies, limited), quality(contrasts, pair, cells))
            .flatMap(Function.identity())
            .toList();
    return judged
        .apply(lead)
        .findFirst()
        .map(first -> new Balance(distinct(Stream.concat(Stream.of(first), rest.stream()))));
  }

  /** The slowest users' speed is a figure of its own; the usual speed only restates TPOT. */
  private static boolean isSpeedOfOne(Gauge gauge) {
    return gauge.measure().metric().equals(Metric.USER_OUTPUT_TPS)
        && gauge.measure().stat().rank().orElse(100) < 50;
  }

  /**
   * Those with a limit and the worst always stay; of the others, the first token's and the tails.
   */
  private static Stream<Contrast> few(List<Contrast> latencies, List<Gauge> limited) {
    Optional<Contrast> worst = strongest(latencies.stream(), -1);
    Optional<Contrast> best = strongest(latencies.stream(), 1);
    Set<Measure> limits = limited.stream().map(Gauge::measure).collect(Collectors.toSet());
    Predicate<Contrast> needed =
        line ->
            limits.contains(line.measure())
                || Stream.of(worst, best).anyMatch(Optional.of(line)::equals);
    return latencies.stream()
        .sorted(
            Comparator.comparing((Contrast line) -> !needed.test(line))
                .thenComparing(line -> !isUsual(line.measure())))
        .limit(Math.max(MOST_LATENCIES, latencies.stream().filter(needed).count()))
        .sorted(Comparator.comparing(Contrast::measure));
  }

  private static boolean isUsual(Measure measure) {
    Metric metric = measure.metric();
    return metric.equals(Metric.TTFT_MS)
        || metric.equals(isTail(measure) ? Metric.ITL_MS : Metric.TPOT_MS);
  }

  private static boolean isTail(Measure measure) {
    return measure.stat().rank().orElse(0) > 50;
  }

  /** An evaluation speaks for its configuration at every load. */
  private static Stream<Contrast> quality(Contrasts contrasts, Pair pair, List<Cell> cells) {
    Function<Cell, Cell> scored =
        side ->
            Stream.concat(
                    Stream.of(side),
                    cells.stream().filter(cell -> cell.config().equals(side.config())))
                .filter(
                    cell ->
                        cell.median(Metric.SCORE)
                            .or(() -> cell.median(Metric.SCORE_POINTS))
                            .isPresent())
                .findFirst()
                .orElse(side);
    Pair evaluated = new Pair(scored.apply(pair.a()), scored.apply(pair.b()));
    boolean sameTest = evaluated.a().workload().values().equals(evaluated.b().workload().values());
    boolean sameScale =
        evaluated
                .sides()
                .map(side -> side.value(Measure.of(Metric.SCORE_MAX_POINTS)))
                .distinct()
                .count()
            == 1;
    Stream<Contrast> score =
        Stream.of(sameScale ? Metric.SCORE_POINTS : Metric.SCORE, Metric.SCORE)
            .filter(
                any -> evaluated.equals(pair) || (sameTest && !evaluated.a().equals(evaluated.b())))
            .flatMap(metric -> contrasts.of(evaluated, Gauge.of(metric)).stream())
            .limit(1);
    Gauge success = Gauge.of(Metric.SUCCESS_RATE);
    return Stream.concat(
        score,
        contrasts
            .of(pair, success)
            .filter(any -> contrasts.gauges(pair).contains(success))
            .stream());
  }

  private static List<Contrast> distinct(Stream<Contrast> lines) {
    Set<Measure> seen = new HashSet<>();
    return lines.filter(line -> seen.add(line.measure())).toList();
  }

  /** The figure that decides. */
  public Contrast lead() {
    return lines.get(0);
  }

  public Pair pair() {
    return lead().pair();
  }

  /** The same lines, with another deciding. */
  Balance ledBy(Contrast line) {
    return new Balance(distinct(Stream.concat(Stream.of(line), lines.stream())));
  }

  /** Whether an evaluation of the answers compares the two. */
  boolean isScored() {
    return lines.stream().anyMatch(line -> Aspect.QUALITY.isOf(line) && !line.measure().metric().equals(Metric.SUCCESS_RATE));
  }

  boolean has(Aspect aspect) {
    return lines.stream().anyMatch(aspect::isOf);
  }

  /** The other figures in which the candidate is worse, the gravest first. */
  public List<Contrast> losses() {
    return moved(lines.stream().skip(1), -1);
  }

  /** The other figures in which it is better, the largest first. */
  public List<Contrast> gains() {
    return moved(lines.stream().skip(1), 1);
  }

  private static Optional<Contrast> strongest(Stream<Contrast> lines, int way) {
    return moved(lines, way).stream().findFirst();
  }

  /** What is shown comes before what was only measured. */
  private static List<Contrast> moved(Stream<Contrast> lines, int way) {
    return lines
        .filter(line -> way(line) == way && isWorthTelling(line))
        .sorted(
            Comparator.comparing((Contrast line) -> !line.verdict().isDifferent())
                .thenComparingDouble(line -> -line.size()))
        .toList();
  }

  /** 1 where the candidate measured better, -1 where it measured worse. */
  static int way(Contrast line) {
    return Gauge.of(line.measure()).sign() * Double.compare(line.b().value(), line.a().value());
  }

  static boolean isWorthTelling(Contrast line) {
    double least = WORTH_TELLING.getOrDefault(Aspect.of(line.measure()), 0.0);
    return line.verdict().isDifferent()
        || (line.verdict() != Verdict.SAME
            && line.size() >= (isTail(line.measure()) ? 2 : 1) * least);
  }
}
