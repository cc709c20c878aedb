package dev.servelens.internal.fit;

import dev.servelens.internal.evidence.Performance;
import dev.servelens.internal.record.Origin;
import dev.servelens.internal.record.Percentiles;
import dev.servelens.internal.record.Quantity;
import dev.servelens.internal.record.Samples;
import dev.servelens.internal.record.Start;
import dev.servelens.internal.study.Dataset;
import dev.servelens.internal.study.ServerConfig;
import dev.servelens.internal.vocabulary.Setting;
import dev.servelens.internal.vocabulary.Unit;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.IntStream;

/** Sweeps of generation speed against running requests, from a server's own statistics lines. */
public final class SteadyIntervals {
  /** The tool of their {@link Scope}. */
  public static final String TOOL = "server-log";

  /** How far the running requests at an interval's two ends may differ. */
  private static final double DRIFT = 0.1;

  /** Counts of running requests are pooled within this share of each other. */
  private static final double BIN_WIDTH = 0.15;

  private static final int MOST_PER_BIN = 200;

  private record Steady(long running, double speed, Origin log, int line) {}

  private SteadyIntervals() {}

  /**
   * One for each configuration with steady intervals, the largest first; {@code concurrency} holds
   * the running requests.
   */
  public static List<Sweep> of(Dataset data) {
    List<Sweep> sweeps = new ArrayList<>();
    for (ServerConfig config : data.configurations()) {
      Map<Long, List<Steady>> bins = new TreeMap<>();
      config.starts().forEach(start -> collect(start, bins));
      if (!bins.isEmpty()) {
        Inputs subject = Scope.subjectOf(config.settings());
        List<Observation> observations =
            bins.values().stream().map(bin -> observation(bin, subject, config.name())).toList();
        sweeps.add(
            new Sweep(
                new Scope(subject, TOOL, false, config.name()),
                Performance.OUTPUT,
                observations,
                Collections.max(observations, Comparator.comparingDouble(Observation::value))));
      }
    }
    sweeps.sort(Comparator.comparing(sweep -> -sweep.observations().size()));
    return sweeps;
  }

  /** A line's speed is a mean since its engine's last line, but its count is of that instant. */
  private static void collect(Start start, Map<Long, List<Steady>> bins) {
    Samples samples = start.samples();
    Map<Double, Double> before = new HashMap<>();
    for (int row = 0; row < samples.size(); row++) {
      double running = samples.value(Samples.Field.RUNNING, row);
      double speed = samples.value(Samples.Field.OUTPUT_TPS, row);
      Double earlier =
          Double.isNaN(speed)
              ? null
              : before.put(samples.value(Samples.Field.ENGINE, row), running);
      if (earlier != null
          && running >= 1
          && speed > 0
          && Math.abs(running - earlier) <= DRIFT * running) {
        long bin = Math.round(Math.log(running) / Math.log1p(BIN_WIDTH));
        bins.computeIfAbsent(bin, key -> new ArrayList<>())
            .add(new Steady(Math.round(running), speed, start.origin(), samples.line(row)));
      }
    }
  }

  private static Observation observation(List<Steady> bin, Inputs subject, String config) {
    int stride = (bin.size() + MOST_PER_BIN - 1) / MOST_PER_BIN;
    List<Steady> kept =
        IntStream.range(0, bin.size()).filter(i -> i % stride == 0).mapToObj(bin::get).toList();
    long running =
        Math.round(Percentiles.median(kept.stream().mapToDouble(Steady::running).toArray()));
    List<Quantity> speeds =
        kept.stream()
            .map(
                each ->
                    new Quantity(
                        each.speed, Unit.TOKENS_PER_S, List.of(each.log.atLine(each.line))))
            .toList();
    return new Observation(
        subject.with(Setting.CONCURRENCY, running),
        config,
        Optional.empty(),
        speeds,
        Quantity.median(speeds).orElseThrow());
  }
}
