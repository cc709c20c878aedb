package dev.servelens.internal.decision;

import dev.servelens.internal.check.Marker;
import dev.servelens.internal.evidence.Cell;
import dev.servelens.internal.evidence.Contrast;
import dev.servelens.internal.evidence.Course;
import dev.servelens.internal.evidence.Evidence;
import dev.servelens.internal.evidence.Field;
import dev.servelens.internal.evidence.Gauge;
import dev.servelens.internal.evidence.Lane;
import dev.servelens.internal.evidence.Lanes;
import dev.servelens.internal.evidence.Lineup;
import dev.servelens.internal.evidence.Pair;
import dev.servelens.internal.evidence.Performance;
import dev.servelens.internal.evidence.Ranking;
import dev.servelens.internal.evidence.Rivalry;
import dev.servelens.internal.evidence.StudyDesign;
import dev.servelens.internal.evidence.Target;
import dev.servelens.internal.evidence.Verdict;
import dev.servelens.internal.opening.Gauges;
import dev.servelens.internal.opening.Opening;
import dev.servelens.internal.record.BenchRun;
import dev.servelens.internal.study.Baselines;
import dev.servelens.internal.study.Dataset;
import dev.servelens.internal.vocabulary.NameValues;
import dev.servelens.internal.vocabulary.Setting;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Picks each lane's candidate and baseline, and says what follows. Every verdict is the evidence's.
 */
final class Choices {
  /**
   * On the log scale: an unproven lead of this size is worth leaning on, and half of it an upset.
   */
  private static final double WIDE = 0.2;

  /** A candidate that loses on one workload in so many is no general answer. */
  private static final int WORKLOADS_A_LOSS = 3;

  private static final Pattern PRECISION =
      Pattern.compile(
          "[-_. (]++(?:(?:nv|mx)?fp\\d|bf16|f16|int\\d|awq|gptq|gguf|w\\da\\d|i?q\\d|ud-|quantized).*");

  private final Dataset data;
  private final Evidence evidence;
  private final StudyDesign design;
  private final List<Target> targets;
  private final Marker marker;

  /** Rivals in one figure; the first is the leader. */
  private record Race(List<Cell> order, Gauge gauge, List<Cell> ties) {}

  Choices(Dataset data) {
    this.data = data;
    this.evidence = Evidence.of(data);
    this.design = StudyDesign.of(data);
    this.targets = Target.all(data.wishes());
    this.marker = new Marker(data, targets);
  }

  /** Empty for a lane that has neither rivals nor a ladder of loads. */
  Optional<Choice> of(Lane lane, Optional<Opening.Contest> told) {
    List<Cell> cells = design.points().stream().filter(lane::has).toList();
    boolean byPeaks = !targets.isEmpty() || design.isSearch() || Lanes.of(data).all().size() > 1;
    Optional<Race> ofOpening =
        told.filter(any -> !byPeaks).flatMap(contest -> race(contest.cells(), contest.gauge()));
    return ofOpening
        .or(() -> race(evidence.main(cells), Field.speedOf(evidence.main(cells))))
        .or(
            () ->
                design.lineups().stream()
                    .map(Lineup::cells)
                    .filter(cells::containsAll)
                    .flatMap(met -> race(met, Field.speedOf(met)).stream())
                    .findFirst())
        .flatMap(race -> choice(lane, race, cells))
        .or(() -> load(lane, evidence.main(cells)));
  }

  /** The author's candidate against the baseline or, if it is the baseline, its best rival. */
  Optional<Choice> ofChosen(Choice own, String config) {
    Pair pair = own.pair();
    if (pair.sides().map(Cell::config).anyMatch(config::equals)) {
      return Optional.of(own);
    }
    Gauge gauge = Gauge.of(own.balance().lead().measure());
    Cell against = own.onBaseline() ? pair.a() : pair.b();
    return met(against, config, gauge)
        .map(met -> new Pair(met.b(), met.a()))
        .flatMap(met -> judged(own.lane(), met, gauge, own.onBaseline(), List.of()));
  }

  /** One configuration, there B, against another cell's. */
  Optional<Balance> against(Cell other, String config, Gauge gauge) {
    return met(other, config, gauge).flatMap(met -> balance(new Pair(met.b(), met.a()), gauge));
  }

  /** Those within the targets come first and, where none is, those that miss fewest. */
  private Optional<Race> race(List<Cell> cells, Gauge gauge) {
    Optional<Ranking> within = marker.ranking(cells, gauge);
    List<Cell> others = new ArrayList<>(Ranking.order(cells, gauge));
    if (within.isEmpty()) {
      others.sort(Comparator.comparingInt(cell -> marker.card(cell).missed().size()));
    }
    List<Cell> order =
        Performance.grouped(
                Stream.concat(
                        within.stream().flatMap(ranking -> ranking.leaders().stream()),
                        others.stream())
                    .toList(),
                Cell::config)
            .stream()
            .map(own -> own.get(0))
            .toList();
    return order.size() < 2
        ? Optional.empty()
        : Optional.of(new Race(order, gauge, within.map(Ranking::ties).orElse(List.of())));
  }

