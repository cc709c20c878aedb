package dev.servelens.internal.evidence;

import dev.servelens.internal.record.BenchRun;
import dev.servelens.internal.record.Quantity;
import dev.servelens.internal.study.Dataset;
import dev.servelens.internal.study.Derived;
import dev.servelens.internal.vocabulary.Measure;
import dev.servelens.internal.vocabulary.Message;
import dev.servelens.internal.vocabulary.Metric;
import dev.servelens.internal.vocabulary.Unit;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * Gives the change, interval and verdict between any two cells. The sample is the run, never the
 * request.
 */
public final class Contrasts {
  /** A change within this share of the baseline counts as none, unless the user says otherwise. */
  public static final double MARGIN = 0.03;

  /**
   * Single runs whose throughputs lie this many times apart differ; other figures need its square.
   */
  public static final double BEYOND_NOISE = 2;

  public static final int REPEATS_FOR_NOISE = 3;
  private static final int MOST_REPEATS = 100;

  private final Trials trials;
  private final Reservations reservations;
  private final double usualMargin;

  /** For cells of these whole studies, or of selections from them. */
  Contrasts(List<Dataset> studies) {
    // Two studies may hold the same file, which is no second sample of the noise.
    Set<Object> seen = new HashSet<>();
    List<Cell> cells =
        studies.stream()
            .flatMap(study -> Evidence.of(study).cells().stream())
            .filter(
                cell ->
                    cell.status() == BenchRun.Status.OK
                        && seen.add(NoisePool.identity(cell.runs().get(0))))
            .toList();
    this.trials = new Trials(cells, studies.get(0).wishes());
    this.reservations = new Reservations(studies);
    this.usualMargin = studies.get(0).wishes().margin().orElse(MARGIN);
  }

  /** For pairs with a cell from each side, which may be selections from one study or from two. */
  public static Contrasts between(Dataset a, Dataset b) {
    return a.whole().equals(b.whole())
        ? Evidence.of(a).contrasts()
        : new Contrasts(List.of(a.whole(), b.whole()));
  }

  /** What there is to compare in a pair: speed, the user's scores, quality, and lost requests. */
  public synchronized List<Gauge> gauges(Pair pair) {
    Set<Gauge> gauges = new LinkedHashSet<>(trials.gauges(pair));
    Scenarios.of(pair).ifPresent(any -> gauges.add(Gauge.of(Metric.SCORE_POINTS)));
    if (pair.sides().anyMatch(side -> side.clean().size() < side.runs().size())) {
      gauges.add(Gauge.of(Metric.SUCCESS_RATE));
    }
    return List.copyOf(gauges);
  }

  public Optional<Contrast> of(Pair pair, Gauge gauge) {
    return of(pair, gauge, usualMargin);
  }

  /** Empty unless both sides have the figure. */
  public synchronized Optional<Contrast> of(Pair pair, Gauge gauge, double margin) {
    Metric metric = gauge.measure().metric();
    if (metric.equals(Metric.SUCCESS_RATE)) {
      return Optional.of(failures(pair, margin));
    }
    // Paired scenarios are one test and the sampled figures another, so they halve the chance.
    Optional<Scenarios> scenarios = Scenarios.of(pair);
    boolean both = scenarios.isPresent() && pair.a().leading().isPresent();
    double chance = trials.ofPair(pair) / (both ? 2 : 1);
    Optional<Contrast> points = scenarios.map(paired -> paired.judge(pair, margin, chance));
    if (points.isPresent() && metric.equals(Metric.SCORE_POINTS)) {
      return points;
    }
    Optional<Quantity> a = gauge.read(pair.a());
    Optional<Quantity> b = gauge.read(pair.b());
    if (a.isEmpty() || b.isEmpty() || Trials.NOT_SAMPLED.contains(metric)) {
      return Optional.empty();
    }
    Contrast open =
        Contrast.plain(
            pair,
            gauge.measure(),
            a.get(),
            b.get(),
            Verdict.UNDECIDED,
            Message.of("compare.reason.zero"));
    if (points.isPresent() && metric.equals(Metric.SCORE)) {
      // The overall score restates the points, so it takes their verdict.
      return points.map(judged -> open.ruled(judged.verdict(), judged.reason()));
    }
    boolean positive = pair.sides().allMatch(side -> LogSample.admits(side.values(gauge)));
    return Optional.of(
        reservations.review(positive ? decide(open, gauge, margin, chance) : open, gauge));
  }

