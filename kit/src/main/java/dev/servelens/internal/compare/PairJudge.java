package dev.servelens.internal.compare;

import dev.servelens.internal.evidence.Derived;
import dev.servelens.internal.evidence.Difference;
import dev.servelens.internal.evidence.Interval;
import dev.servelens.internal.evidence.LogSample;
import dev.servelens.internal.evidence.Multiplicity;
import dev.servelens.internal.evidence.Score;
import dev.servelens.internal.record.Quantity;
import dev.servelens.internal.record.Run;
import dev.servelens.internal.study.Dataset;
import dev.servelens.internal.study.Point;
import dev.servelens.internal.vocabulary.Measure;
import dev.servelens.internal.vocabulary.Message;
import dev.servelens.internal.vocabulary.Metric;
import dev.servelens.internal.vocabulary.Unit;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Gives the verdicts on one pair at a time. */
final class PairJudge {
  /** No benchmark repeats better than this, however closely a few runs happen to agree. */
  private static final double LEAST_NOISE = 0.001;

  private static final int REPEATS_FOR_NOISE = 3;
  private static final int MOST_REPEATS = 100;

  private final Terms terms;
  private final double alpha;
  private final List<Score> scores;
  private final NoisePool pool;
  private final Reservations doubts;

  /** A metric's figures on both sides, before the level of the test is known. */
  private record Trial(
      Measure measure, Quantity a, Quantity b, Optional<Difference> contrast, Message source) {}

  /** Each pair may be called different by chance with probability {@code alpha}. */
  PairJudge(List<Dataset> studies, Terms terms, double alpha) {
    this.terms = terms;
    this.alpha = alpha;
    this.scores = Score.all(studies.get(0).wishes());
    this.pool = new NoisePool(studies.stream().flatMap(study -> study.points().stream()).toList());
    this.doubts = new Reservations(studies);
  }

  Judged judge(Pair pair) {
    Optional<Scenarios> scenarios =
        Scenarios.of(pair)
            .filter(
                any ->
                    terms.measures().isEmpty()
                        || terms.measures().stream().anyMatch(PairJudge::isQuality));
    List<Trial> trials =
        Gauge.all(pair, terms, scores).stream()
            .filter(gauge -> scenarios.isEmpty() || !isQuality(gauge.measure()))
            .flatMap(gauge -> trial(pair, gauge).stream())
            .toList();
    double[] probabilities =
        trials.stream()
            .flatMap(trial -> trial.contrast.stream())
            .mapToDouble(Difference::probability)
            .toArray();
    double share = scenarios.isPresent() && probabilities.length > 0 ? alpha / 2 : alpha;
    double level = Multiplicity.level(probabilities, share);
    List<Change> changes = new ArrayList<>();
    trials.forEach(trial -> changes.add(doubts.review(pair, decide(pair, trial, level))));
    scenarios.ifPresent(
        paired -> changes.addAll(quality(pair, paired.judge(terms.margin(), share))));
    failures(pair).ifPresent(changes::add);
    return new Judged(pair, changes, doubts.warnings(pair), scenarios.orElse(null));
  }

  private static boolean isQuality(Measure measure) {
    return measure.metric().equals(Metric.SCORE) || measure.metric().equals(Metric.SCORE_POINTS);
  }

  /** The overall score restates the points, so it takes their verdict. */
  private static List<Change> quality(Pair pair, Change points) {
    Optional<Quantity> a = pair.a().median(Metric.SCORE);
    Optional<Quantity> b = pair.b().median(Metric.SCORE);
    return a.isEmpty() || b.isEmpty()
        ? List.of(points)
        : List.of(
            Change.plain(
                Measure.of(Metric.SCORE), a.get(), b.get(), points.verdict(), points.reason()),
            points);
  }

  private Optional<Trial> trial(Pair pair, Gauge gauge) {
    Optional<Quantity> a = Derived.median(gauge.read(pair.a()));
    Optional<Quantity> b = Derived.median(gauge.read(pair.b()));
    if (a.isEmpty() || b.isEmpty()) {
      return Optional.empty();
    }
    double[] first = gauge.values(pair.a());
    double[] second = gauge.values(pair.b());
    if (!LogSample.admits(first) || !LogSample.admits(second)) {
      return Optional.of(
          new Trial(
              gauge.measure(),
              a.get(),
              b.get(),
              Optional.empty(),
              Message.of("compare.reason.zero")));
    }
    NoisePool.Loan loan = pool.lend(pair, gauge);
    Optional<Difference> contrast =
        Difference.of(
            LogSample.of(first), LogSample.of(second), loan.noise(), floor(pair, gauge.measure()));
    Message source =
        contrast
            .map(known -> known.borrowed() ? loan.source() : Message.of("compare.noise.own"))
            .orElse(Message.of("compare.reason.no_noise").with("repeats", REPEATS_FOR_NOISE));
    return Optional.of(new Trial(gauge.measure(), a.get(), b.get(), contrast, source));
  }

