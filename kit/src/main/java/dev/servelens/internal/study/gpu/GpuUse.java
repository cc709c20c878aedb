package dev.servelens.internal.study.gpu;

import dev.servelens.internal.record.BenchRun;
import dev.servelens.internal.record.Fact;
import dev.servelens.internal.record.GpuReading;
import dev.servelens.internal.record.Origin;
import dev.servelens.internal.record.Quantity;
import dev.servelens.internal.study.Dataset;
import dev.servelens.internal.vocabulary.Unit;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;

/**
 * What the GPUs did during one run. A peak has the origin of the reading that holds it.
 *
 * @param run the run's id
 * @param meanUtil over the readings of the GPUs that the run used; 0..1
 */
public record GpuUse(
    Origin origin,
    String run,
    int readings,
    Optional<Quantity> peakVramShare,
    Optional<Quantity> peakVramGib,
Optional<Quantity> peakTempC,
    Optional<Quantity> meanUtil)
    implements Fact {
  /** By run id, for the runs that have readings. */
  public static Map<String, GpuUse> byRun(Dataset data) {
    return data.facts(GpuUse.class).stream()
        .collect(Collectors.toUnmodifiableMap(GpuUse::run, use -> use, (first, later) -> first));
  }

  static Optional<GpuUse> of(BenchRun run, List<GpuReading> readings) {
    if (readings.isEmpty()) {
      return Optional.empty();
    }
    Origin first = readings.get(0).origin();
    Optional<Quantity> util =
        readings.stream().mapToDouble(GpuReading::util).filter(Double::isFinite).average().stream()
            .mapToObj(mean -> new Quantity(mean, Unit.SHARE, List.of(first)))
            .findFirst();
    return Optional.of(
        new GpuUse(
            first,
            run.id(),
            readings.size(),
            peak(readings, GpuReading::vramShare, Unit.SHARE),
            peak(readings, GpuReading::vramGib, Unit.GIB),
peak(readings, GpuReading::tempC, Unit.CELSIUS),
            util));
  }

  private static Optional<Quantity> peak(
      List<GpuReading> readings, ToDoubleFunction<GpuReading> value, Unit unit) {
    return readings.stream()
        .filter(reading -> Double.isFinite(value.applyAsDouble(reading)))
        .max(Comparator.comparingDouble(value))
        .map(
            reading -> new Quantity(value.applyAsDouble(reading), unit, List.of(reading.origin())));
  }
}