  private Optional<Choice> choice(Lane lane, Race race, List<Cell> cells) {
    Cell leader = race.order.get(0);
    Optional<String> baseline =
        lane.baseline()
            .filter(
                name -> name.equals(leader.config()) || met(leader, name, race.gauge).isPresent())
            .or(
                () ->
                    race.order.stream().map(Cell::config).filter(Baselines::isNamedSo).findFirst());
    boolean leads = baseline.equals(Optional.of(leader.config()));
    Stream<String> rivals =
        Stream.concat(
            baseline.filter(any -> !leads).stream(), race.order.stream().skip(1).map(Cell::config));
    return rivals
        .flatMap(rival -> met(leader, rival, race.gauge).stream())
        .map(pair -> leads ? new Pair(pair.b(), pair.a()) : pair)
        .flatMap(
            pair ->
                judged(
                    lane,
                    pair,
                    race.gauge,
                    baseline.equals(Optional.of(pair.a().config())),
                    race.ties)
                    .stream())
        .findFirst()
        .filter(choice -> cells.contains(choice.pair().b()) || cells.contains(choice.pair().a()));
  }

  /** A rival, A, beside a cell: at its very point or, failing that, where the two last met. */
  private Optional<Pair> met(Cell cell, String rival, Gauge gauge) {
    List<Cell> own =
        design.points().stream().filter(each -> each.series().equals(cell.series())).toList();
    return Stream.concat(Stream.of(cell), Ranking.order(own, gauge).stream())
        .flatMap(
            each ->
                beside(each, gauge)
                    .filter(other -> other.config().equals(rival))
                    .map(other -> new Pair(other, each)))
        .findFirst();
  }

  /** The other configurations' cells at the same workload and load. */
  private Stream<Cell> beside(Cell cell, Gauge gauge) {
    return Stream.concat(
            design.points().stream().filter(other -> other.contest().equals(cell.contest())),
            design.lineups().stream()
                .map(Lineup::cells)
                .filter(met -> met.contains(cell))
                .flatMap(List::stream))
        .filter(other -> !other.config().equals(cell.config()) && Gauges.has(other, gauge))
        .distinct();
  }

  private Optional<Balance> balance(Pair pair, Gauge gauge) {
    return Balance.of(evidence.contrasts(), pair, gauge, targets, evidence.cells());
  }

  Optional<Choice> judged(Lane lane, Pair pair, Gauge gauge, boolean onBaseline, List<Cell> ties) {
    Balance balance = balance(pair, gauge).map(Choices::telling).orElse(null);
    if (balance == null) {
      return Optional.empty();
    }
    if (!onBaseline
        && targets.isEmpty()
        && Balance.way(balance.lead()) < 0
        && !balance.lead().measure().equals(gauge.measure())) {
      return judged(
          lane, new Pair(pair.b(), pair.a()), Gauge.of(balance.lead().measure()), false, List.of());
    }
    Gauge lead = Gauge.of(balance.lead().measure());
    List<Contrast> upsets = Balance.way(balance.lead()) > 0 ? upsets(lane, pair, lead) : List.of();
    List<Cell> others =
        ties.stream()
            .filter(
                tie ->
                    lead.equals(gauge)
                        && pair.sides().noneMatch(side -> side.config().equals(tie.config())))
            .toList();
    return Optional.of(
        new Choice(lane, stance(balance, onBaseline, upsets), balance, onBaseline, others, upsets));
  }

  /**
   * Where the throughput hardly differs, a figure that is shown to differ, or lies far apart,
   * decides.
   */
  private static Balance telling(Balance balance) {
    return Balance.isWorthTelling(balance.lead())
        ? balance
        : Stream.concat(balance.gains().stream(), balance.losses().stream())
            .filter(
                line ->
                    (line.verdict().isDifferent()
                            || (line.size() >= 2 * WIDE && !line.pair().isRepeated()))
                        && line.pair().equals(balance.pair()))
            .findFirst()
            .map(balance::ledBy)
            .orElse(balance);
  }

  private Choice.Stance stance(Balance balance, boolean onBaseline, List<Contrast> upsets) {
    Contrast lead = balance.lead();
    Pair pair = lead.pair();
    if (pair.sides().anyMatch(side -> side.source() == BenchRun.Kind.PROSE)) {
      return Choice.Stance.WRITTEN;
    }
    if (!marker.admits(pair.a()) || !marker.admits(pair.b())) {
      return marker.admits(pair.b())
          ? Choice.Stance.WITHIN
          : marker.admits(pair.a()) ? Choice.Stance.KEEP : Choice.Stance.NO_GO;
    }
    if (!balance.isScored() && areOtherModels(pair)) {
      return Choice.Stance.UNLIKE;
    }
    boolean costs = balance.losses().stream().anyMatch(loss -> !isLimited(loss));
    if (lead.verdict() == Verdict.SAME) {
      return costs || !balance.gains().isEmpty() ? Choice.Stance.OPEN : Choice.Stance.DRAW;
    }
    if (Balance.way(lead) < 0
        && ((onBaseline && Balance.isWorthTelling(lead)) || lead.verdict() == Verdict.WORSE)) {
      return Choice.Stance.KEEP;
    }
    if (depends(pair, upsets)) {
      return Choice.Stance.DEPENDS;
    }
    if (lead.verdict() == Verdict.BETTER) {
      return costs ? Choice.Stance.TRADE_OFF : Choice.Stance.ADOPT;
    }
    return Balance.way(lead) > 0
            && lead.size() >= WIDE
            && (!pair.isRepeated() || isSteady(lead))
            && !isSpoiled(lead)
        ? Choice.Stance.LIKELY
        : Choice.Stance.OPEN;
  }

