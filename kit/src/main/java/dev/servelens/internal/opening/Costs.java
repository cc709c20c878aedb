package dev.servelens.internal.opening;

import dev.servelens.internal.energy.Energies;
import dev.servelens.internal.energy.RunEnergy;
import dev.servelens.internal.evidence.Cell;
import dev.servelens.internal.evidence.Gauge;
import dev.servelens.internal.evidence.Pair;
import dev.servelens.internal.evidence.ServerView;
import dev.servelens.internal.record.BenchRun;
import dev.servelens.internal.record.Quantity;
import dev.servelens.internal.study.Dataset;
import dev.servelens.internal.vocabulary.Message;
import dev.servelens.internal.vocabulary.Metric;
import dev.servelens.internal.vocabulary.Unit;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;

/** What else moved between two cells, beside the figure that a sentence leads with. */
public final class Costs {
  /** A smaller move of a latency is not worth the words; of anything else, twice as much. */
  private static final double WORTH_TELLING = 0.1;

  private static final List<Metric> OF_SERVERS =
      List.of(
          Metric.KV_CAPACITY_TOKENS, Metric.WEIGHTS_GIB, Metric.VRAM_GIB, Metric.SPEC_ACCEPT_RATE);

  private final ServerView servers;
  private final Map<String, Quantity> joulesByRun = new HashMap<>();

  public Costs(Dataset data) {
    servers = new ServerView(data);
    for (RunEnergy energy : Energies.of(data).valid()) {
      double joules = energy.joulesPer(Metric.OUTPUT_TOKENS);
      if (joules > 0) {
        joulesByRun.put(energy.metered().id(), new Quantity(joules, Unit.JOULES, energy.origins()));
      }
    }
  }

  /**
   * Beside a throughput the latency that it costs, or else gains most; beside a latency or one
   * phase, a speed.
   */
  static Optional<Message> timed(Pair pair, Gauge lead, boolean loses) {
    if (lead.equals(Gauges.SCORE)) {
      return Optional.empty();
    }
    List<Cell> both = pair.sides().toList();
    if (Gauges.isLatency(lead) || Gauges.speeds(both).size() > 1) {
      return Gauges.speeds(both).stream()
          .filter(speed -> !speed.equals(lead))
          .findFirst()
          .filter(speed -> both.stream().allMatch(cell -> Gauges.has(cell, speed)))
          .map(
              speed ->
                  beside(
                      Math.abs(Gauges.lead(pair.a(), pair.b(), speed)) < Duels.NEWS
                          ? "opening.beside.same"
                          : "opening.beside",
                      pair,
                      speed));
    }
    ToDoubleFunction<Gauge> rise = gauge -> Gauges.lead(pair.b(), pair.a(), gauge);
    Optional<Gauge> higher = largest(Gauges.latencies(both), rise, WORTH_TELLING);
    Optional<Gauge> lower =
        largest(Gauges.latencies(both), gauge -> -rise.applyAsDouble(gauge), WORTH_TELLING);
    return higher
        .or(
            () ->
                lower.isPresent()
                    ? Optional.empty()
                    : largest(Gauges.tails(both), rise, 2 * WORTH_TELLING))
        .map(gauge -> beside(loses ? "opening.beside.higher" : "opening.beside.cost", pair, gauge))
        .or(() -> lower.map(gauge -> beside("opening.beside.gain", pair, gauge)));
  }

  /** The first of hit rate, energy, capacity, memory and draft acceptance that differs. */
  Optional<Message> other(Pair pair) {
    return others(pair).findFirst();
  }

  /** Each of them that differs. */
  public Stream<Message> others(Pair pair) {
    return Stream.concat(
            Stream.of(
                differing(pair, Metric.CACHE_HIT_RATE.label(), servers::cacheHitRate),
                differing(
                    pair,
                    Message.of("opening.joules"),
                    run -> Optional.ofNullable(joulesByRun.get(run.id())))),
            OF_SERVERS.stream()
                .map(
                    metric ->
                        differing(pair, metric.label(), run -> servers.ownOrServers(run, metric))))
        .flatMap(Optional::stream);
  }

  private static Optional<Gauge> largest(
      List<Gauge> gauges, ToDoubleFunction<Gauge> size, double least) {
    return gauges.stream()
        .filter(gauge -> size.applyAsDouble(gauge) >= least)
        .max(Comparator.comparingDouble(size));
  }

  private static Optional<Message> differing(
      Pair pair, Message name, Function<BenchRun, Optional<Quantity>> reading) {
    Quantity a = pair.a().medianOf(reading).orElse(null);
    Quantity b = pair.b().medianOf(reading).orElse(null);
    if (a == null || b == null) {
      return Optional.empty();
    }
    double whole = a.unit() == Unit.SHARE ? 1 : Math.max(a.value(), b.value());
    return Math.abs(b.value() - a.value()) > 2 * WORTH_TELLING * whole
        ? Optional.of(
            Message.of("opening.beside").with("measure", name).with("value", b).with("other", a))
        : Optional.empty();
  }

  private static Message beside(String key, Pair pair, Gauge gauge) {
    return Message.of(key)
        .with("measure", Phrases.name(gauge, pair.b()))
        .with("value", Phrases.figure(pair.b(), gauge))
        .with("other", Phrases.further(pair.a(), gauge));
  }
}
