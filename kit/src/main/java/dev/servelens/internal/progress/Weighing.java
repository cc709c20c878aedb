package dev.servelens.internal.progress;

import dev.servelens.internal.check.Marker;
import dev.servelens.internal.compare.Judged;
import dev.servelens.internal.compare.Pairing;
import dev.servelens.internal.compare.Terms;
import dev.servelens.internal.decision.Balance;
import dev.servelens.internal.decision.Challenges;
import dev.servelens.internal.decision.Choice;
import dev.servelens.internal.evidence.Cell;
import dev.servelens.internal.evidence.Contrast;
import dev.servelens.internal.evidence.Contrasts;
import dev.servelens.internal.evidence.Evidence;
import dev.servelens.internal.evidence.Gauge;
import dev.servelens.internal.evidence.Lane;
import dev.servelens.internal.evidence.Pair;
import dev.servelens.internal.evidence.Target;
import dev.servelens.internal.evidence.Verdict;
import dev.servelens.internal.record.BenchRun;
import dev.servelens.internal.study.Dataset;
import dev.servelens.internal.vocabulary.Measure;
import dev.servelens.internal.vocabulary.Metric;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;

/** Weighs a configuration against the standing one at every workload and load that they share. */
final class Weighing {
  private final Dataset data;
  private final Terms terms;
  private final Predicate<BenchRun> fresh;
  private final List<Target> targets;

  /** What one workload and load shows. */
  private record Point(
      Attempt.Outcome outcome, Balance balance, Optional<Choice> choice, List<Target> missed) {
    boolean fallsShort() {
      return choice.filter(each -> each.stance() == Choice.Stance.NO_GO).isPresent();
    }

    boolean loses() {
      return outcome == Attempt.Outcome.WORSE || outcome == Attempt.Outcome.MISSES_TARGET;
    }
  }

  Weighing(Dataset data, Terms terms, Predicate<BenchRun> fresh) {
    this.data = data;
    this.terms = terms;
    this.fresh = fresh;
    this.targets = Target.all(data.wishes());
  }

  /** A candidate, as the decision page judges it. */
  Attempt of(String name, Lane lane) {
    String baseline = lane.baseline().orElseThrow();
    Evidence evidence = Evidence.of(data);
    List<Cell> own = cellsOf(name);
    List<Judged> pairs = judged(evidence.contrasts(), cellsOf(baseline), own);
    Challenges challenges = new Challenges(data);
    Marker marker = new Marker(data, targets);
    Lane duel = new Lane(lane.name(), Set.of(baseline, name), lane.baseline(), lane.stated());
    List<Point> points = new ArrayList<>();
    for (Judged judged : pairs) {
      Pair pair = judged.pair();
      List<Target> missed = marker.lost(pair.b(), marker.card(pair.a()));
      lead(judged)
          .flatMap(gauge -> challenges.of(duel, pair, gauge))
          .map(choice -> completed(choice, judged, lane))
          .ifPresent(
              choice ->
                  points.add(
                      new Point(
                          outcome(choice, missed), choice.balance(), Optional.of(choice), missed)));
    }

    return summed(name, false, pairs, points, own);
  }

  /** The standing configuration's new runs, which are this study, against its earlier ones. */
  Attempt again(String name, Dataset earlier) {
    Contrasts contrasts = Contrasts.between(earlier, data);
    List<Cell> own = cellsOf(name);
    List<Judged> pairs = judged(contrasts, Evidence.of(earlier).cells(), own);
    List<Point> points = new ArrayList<>();
    for (Judged judged : pairs) {
      lead(judged)
          .flatMap(gauge -> Balance.of(contrasts, judged.pair(), gauge, targets, List.of()))
          .map(balance -> withTracked(balance, judged))
          .ifPresent(
              balance ->
                  points.add(new Point(shown(balance), balance, Optional.empty(), List.of())));
    }
    return summed(name, true, pairs, points, own);
  }

  private List<Cell> cellsOf(String config) {
    return Evidence.of(data).cells().stream().filter(cell -> cell.config().equals(config)).toList();
  }