  /** A quantised copy has its original's name, and more. */
  private static boolean areOtherModels(Pair pair) {
    List<String> stems =
        pair.sides()
            .flatMap(side -> side.settings().text(Setting.MODEL).stream())
            .map(
                model ->
                    PRECISION
                        .matcher(NameValues.shortModel(model).toLowerCase(Locale.ROOT))
                        .replaceFirst("")
                        .replaceAll("[-_. ]", ""))
            .toList();
    return stems.size() == 2
        && !stems.get(0).contains(stems.get(1))
        && !stems.get(1).contains(stems.get(0));
  }

  private boolean isSteady(Contrast lead) {
    Pair pair = lead.pair();
    return design.lineups().stream()
        .filter(lineup -> lineup.cells().containsAll(pair.sides().toList()))
        .anyMatch(
            lineup ->
                Rivalry.of(
                        design.lineups(),
                        lineup.label(pair.a()),
                        lineup.label(pair.b()),
                        Gauge.of(lead.measure()))
                    .isSteady());
  }

  private boolean isSpoiled(Contrast lead) {
    Gauge gauge = Gauge.of(lead.measure());
    return evidence.contrasts().cacheMoved(lead.pair())
        || lead.pair().sides().anyMatch(side -> side.spoiler(gauge).isPresent());
  }

  /** A loss within a limit that the author set is a price that the author has accepted. */
  private boolean isLimited(Contrast loss) {
    return targets.stream()
        .anyMatch(target -> target.measure().metric().equals(loss.measure().metric()));
  }

  private boolean depends(Pair pair, List<Contrast> upsets) {
    long workloads = pointsOf(pair.b()).map(Cell::field).distinct().count();
    long lost =
        upsets.stream()
            .map(upset -> upset.pair().b().field())
            .filter(field -> !field.equals(pair.b().field()))
            .distinct()
            .count();
    return targets.isEmpty()
        && ((lost > 0 && WORKLOADS_A_LOSS * lost >= workloads)
            || upsets.stream()
                .anyMatch(
                    upset ->
                        upset.verdict() == Verdict.WORSE
                            && upset.pair().a().config().equals(pair.a().config())));
  }

  private Stream<Cell> pointsOf(Cell cell) {
    return design.points().stream().filter(each -> each.config().equals(cell.config()));
  }

  private List<Contrast> upsets(Lane lane, Pair pair, Gauge gauge) {
    List<Contrast> upsets = new ArrayList<>();
    for (Cell own :
        pointsOf(pair.b())
            .filter(cell -> !cell.equals(pair.b()) && Gauges.has(cell, gauge))
            .toList()) {
      List<Cell> ahead =
          Ranking.order(
              beside(own, gauge)
                  .filter(lane::has)
                  .filter(rival -> Gauges.lead(own, rival, gauge) > WIDE / 2)
                  .toList(),
              gauge);
      Stream.concat(
              ahead.stream().limit(1),
              ahead.stream().filter(rival -> rival.config().equals(pair.a().config())))
          .distinct()
          .forEach(
              rival -> evidence.contrasts().of(new Pair(rival, own), gauge).ifPresent(upsets::add));
    }
    upsets.sort(
        Comparator.comparing((Contrast upset) -> !upset.verdict().isDifferent())
            .thenComparingDouble(upset -> -upset.size()));
    return upsets;
  }

  /** The load to run one configuration at: its best within the targets, else its knee. */
  private Optional<Choice> load(Lane lane, List<Cell> cells) {
    Gauge speed = Field.speedOf(cells);
    return design.ladders().stream()
        .filter(ladder -> Setting.isOfLoad(ladder.axis()) && cells.containsAll(ladder.cells()))
        .flatMap(ladder -> Course.of(ladder, speed, data.wishes()).stream())
        .max(Comparator.comparingInt(course -> course.cells().size()))
        .flatMap(
            course -> {
              Optional<Cell> best =
                  targets.isEmpty()
                      ? Optional.of(course.knee())
                      : marker.ranking(course.cells(), speed).map(Ranking::best);
              Cell shown = best.orElse(course.first());
              Choice.Stance stance =
                  shown.source() == BenchRun.Kind.PROSE
                      ? Choice.Stance.WRITTEN
                      : best.isPresent() ? Choice.Stance.LOAD : Choice.Stance.NO_GO;
              return balance(
                      new Pair(
                          shown.equals(course.first()) ? course.last() : course.first(), shown),
                      speed)
                  .map(balance -> new Choice(lane, stance, balance, false, List.of(), List.of()));
            });
  }
}
