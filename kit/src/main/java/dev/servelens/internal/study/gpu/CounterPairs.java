package dev.servelens.internal.study.gpu;

import dev.servelens.internal.read.telemetry.MetricsDump;
import dev.servelens.internal.record.Doubt;
import dev.servelens.internal.record.Fact;
import dev.servelens.internal.record.Figure;
import dev.servelens.internal.record.Measurement;
import dev.servelens.internal.record.Origin;
import dev.servelens.internal.record.Role;
import dev.servelens.internal.record.Settings;
import dev.servelens.internal.vocabulary.Message;
import dev.servelens.internal.vocabulary.Metric;
import dev.servelens.internal.vocabulary.Stat;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Subtracts the energy counters of a start and an end snapshot. */
final class CounterPairs {
  private static final Metric ENERGY = Metric.other("gpu_energy_j");

  private CounterPairs() {}

  static List<Fact> subtract(List<Recording> recordings) {
    List<Recording> snapshots =
        recordings.stream()
            .filter(recording -> !recording.isSeries() && !counters(recording).isEmpty())
            .toList();
    Map<String, List<Recording>> sampled =
        recordings.stream()
            .filter(recording -> recording.isDatedSeries() && recording.hasPower())
            .collect(Collectors.groupingBy(recording -> FileNames.folderOf(recording.file())));
    List<Fact> facts = new ArrayList<>();
    for (SnapshotPair<Recording> pair : SnapshotPair.among(snapshots, Recording::file)) {
      facts.addAll(
          subtract(pair, sampled.getOrDefault(FileNames.folderOf(pair.file()), List.of())));
    }
    return facts;
  }

  private static List<Fact> subtract(SnapshotPair<Recording> pair, List<Recording> beside) {
    Map<String, Double> before = counters(pair.before());
    Map<String, Double> after = counters(pair.after());
    double[] gains =
        after.entrySet().stream()
            .mapToDouble(
                entry -> entry.getValue() - before.getOrDefault(entry.getKey(), Double.NaN))
            .toArray();
    Origin origin = pair.after().origin();
    long fallen = Arrays.stream(gains).filter(gain -> gain < 0).count();
    if (fallen > 0 || !before.keySet().equals(after.keySet())) {
      Message message =
          Message.of(fallen > 0 ? "gpu.counter_fell" : "gpu.counter_devices")
              .with("before", pair.before().origin())
              .with("after", origin)
              .with("count", fallen)
              .with("devices", gains.length);
      return List.of(
          Doubt.of("energy_counter_unusable", Doubt.Severity.WARNING, message)
              .advising(Message.of("gpu.counter.advice"))
              .at(List.of(origin, pair.before().origin())));
    }
    double joules = Arrays.stream(gains).sum();
    Figure figure =
        Figure.of(ENERGY, Stat.VALUE, joules, origin)
            .definedAs(MetricsDump.BETWEEN_DUMPS)
            .asDerived();
    return List.of(
        new Measurement(figure, Role.RESULT, Settings.EMPTY, null),
        new CounterSpan(origin, joules, beside.size() == 1 ? beside.get(0).series() : List.of()));
  }

  private static Map<String, Double> counters(Recording recording) {
    Map<String, Double> counters = new LinkedHashMap<>();
    recording.readings().stream()
        .filter(reading -> !Double.isNaN(reading.energyCounterJ()))
        .forEach(reading -> counters.put(reading.device(), reading.energyCounterJ()));
    return counters;
  }
}
