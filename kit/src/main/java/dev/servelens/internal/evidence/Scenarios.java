package dev.servelens.internal.evidence;

import dev.servelens.internal.record.Figure;
import dev.servelens.internal.record.Quantity;
import dev.servelens.internal.vocabulary.Coded;
import dev.servelens.internal.vocabulary.Measure;
import dev.servelens.internal.vocabulary.Message;
import dev.servelens.internal.vocabulary.Metric;
import dev.servelens.internal.vocabulary.Tone;
import dev.servelens.internal.vocabulary.Unit;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/** The per-scenario quality scores that both sides of a pair have. */
public record Scenarios(List<Scenario> all) {
  /** What became of a scenario. */
  public enum Outcome implements Coded {
    /** B has fewer points. */
    REGRESSED,
    /** B has more points. */
    FIXED,
    /** Both have the same points, short of full marks. */
    BOTH_FAIL,
    BOTH_PASS;

    @Override
    public String labelPrefix() {
      return "compare.scenario";
    }

    @Override
    public Tone tone() {
      return this == FIXED ? Tone.GOOD : this == REGRESSED ? Tone.BAD : Tone.NEUTRAL;
    }
  }

  /** One scenario's median points on each side. */
  public record Scenario(String id, Quantity a, Quantity b, Outcome outcome) {}

  /** Full marks are the most points that any scenario got. */
  public static Optional<Scenarios> of(Pair pair) {
    List<Metric> shared =
        pair.a().runs().stream()
            .flatMap(run -> run.figures().stream())
            .map(Figure::metric)
            .filter(metric -> metric.scenarioId().isPresent())
            .distinct()
            .filter(
                metric ->
                    pair.a().median(metric).isPresent() && pair.b().median(metric).isPresent())
            .toList();
    double full =
        shared.stream()
            .flatMap(metric -> Stream.of(points(pair.a(), metric), points(pair.b(), metric)))
            .mapToDouble(Quantity::value)
            .max()
            .orElse(0);
    List<Scenario> all = shared.stream().map(metric -> scenario(pair, metric, full)).toList();
    return all.isEmpty() ? Optional.empty() : Optional.of(new Scenarios(all));
  }

  private static Quantity points(Cell point, Metric metric) {
    return point.median(metric).orElseThrow();
  }

  private static Scenario scenario(Pair pair, Metric metric, double full) {
    Quantity a = points(pair.a(), metric);
    Quantity b = points(pair.b(), metric);
    Outcome level = a.value() < full || full == 0 ? Outcome.BOTH_FAIL : Outcome.BOTH_PASS;
    Outcome outcome =
        b.value() > a.value() ? Outcome.FIXED : b.value() < a.value() ? Outcome.REGRESSED : level;
    return new Scenario(metric.scenarioId().orElseThrow(), a, b, outcome);
  }

  public int count(Outcome outcome) {
    return (int) all.stream().filter(scenario -> scenario.outcome == outcome).count();
  }

  /** The counts and the paired test, in words. */
  public Message summary() {
    return Message.of("compare.reason.scenarios")
        .with("fixed", count(Outcome.FIXED))
        .with("regressed", count(Outcome.REGRESSED))
        .with("common", count(Outcome.BOTH_FAIL))
        .with("all", all.size())
        .with("p", probability());
  }

  private double probability() {
    return SignTest.probability(count(Outcome.FIXED), count(Outcome.REGRESSED));
  }

  /** The verdict on the points of the shared scenarios, in which the scenario is the sample. */
  Contrast judge(Pair pair, double margin, double alpha) {
    Quantity a = total(Scenario::a);
    Quantity b = total(Scenario::b);
    Noise noise =
        Noise.of(all.stream().mapToDouble(each -> each.b.value() - each.a.value()).toArray());
    double change = Contrast.between(a, b);
    double half =
        noise.isKnown()
            ? Student.critical(alpha, noise.freedom())
                * noise.sd()
                * Math.sqrt(all.size())
                / a.value()
            : Double.NaN;
    Interval interval = new Interval(change, change - half, change + half);
    int net = count(Outcome.FIXED) - count(Outcome.REGRESSED);
    Verdict verdict = Math.abs(change) + half <= margin ? Verdict.SAME : Verdict.UNDECIDED;
    if (verdict != Verdict.SAME && probability() < alpha && net * (b.value() - a.value()) > 0) {
      verdict = net > 0 ? Verdict.BETTER : Verdict.WORSE;
    }
    Message reason =
        verdict.isDifferent()
            ? summary()
            : Message.of("compare.reason.wash").with("counts", summary());
    return new Contrast(
        pair,
        Measure.of(Metric.SCORE_POINTS),
        a,
        b,
        interval,
        verdict,
        reason,
        Double.NaN,
        Double.NaN);
  }

  private Quantity total(Function<Scenario, Quantity> side) {
    return new Quantity(
        all.stream().map(side).mapToDouble(Quantity::value).sum(),
        Unit.NONE,
        side.apply(all.get(0)).origins());
  }
}