  private List<Judged> judged(Contrasts contrasts, List<Cell> a, List<Cell> b) {
    return Pairing.of(a, b, terms.across()).stream()
        .map(pair -> Judged.of(contrasts, pair, terms))
        .toList();
  }

  /** Lost requests, else the first tracked metric; another only where that shows no difference. */
  private static Optional<Gauge> lead(Judged judged) {
    Optional<Contrast> first = judged.leading();
    return first
        .filter(line -> line.verdict() != Verdict.SAME)
        .or(
            () ->
                judged.changes().stream().filter(line -> line.verdict().isDifferent()).findFirst())
        .or(() -> first)
        .map(line -> Gauge.of(line.measure()));
  }

  /**
   * With the tracked metrics that are shown to have changed, where the page would not list them.
   */
  private static Balance withTracked(Balance balance, Judged judged) {
    List<Contrast> lines = new ArrayList<>(balance.lines());
    for (Contrast change : judged.changes()) {
      Metric metric = change.measure().metric();
      if (change.verdict().isDifferent()
          && lines.stream()
              .noneMatch(
                  line ->
                      line.measure().metric().equals(metric)
                          && line.verdict() == change.verdict())) {
        lines.add(change);
      }
    }
    return new Balance(lines);
  }

  /** In its whole lane; a tracked metric that is worse, and has no target, is a cost too. */
  private Choice completed(Choice choice, Judged judged, Lane lane) {
    Balance balance = withTracked(choice.balance(), judged);
    boolean costs =
        worst(balance)
            .filter(
                loss ->
                    targets.stream()
                        .noneMatch(
                            target -> target.measure().metric().equals(loss.measure().metric())))
            .isPresent();
    Choice.Stance stance =
        choice.stance() == Choice.Stance.ADOPT && costs ? Choice.Stance.TRADE_OFF : choice.stance();
    return new Choice(lane, stance, balance, true, List.of(), choice.upsets());
  }

  private static Attempt.Outcome outcome(Choice choice, List<Target> missed) {
    Balance balance = choice.balance();
    Attempt.Outcome shown = shown(balance);
    boolean ahead = Challenges.isAhead(balance);
    return switch (choice.stance()) {
      case ADOPT, WITHIN -> Attempt.Outcome.BETTER;
      case TRADE_OFF -> Attempt.Outcome.MIXED;
      case DRAW -> Attempt.Outcome.SAME;
      case WRITTEN -> Attempt.Outcome.WRITTEN;
      case UNLIKE -> Attempt.Outcome.UNLIKE;
      case DEPENDS -> ahead ? Attempt.Outcome.MIXED : Attempt.Outcome.UNDECIDED;
      case LIKELY ->
          balance.losses().isEmpty() && choice.upsets().isEmpty()
              ? Attempt.Outcome.UNDECIDED
              : Attempt.Outcome.MIXED;
      case OPEN, LOAD ->
          ahead && worst(balance).isPresent() ? Attempt.Outcome.MIXED : Attempt.Outcome.UNDECIDED;
      case KEEP, NO_GO -> {
        if (shown == Attempt.Outcome.WORSE || shown == Attempt.Outcome.MIXED) {
          yield ahead ? Attempt.Outcome.MIXED : shown;
        }
        if (!missed.isEmpty()) {
          yield ahead ? Attempt.Outcome.MIXED : Attempt.Outcome.MISSES_TARGET;
        }
        yield shown == Attempt.Outcome.BETTER && choice.stance() == Choice.Stance.KEEP
            ? Attempt.Outcome.MIXED
            : shown;
      }
    };
  }

  /** What the proven changes alone amount to. */
  private static Attempt.Outcome shown(Balance balance) {
    if (balance.pair().sides().anyMatch(side -> side.source() == BenchRun.Kind.PROSE)) {
      return Attempt.Outcome.WRITTEN;
    }
    boolean gains = balance.lines().stream().anyMatch(line -> line.verdict() == Verdict.BETTER);
    if (worst(balance).isPresent()) {
      return gains ? Attempt.Outcome.MIXED : Attempt.Outcome.WORSE;
    }
    if (gains) {
      return Attempt.Outcome.BETTER;
    }
    return balance.lead().verdict() == Verdict.SAME
        ? Attempt.Outcome.SAME
        : Attempt.Outcome.UNDECIDED;
  }

