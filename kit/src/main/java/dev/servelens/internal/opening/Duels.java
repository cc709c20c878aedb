package dev.servelens.internal.opening;

import dev.servelens.internal.evidence.Cell;
import dev.servelens.internal.evidence.Contrast;
import dev.servelens.internal.evidence.Contrasts;
import dev.servelens.internal.evidence.Evidence;
import dev.servelens.internal.evidence.Gauge;
import dev.servelens.internal.evidence.Lanes;
import dev.servelens.internal.evidence.Lineup;
import dev.servelens.internal.evidence.Pair;
import dev.servelens.internal.evidence.Performance;
import dev.servelens.internal.evidence.Ranking;
import dev.servelens.internal.evidence.Rivalry;
import dev.servelens.internal.study.Baselines;
import dev.servelens.internal.study.Dataset;
import dev.servelens.internal.vocabulary.Measure;
import dev.servelens.internal.vocabulary.Stat;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Finds, in each line-up and figure, the gap that is news. */
final class Duels {
  /** An unconfirmed gap under this is nothing, on the log scale; a latency needs twice as much. */
  static final double NEWS = 0.05;

  /**
   * An unconfirmed gap of this size is unlikely to be noise, and one of twice the size is always
   * told.
   */
  static final double STRIKING = 0.22;

  /** Among more rivals, the measure is one that is called the baseline, or else the runner-up. */
  private static final int ONE_FAMILY = 12;

  /** So many different winners among so many meetings win by luck, unless by a striking gap. */
  private static final int MANY_WINNERS = 4;

  /** Of more line-ups, evenly spaced ones speak for the rest. */
  private static final int MOST_LINEUPS = 400;

  private final Contrasts contrasts;
  private final Lanes lanes;
  private final Map<String, List<Lineup>> byLabel = new HashMap<>();
  private final Map<List<Object>, Rivalry> rivalries = new HashMap<>();
  private final List<Duel> all = new ArrayList<>();

  Duels(Dataset data, List<Lineup> lineups) {
    this.contrasts = Evidence.of(data).contrasts();
    this.lanes = Lanes.of(data);
    for (Lineup lineup : lineups) {
      lineup
          .cells()
          .forEach(
              cell ->
                  byLabel
                      .computeIfAbsent(lineup.label(cell), key -> new ArrayList<>())
                      .add(lineup));
    }
    for (int at = lineups.size() - 1; at >= 0; at -= 1 + lineups.size() / MOST_LINEUPS) {
      Lineup lineup = lineups.get(at);
      List<Cell> cells = lineup.cells();
      Stream.of(
              Gauges.speeds(cells),
              Gauges.latencies(cells),
              Gauges.tails(cells),
              List.of(Gauges.SCORE))
          .flatMap(List::stream)
          .distinct()
          .forEach(gauge -> in(lineup, gauge).ifPresent(all::add));
    }
    dropLuck(lineups);
  }

  /** Leaves out the narrow wins of rivals who take turns in the lead. */
  private void dropLuck(List<Lineup> lineups) {
    for (List<Lineup> alike : Lineup.byRivals(lineups)) {
      for (Gauge gauge : Gauges.speeds(alike.get(0).cells())) {
        List<String> winners =
            alike.stream()
                .flatMap(
                    lineup ->
                        Ranking.order(lineup.cells(), gauge).stream().limit(1).map(lineup::label))
                .toList();
        int mostWon =
            Performance.grouped(winners, label -> label).stream()
                .mapToInt(List::size)
                .max()
                .orElse(0);
        if (Set.copyOf(winners).size() >= MANY_WINNERS && 2 * mostWon <= winners.size()) {
          Set<Lineup> among = Collections.newSetFromMap(new IdentityHashMap<>());
          among.addAll(alike);
          all.removeIf(
              duel ->
                  duel.gauge().equals(gauge)
                      && among.contains(duel.lineup())
                      && !duel.contrast().verdict().isDifferent()
                      && duel.contrast().size() < STRIKING);
        }
      }
    }
  }

  List<Duel> all() {
    return all;
  }

  boolean isBaseline(Lineup lineup, Cell cell) {
    return lanes.isBaseline(cell) || Baselines.isNamedSo(lineup.label(cell));
  }

  /** B against A, if B is ahead by a gap that is shown, or that a reader would want to hear of. */
  Optional<Contrast> news(Lineup lineup, Cell a, Cell b, Gauge gauge) {
    double lead =
        Gauges.lead(a, b, gauge)
            / (Gauges.isLatency(gauge) ? 2 : gauge.equals(Gauges.SCORE) ? 0.4 : 1);
    if (lead < Contrasts.MARGIN
        || !a.definition(gauge.measure()).equals(b.definition(gauge.measure()))) {
      return Optional.empty();
    }
    Rivalry rivalry = rivalry(lineup, a, b, gauge);
    return contrast(a, b, gauge)
        .filter(
            contrast -> {
              if (contrast.verdict().isDifferent()) {
                return lead >= NEWS || contrast.pair().isRepeated();
              }
              if (lead >= (gauge.equals(Gauges.SCORE) ? NEWS : 2 * STRIKING)) {
                return true;
              }
              // Repeats that leave a gap open are outweighed only by its recurring at other points.
              return contrast.pair().isRepeated()
                  ? lead >= 2 * NEWS && rivalry.isUnbroken()
                  : lead >= NEWS
                      && !withinSpread(a, b, gauge)
                      && (lead >= STRIKING || !rivalry.isScattered());
            });
  }

  /** Some tools repeat a point themselves, and print the standard deviation of its rate. */
  private static boolean withinSpread(Cell a, Cell b, Gauge gauge) {
    Measure deviation = new Measure(gauge.measure().metric(), Stat.STD);
    return !Gauges.isLatency(gauge)
        && Math.abs(Gauges.value(b, gauge).value() - Gauges.value(a, gauge).value())
            < 1.5 * (a.value(deviation) + b.value(deviation));
  }

  Optional<Contrast> contrast(Cell a, Cell b, Gauge gauge) {
    return contrasts.of(new Pair(a, b), gauge);
  }

  private Optional<Duel> in(Lineup lineup, Gauge gauge) {
    List<Cell> order =
        Ranking.order(
            lineup.cells().stream().filter(cell -> Gauges.has(cell, gauge)).toList(), gauge);
    Predicate<Cell> near = cell -> lineup.areNeighbours(order.get(0), cell);
    Predicate<Cell> base =
        cell ->
            order.size() <= ONE_FAMILY
                ? isBaseline(lineup, cell)
                : Baselines.isNamedSo(lineup.label(cell));
    Predicate<Cell> kin = order.size() <= ONE_FAMILY ? near : cell -> true;
    return Stream.of(base, kin, kin.negate())
        .flatMap(fit -> order.stream().skip(1).filter(fit))
        .flatMap(behind -> news(lineup, behind, order.get(0), gauge).stream())
        .findFirst()
        .map(
            contrast ->
                new Duel(
                    lineup,
                    gauge,
                    order,
                    contrast,
                    rivalry(lineup, contrast.pair().a(), order.get(0), gauge)));
  }

  private Rivalry rivalry(Lineup lineup, Cell a, Cell b, Gauge gauge) {
    String loser = lineup.label(a);
    String winner = lineup.label(b);
    return rivalries.computeIfAbsent(
        List.of(loser, winner, gauge),
        key -> Rivalry.of(byLabel.getOrDefault(winner, List.of()), loser, winner, gauge));
  }
}
