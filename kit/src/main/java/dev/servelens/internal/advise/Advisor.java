package dev.servelens.internal.advise;

import dev.servelens.internal.check.Card;
import dev.servelens.internal.check.Marker;
import dev.servelens.internal.evidence.Cell;
import dev.servelens.internal.evidence.Evidence;
import dev.servelens.internal.evidence.Ranking;
import dev.servelens.internal.evidence.Score;
import dev.servelens.internal.evidence.Target;
import dev.servelens.internal.fit.Fitted;
import dev.servelens.internal.fit.Gaps;
import dev.servelens.internal.fit.Inputs;
import dev.servelens.internal.fit.Models;
import dev.servelens.internal.fit.Observation;
import dev.servelens.internal.fit.Sweep;
import dev.servelens.internal.record.BenchRun;
import dev.servelens.internal.record.InputException;
import dev.servelens.internal.study.Dataset;
import dev.servelens.internal.study.Derived;
import dev.servelens.internal.vocabulary.Message;
import dev.servelens.internal.vocabulary.Setting;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Advice on one sweep, for the workload that comes first in the evidence. */
public final class Advisor {
  private static final int NEXT_RUNS = 3;
  private static final int SHORTLIST = 40;

  /** A predicted lead smaller than this share is no reason to leave the best measured point. */
  private static final double NEGLIGIBLE = 0.01;

  /** The best predicted point is to have at least this chance of meeting the limits, if any has. */
  private static final double LIKELY = 0.5;

  private final Marker marker;
  private final Fitted fitted;
  private final Sweep sweep;
  private final Goal goal;
  private final List<Target> targets;
  private final Outlook outlook;
  private final List<Outlook> limits;
  private final List<String> workload;

  private final int precedence;
  private final Optional<Ranking> ranking;

  /** The cells of the workload that have a sound figure for the goal. */
  private final Map<Cell, Pick> measured = new LinkedHashMap<>();

  private Advisor(Dataset data, Fitted fitted, Goal goal, List<Target> targets) {
    this.marker = new Marker(data, targets);
    this.fitted = fitted;
    this.sweep = fitted.sweep();
    this.goal = goal;
    this.targets = targets;
    outlook = new Outlook(fitted, goal);
    limits = targets.stream().map(target -> new Outlook(fitted, new Goal(target.gauge()))).toList();
    workload =
        sweep.factors().stream()
            .flatMap(factor -> factor.names().stream())
            .filter(name -> Setting.partOf(name) == Setting.Part.WORKLOAD)
            .toList();
    Map<Cell, Observation> sound = new LinkedHashMap<>();
    for (Observation each : sweep.observations()) {
      each.cell()
          .filter(cell -> cell.isSound(goal.gauge()))
          .ifPresent(cell -> sound.put(cell, each));
    }
    Evidence evidence = Evidence.of(data);
    List<Cell> cells = evidence.main(List.copyOf(sound.keySet()));
    cells.forEach(
        cell -> measured.put(cell, measure(cell, Objects.requireNonNull(sound.get(cell)))));
    precedence = cells.stream().mapToInt(evidence::precedence).findFirst().orElse(0);
    ranking = marker.ranking(cells, goal.gauge());
  }

  /** One for each scope whose runs have the goal and every limited quantity, the main one first. */
  public static List<Advisor> of(Models models, Goal goal, List<Target> targets) {
    List<Fitted> fits =
        goal.terms().stream()
            .map(term -> models.fits(term.measure()))
            .filter(each -> !each.isEmpty())
            .findFirst()
            .orElse(List.of());
    return fits.stream()
        .filter(each -> !each.sweep().scope().isLog())
        .map(each -> new Advisor(models.sweeps().data(), each, goal, targets))
        .filter(Advisor::hasFigures)
        .sorted(Comparator.comparingInt(each -> each.precedence))
        .toList();
  }

  /** As {@link #of}, but says what is missing when there is none. */
  public static List<Advisor> required(Models models, Goal goal, List<Target> targets) {
    List<Advisor> advisors = of(models, goal, targets);
    if (!advisors.isEmpty()) {
      return advisors;
    }
    if (goal.perGpu() && !of(models, Goal.THROUGHPUT, targets).isEmpty()) {
      throw new InputException(Message.of("advise.no_gpus"));
    }
    List<Goal> wanted =
        Stream.concat(Stream.of(goal), targets.stream().map(target -> new Goal(target.gauge())))
            .toList();
    List<BenchRun> runs = models.sweeps().data().runs();
    for (Score.Term term : wanted.stream().flatMap(each -> each.terms().stream()).toList()) {
      if (runs.stream().allMatch(run -> Derived.of(run, term.measure()).isEmpty())) {
        throw models.missing(term.measure());
      }
    }
    List<String> names = wanted.stream().map(Goal::name).toList();
    throw new InputException(Message.of("advise.not_together").with("names", names));
  }

  public Fitted fitted() {
    return fitted;
  }

  /** The best measured point within the limits or, if none is, the nearest to them. */
  private Pick best() {
    return ranking
        .map(known -> measured.get(known.best()))
        .orElseGet(
            () ->
                Ranking.order(measured.keySet(), goal.gauge()).stream()
                    .map(measured::get)
                    .min(Comparator.comparingDouble(this::excess))
                    .orElseThrow());
  }

  public Recommendation plan() {
    Pick best = best();
    if (!fitted.hasModel()) {
      List<Pick> gaps =
          Gaps.toAdd(sweep, best.point(), fitted.feasible(), NEXT_RUNS).stream()
              .map(point -> Pick.unknown(point, targets.size()))
              .toList();
      return new Recommendation(
          fitted, goal, targets, workload, ranking, best, Optional.empty(), gaps);
    }
    List<Pick> picks = predict(Candidates.around(sweep, best.point()), best);
    List<Pick> next = next(picks, NEXT_RUNS);
    return new Recommendation(
        fitted, goal, targets, workload, ranking, best, bestPredicted(picks, best), next);
  }