  /** Why a pair's verdicts may mislead. */
  public List<Message> warnings(Pair pair) {
    return reservations.warnings(pair);
  }

  /** Whether the prefix cache served the two sides so differently that it may explain a change. */
  public boolean cacheMoved(Pair pair) {
    return reservations.cacheMoved(pair);
  }

  private Contrast decide(Contrast open, Gauge gauge, double margin, double chance) {
    Pair pair = open.pair();
    Optional<Trials.Trial> trial = trials.of(pair, gauge);
    Contrast tested =
        trial
            .map(known -> test(open, gauge, known, margin, trials.ofTest(pair, chance)))
            .orElseGet(
                () ->
                    open.because(
                            Message.of("compare.reason.no_noise")
                                .with("repeats", REPEATS_FOR_NOISE))
                        .needing(REPEATS_FOR_NOISE));
    double times =
        Performance.THROUGHPUTS.containsAll(gauge.metrics())
            ? BEYOND_NOISE
            : BEYOND_NOISE * BEYOND_NOISE;
    boolean noiseUnknown = trial.filter(known -> known.loan().fromRepeats()).isEmpty();
    if (tested.verdict() == Verdict.UNDECIDED
        && !pair.isRepeated()
        && noiseUnknown
        && open.size() >= Math.log(times)) {
      return open.ruled(
          Verdict.of(open.change().centre(), gauge),
          Message.of("compare.reason.gap").with("times", times));
    }
    return tested;
  }

  private static Contrast test(
      Contrast open, Gauge gauge, Trials.Trial trial, double margin, double level) {
    Difference difference = trial.difference();
    Interval change = difference.interval(open.change().centre(), level);
    Verdict verdict = Verdict.of(change, margin, gauge);
    boolean ofStarts = verdict == Verdict.UNDECIDED && difference.restsOnStarts();
    double repeats =
        verdict == Verdict.UNDECIDED && !ofStarts
            ? repeatsNeeded(open, difference, margin, level)
            : Double.NaN;
    String key =
        switch (verdict) {
          case BETTER, WORSE -> "compare.reason.clear";
          case SAME -> "compare.reason.same";
          case UNDECIDED ->
              ofStarts
                  ? "compare.reason.restart"
                  : Double.isNaN(repeats) ? "compare.reason.too_close" : "compare.reason.repeat";
        };
    Message reason =
        Message.of(key)
            .with("noise", difference.sd())
            .with(
                "source",
                difference.borrowed() ? trial.loan().source() : Message.of("compare.noise.own"))
            .with("margin", margin);
    return new Contrast(
        open.pair(),
        open.measure(),
        open.a(),
        open.b(),
        change,
        verdict,
        Double.isNaN(repeats) ? reason : reason.with("repeats", repeats),
        difference.sd(),
        repeats);
  }

  /** If the change is as measured: enough to clear zero, or to fit inside the margin. */
  private static double repeatsNeeded(
      Contrast open, Difference difference, double margin, double level) {
    double change = Math.abs(open.change().centre());
    double distance = change > margin ? open.size() : margin - change;
    int have = Math.min(open.pair().a().repeats().size(), open.pair().b().repeats().size());
    double needed = Math.max(have + 1.0, difference.repeatsToResolve(distance, level));
    return needed > MOST_REPEATS ? Double.NaN : needed;
  }

  /** Lost requests are a fact and need no estimate of noise. Every run counts. */
  private static Contrast failures(Pair pair, double margin) {
    Quantity a = successRate(pair.a());
    Quantity b = successRate(pair.b());
    double gap = b.value() - a.value();
    Verdict verdict = gap == 0 && a.value() > 0 ? Verdict.SAME : Verdict.UNDECIDED;
    if (Math.abs(gap) > margin) {
      verdict = gap > 0 ? Verdict.BETTER : Verdict.WORSE;
    }
    Message reason =
        Message.of("compare.reason.failures")
            .with("a", pair.a().runs().size() - pair.a().clean().size())
            .with("b", pair.b().runs().size() - pair.b().clean().size());
    return Contrast.plain(pair, Measure.of(Metric.SUCCESS_RATE), a, b, verdict, reason);
  }

  private static Quantity successRate(Cell cell) {
    double mean =
        cell.runs().stream()
            .mapToDouble(
                run ->
                    run.status() == BenchRun.Status.OK
                        ? 1
                        : Derived.value(run, Metric.SUCCESS_RATE))
            .average()
            .orElseThrow();
    return new Quantity(mean, Unit.SHARE, cell.runs().stream().map(BenchRun::origin).toList());
  }
}