  /** Figures printed with few digits agree exactly without being exact. */
  private static double floor(Pair pair, Measure measure) {
    return Stream.of(pair.a(), pair.b())
        .flatMap(point -> point.figures(measure).stream())
        .mapToDouble(figure -> figure.rounding() / figure.value())
        .reduce(LEAST_NOISE, Math::max);
  }

  private Change decide(Pair pair, Trial trial, double level) {
    if (trial.contrast.isEmpty()) {
      Change unknown =
          Change.plain(trial.measure, trial.a, trial.b, Verdict.UNDECIDED, trial.source);
      return trial.a.value() > 0 && trial.b.value() > 0
          ? unknown.needing(REPEATS_FOR_NOISE)
          : unknown;
    }
    Difference contrast = trial.contrast.get();
    Interval change = contrast.interval(Change.between(trial.a, trial.b), level);
    Verdict verdict = Verdict.of(change, terms.margin(), trial.measure.metric().direction());
    double repeats =
        verdict == Verdict.UNDECIDED
            ? repeatsNeeded(pair, contrast, change.centre(), level)
            : Double.NaN;
    String key =
        switch (verdict) {
          case BETTER, WORSE -> "compare.reason.clear";
          case SAME -> "compare.reason.same";
          case UNDECIDED ->
              Double.isNaN(repeats) ? "compare.reason.too_close" : "compare.reason.repeat";
        };
    Message reason =
        Message.of(key)
            .with("noise", contrast.sd())
            .with("source", trial.source)
            .with("margin", terms.margin());
    return new Change(
        trial.measure,
        trial.a,
        trial.b,
        change,
        verdict,
        Double.isNaN(repeats) ? reason : reason.with("repeats", repeats),
        contrast.sd(),
        repeats);
  }

  /** If the change is as measured: enough to clear zero, or to fit inside the margin. */
  private double repeatsNeeded(Pair pair, Difference contrast, double change, double level) {
    double distance =
        Math.abs(change) > terms.margin()
            ? Math.abs(Math.log1p(change))
            : terms.margin() - Math.abs(change);
    int have = Math.min(Derived.counted(pair.a()).size(), Derived.counted(pair.b()).size());
    double needed = Math.max(have + 1.0, contrast.repeatsToResolve(distance, level));
    return needed > MOST_REPEATS ? Double.NaN : needed;
  }

  /** Lost requests are a fact and need no estimate of noise. Every repeat counts. */
  private Optional<Change> failures(Pair pair) {
    boolean asked = terms.measures().contains(Measure.of(Metric.SUCCESS_RATE));
    if (!asked
        && Stream.of(pair.a(), pair.b())
            .allMatch(point -> point.clean().size() == point.runs().size())) {
      return Optional.empty();
    }
    Quantity a = successRate(pair.a());
    Quantity b = successRate(pair.b());
    double gap = b.value() - a.value();
    Verdict verdict = gap == 0 && a.value() > 0 ? Verdict.SAME : Verdict.UNDECIDED;
    if (Math.abs(gap) > terms.margin()) {
      verdict = gap > 0 ? Verdict.BETTER : Verdict.WORSE;
    }
    Message reason =
        Message.of("compare.reason.failures")
            .with("a", pair.a().runs().size() - pair.a().clean().size())
            .with("b", pair.b().runs().size() - pair.b().clean().size());
    return Optional.of(Change.plain(Measure.of(Metric.SUCCESS_RATE), a, b, verdict, reason));
  }

  private static Quantity successRate(Point point) {
    double mean =
        point.runs().stream().mapToDouble(PairJudge::succeeded).average().orElse(Double.NaN);
    return new Quantity(mean, Unit.SHARE, point.runs().stream().map(Run::origin).toList());
  }

  private static double succeeded(Run run) {
    return run.status() == Run.Status.OK ? 1 : Derived.value(run, Metric.SUCCESS_RATE);
  }
}
