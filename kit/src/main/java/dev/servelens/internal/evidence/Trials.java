package dev.servelens.internal.evidence;

import dev.servelens.internal.record.Figure;
import dev.servelens.internal.study.Wishes;
import dev.servelens.internal.vocabulary.Direction;
import dev.servelens.internal.vocabulary.Measure;
import dev.servelens.internal.vocabulary.Metric;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;

/** Tests pairs of cells against the noise, and sets how strict each test must be. */
final class Trials {
  /** We promise 5%. The rest is room for noise that is not log-normal, or unlike that borrowed. */
  private static final double FALSE_ALARMS = 0.04;

  /** No benchmark repeats better than this, however closely a few runs happen to agree. */
  private static final double LEAST_NOISE = 0.001;

  /** About so many pairs are tested to learn what share of a study's pairs differ. */
  private static final int SAMPLED_PAIRS = 400;

  /** Counts of failures have their own rule, and a capacity is a setting rather than a sample. */
  static final Set<Metric> NOT_SAMPLED =
      Set.of(Metric.SUCCESS_RATE, Metric.FAILED_REQUESTS, Metric.KV_CAPACITY_TOKENS);

  /** A difference on the log scale, and the noise that was on offer for it. */
  record Trial(Difference difference, NoisePool.Loan loan) {}

  private final List<Cell> cells;
  private final List<Score> scores;
  private final Parallels parallels;
  private final NoisePool pool;
  private final Restarts restarts;
  private final Map<List<Object>, Optional<Trial>> tried = new HashMap<>();
  private final Map<Pair, Double> levels = new HashMap<>();
  private final double ofStudy;

  Trials(List<Cell> cells, Wishes wishes) {
    this.cells = cells;
    this.scores = Score.all(wishes);
    this.restarts = new Restarts(cells, wishes);
    this.parallels = new Parallels(cells);
    this.pool = new NoisePool(cells, parallels);
    this.ofStudy = ofStudy();
  }

  /** All that both sides state and that can improve, and the user's scores. */
  List<Gauge> gauges(Pair pair) {
    Stream<Gauge> stated =
        pair.sides()
            .flatMap(side -> side.repeats().stream())
            .flatMap(run -> run.figures().stream())
            .map(Figure::measure)
            .distinct()
            .filter(Trials::canImprove)
            .sorted()
            .map(Gauge::of);
    return Stream.concat(stated, scores.stream())
        .filter(gauge -> pair.sides().allMatch(side -> side.values(gauge).length > 0))
        .toList();
  }

  private static boolean canImprove(Measure measure) {
    Metric metric = measure.metric();
    return metric.direction() != Direction.NEITHER
        && metric.isCanonical()
        && !NOT_SAMPLED.contains(metric)
        && (measure.stat().isPlain() || measure.stat().rank().isPresent());
  }

  /** Empty when a figure has no logarithm, or nothing gives an estimate of noise. */
  Optional<Trial> of(Pair pair, Gauge gauge) {
    return tried.computeIfAbsent(List.of(pair, gauge), key -> test(pair, gauge));
  }

  private Optional<Trial> test(Pair pair, Gauge gauge) {
    double[] a = Repetitions.sample(pair.a(), gauge);
 double[] b = Repetitions.sample(pair.b(), gauge);
    if (!LogSample.admits(a) || !LogSample.admits(b)) {
      return Optional.empty();
    }
    NoisePool.Loan loan = pool.lend(pair, gauge);
    if (pair.sides().allMatch(side -> Restarts.areTheSample(side, gauge))) {
      return Difference.of(
              LogSample.of(Restarts.sample(pair.a(), gauge)),
              LogSample.of(Restarts.sample(pair.b(), gauge)),
              Noise.NONE,
              floor(pair, gauge.measure()))
          .map(difference -> new Trial(difference, loan));
    }
    return Difference.of(
            LogSample.of(a), LogSample.of(b), loan.noise(), floor(pair, gauge.measure()))
        // Noise that was taken from other configurations holds that of their starts.
        .map(
            within ->
                pair.isRepeated() || loan.fromRepeats() || Repetitions.inAny(pair, gauge)
                    ? within.across(
                        restarts.variance(
                            pair, gauge, within.difference(), pool.amongVariants(pair, gauge)))
                    : within)
        .map(difference -> new Trial(difference, loan));
  }

  /** Figures printed with few digits agree exactly without being exact. */
  private static double floor(Pair pair, Measure measure) {
    return pair.sides()
        .flatMap(side -> side.figures(measure).stream())
        .mapToDouble(figure -> figure.rounding() / figure.value())
        .filter(Double::isFinite)
        .reduce(LEAST_NOISE, Math::max);
  }

  /**
   * The chance with which a pair may be called different when it is not. It depends on the study
   * and never on the question, so every command gives one interval. It is split among the pairs
   * that make the same change and, between configurations, is no more than the study allows.
   */
  double ofPair(Pair pair) {
    double ofChange = FALSE_ALARMS / Math.max(1, parallels.of(pair).size());
    boolean ofClient =
        pair.a().config().equals(pair.b().config())
            && !pair.a().contest().equals(pair.b().contest());
    return ofClient ? ofChange : Math.min(ofChange, ofStudy);
  }

  /** The level of each of a pair's tests, which share its chance by {@link Multiplicity}. */
  double ofTest(Pair pair, double chance) {
    return levels.computeIfAbsent(
        pair, key -> Multiplicity.level(probabilities(pair, gauges(pair)), chance));
  }

  /**
   * The level that keeps false differences to their share among all the pairs of configurations
   * that met. Where none differs, that is the whole chance divided by the number of pairs.
   */
  private double ofStudy() {
    int reach = Math.max(1, SAMPLED_PAIRS / Math.max(1, cells.size()));
    double pairs = 0;
    DoubleStream.Builder sample = DoubleStream.builder();
    for (List<Cell> rivals : Performance.grouped(cells, Cell::contest)) {
      pairs += rivals.size() * (rivals.size() - 1) / 2.0;
      for (int a = 0; a < rivals.size(); a++) {
        for (Cell b : rivals.subList(a + 1, Math.min(rivals.size(), a + 1 + reach))) {
          anyDifference(new Pair(rivals.get(a), b)).ifPresent(sample);
        }
      }
    }
    double[] probabilities = sample.build().toArray();
    int passing = Multiplicity.passing(probabilities, FALSE_ALARMS);
    return FALSE_ALARMS
        * (passing > 0 ? (double) passing / probabilities.length : 1 / Math.max(1, pairs));
  }

  /** Bonferroni's probability that a pair differs in nothing, from one statistic of each metric. */
  private OptionalDouble anyDifference(Pair pair) {
    double[] each =
        probabilities(
            pair,
            Performance.grouped(gauges(pair), gauge -> gauge.measure().metric()).stream()
                .map(stats -> stats.get(0))
                .toList());
    return Arrays.stream(each).map(probability -> probability * each.length).min();
  }

  private double[] probabilities(Pair pair, List<Gauge> gauges) {
    return gauges.stream()
        .flatMap(gauge -> of(pair, gauge).stream())
        .mapToDouble(trial -> trial.difference.probability())
        .toArray();
  }
}