  private static Optional<Contrast> worst(Balance balance) {
    return Optional.of(balance.lead())
        .filter(line -> line.verdict() == Verdict.WORSE)
        .or(() -> Contrast.largest(balance.lines().stream(), Verdict.WORSE));
  }

  private Attempt summed(
      String name, boolean again, List<Judged> pairs, List<Point> points, List<Cell> own) {
    List<Cell> renewed = own.stream().filter(cell -> cell.runs().stream().anyMatch(fresh)).toList();
    List<Cell> unpaired = new ArrayList<>(renewed);
    pairs.stream()
        .filter(judged -> !judged.changes().isEmpty())
        .forEach(judged -> unpaired.remove(judged.pair().b()));
    if (points.isEmpty() || (!renewed.isEmpty() && unpaired.size() == renewed.size())) {
      Optional<Balance> none = Optional.empty();
      return new Attempt(
          name,
          again,
          pairs,
          Attempt.Outcome.UNPAIRED,
          none,
          Optional.empty(),
          Optional.empty(),
          List.of(),
          unpaired);
    }
    // A load at which neither meets the targets decides nothing where another load does.
    boolean anyWithin = !points.stream().allMatch(Point::fallsShort);
    List<Point> order =
        points.stream()
            .filter(point -> !anyWithin || !point.fallsShort())
            .sorted(
                Comparator.comparing(Point::outcome)
                    .thenComparingInt(point -> rank(point.balance.lead().measure()))
                    .thenComparing(point -> !point.balance.lead().verdict().isDifferent())
                    .thenComparingDouble(point -> -point.balance.lead().size()))
            .toList();
    Point told = order.get(0);
    Optional<Point> gain =
        order.stream()
            .filter(point -> Challenges.isAhead(point.balance) && !point.loses())
            .filter(point -> point.outcome.compareTo(Attempt.Outcome.BETTER) <= 0)
            .findFirst();
    Optional<Point> loss =
        order.stream()
            .filter(
                point ->
                    point.loses()
                        || (point.outcome == Attempt.Outcome.MIXED
                            && !Challenges.isAhead(point.balance)))
            // A loss that is not proven does not outweigh a gain at another load.
            .filter(point -> gain.isEmpty() || point.loses() || worst(point.balance).isPresent())
            .findFirst();
    if (loss.isEmpty()
        && gain.isPresent()
        && !Challenges.isAhead(told.balance)
        && worst(told.balance).isEmpty()) {
      told = gain.get();
    }
    Attempt.Outcome outcome = told.outcome;
    Optional<Contrast> elsewhere = Optional.empty();
    if (loss.isPresent() && (gain.isPresent() || outcome == Attempt.Outcome.BETTER)) {
      outcome = Attempt.Outcome.MIXED;
      elsewhere = worst(loss.get().balance);
      told = elsewhere.isPresent() ? gain.orElse(told) : loss.get();
    }
    Optional<Choice> choice = told.choice;
    if (elsewhere.isPresent()) {
      List<Contrast> upsets = List.of(elsewhere.get());
      choice =
          choice.map(
              one ->
                  new Choice(
                      one.lane(), Choice.Stance.DEPENDS, one.balance(), true, List.of(), upsets));
    }
    // A gain that is free at its own load may have its cost at another.
    if (outcome == Attempt.Outcome.BETTER && worst(told.balance).isEmpty()) {
      elsewhere =
          Contrast.largest(
              points.stream().flatMap(point -> point.balance.lines().stream()), Verdict.WORSE);
    }
    return new Attempt(
        name,
        again,
        pairs,
        outcome,
        Optional.of(told.balance),
        choice,
        elsewhere,
        told.missed,
        unpaired);
  }

  /** The place of a measure among those tracked; another comes last. */
  int rank(Measure measure) {
    int place = terms.measures().indexOf(measure);
    return place < 0 ? terms.measures().size() : place;
  }
}