  /** The one of these unmeasured points to run next; the sweep must have a model. */
  public Optional<Pick> nextAmong(List<Map<String, Object>> choices) {
    Pick best = best();
    List<Inputs> points =
        choices.stream().map(choice -> sweep.complete(best.point(), choice)).toList();
    return next(predict(points, best), 1).stream().findFirst();
  }

  private boolean hasFigures() {
    return !measured.isEmpty()
        && IntStream.range(0, targets.size())
            .allMatch(
                i ->
                    measured.values().stream()
                        .anyMatch(pick -> Double.isFinite(pick.limits().get(i).value())));
  }

  private Pick measure(Cell cell, Observation observation) {
    List<Expectation> values = new ArrayList<>();
    for (Card.Mark mark : marker.card(cell).marks()) {
      boolean spoiled = cell.spoiler(mark.target().gauge()).isPresent();
      values.add(spoiled ? Expectation.UNKNOWN : Expectation.measured(mark.value()));
    }
    Expectation value = Expectation.measured(goal.gauge().read(cell));
    double chance = marker.admits(cell) ? 1 : 0;
    return new Pick(
        observation.inputs(), value, values, chance, Double.NaN, false, Optional.of(observation));
  }

  private double chance(List<Expectation> values) {
    return IntStream.range(0, targets.size())
        .mapToDouble(i -> values.get(i).chanceOf(targets.get(i)))
        .reduce(1, (a, b) -> a * b);
  }

  /** The shares by which the limits are missed. A missing figure misses by far. */
  private double excess(Pick pick) {
    double excess = 0;
    for (int i = 0; i < targets.size(); i++) {
      double value = pick.limits().get(i).value();
      double limit = targets.get(i).limit();
      double share = Math.abs(value - limit) / (limit == 0 ? 1 : Math.abs(limit));
      excess +=
          targets.get(i).accepts(value)
              ? 0
              : Double.isNaN(share) ? Double.POSITIVE_INFINITY : share;
    }
    return excess;
  }

  private List<Pick> predict(List<Inputs> points, Pick best) {
    List<Pick> picks = new ArrayList<>();
    for (Inputs point : points) {
      Expectation value = outlook.at(point);
      if (Double.isFinite(value.value()) && !fitted.feasible().excludes(point)) {
        List<Expectation> values = limits.stream().map(limit -> limit.at(point)).toList();
        double chance = chance(values);
        double gain =
            best.chance() == 1
                ? chance
                    * value.expectedGain(best.goal().value(), goal.gauge().sign())
                    / Math.abs(best.goal().value())
                : Double.NaN;
        boolean outside = !fitted.smoothModel().outside(point).isEmpty();
        picks.add(new Pick(point, value, values, chance, gain, outside, Optional.empty()));
      }
    }
    return picks;
  }

  /**
   * Of the likely points, that with the most goal once its risk is counted. A point measured to
   * miss a limit is none.
   */
  private Optional<Pick> bestPredicted(List<Pick> picks, Pick best) {
    Predicate<Inputs> missed =
        point ->
            sweep
                .at(point)
                .flatMap(Observation::cell)
                .filter(cell -> !marker.admits(cell))
                .isPresent();
    List<Pick> inside =
        picks.stream().filter(pick -> !pick.extrapolated() && !missed.test(pick.point())).toList();
    Optional<Pick> top =
        inside.stream()
            .filter(pick -> pick.chance() >= LIKELY)
            .max(Comparator.comparingDouble(this::merit));
    if (top.isEmpty()) {
      return inside.stream()
          .filter(pick -> pick.chance() > NEGLIGIBLE)
          .max(Comparator.comparingDouble(Pick::chance));
    }
    double enough = merit(top.get()) - NEGLIGIBLE * Math.abs(merit(top.get()));
    return inside.stream()
        .filter(
            pick ->
                sweep.key(pick.point()).equals(sweep.key(best.point())) && merit(pick) >= enough)
        .findFirst()
        .or(() -> top);
  }

  private double merit(Pick pick) {
    double value = goal.gauge().sign() * pick.goal().value();
    return value - (1 - pick.chance()) * Math.abs(value);
  }

  /**
   * By expected gain or, until something meets the limits, by the chance of doing so. Each choice
   * takes from the others the share of their promise that it would settle too.
   */
  private List<Pick> next(List<Pick> picks, int count) {
    ToDoubleFunction<Pick> promise =
        pick -> Double.isNaN(pick.gain()) ? pick.chance() : pick.gain();
    List<Pick> open =
        new ArrayList<>(
            picks.stream()
                .filter(pick -> sweep.at(pick.point()).isEmpty())
                .sorted(Comparator.comparingDouble(promise).reversed())
                .limit(SHORTLIST)
                .toList());
    double[] worth = open.stream().mapToDouble(promise).toArray();
    List<Pick> chosen = new ArrayList<>();
    while (chosen.size() < Math.min(count, open.size())) {
      int top =
          IntStream.range(0, worth.length)
              .reduce((a, b) -> worth[b] > worth[a] ? b : a)
              .orElseThrow();
      chosen.add(open.get(top));
      worth[top] = -1;
      for (int i = 0; i < worth.length && chosen.size() < count; i++) {
        if (worth[i] > 0) {
          double shared =
              fitted.smoothModel().correlation(open.get(top).point(), open.get(i).point());
          worth[i] *= 1 - Math.pow(shared, 2);
        }
      }
    }
    return chosen;
  }
}
