package dev.servelens.internal.study.gpu;

import dev.servelens.internal.read.telemetry.TelemetryReaders;
import dev.servelens.internal.record.Fact;
import dev.servelens.internal.record.GpuReading;
import dev.servelens.internal.record.InputFile;
import dev.servelens.internal.study.Facts;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Joins the exports of a GPU dashboard, which has a panel and so a file for each quantity. */
final class GpuPanels {
  private GpuPanels() {}

  /** Readings of one folder, device and time become one, at the place of the power. */
  static List<Fact> merge(List<Fact> facts) {
    Set<String> panels =
        Facts.of(InputFile.class, facts).stream()
            .filter(file -> TelemetryReaders.EXPORTS.contains(file.format()))
            .map(InputFile::file)
            .collect(Collectors.toSet());
    if (panels.size() < 2) {
      return facts;
    }
    List<Fact> merged = new ArrayList<>();
    Map<List<Object>, Integer> places = new HashMap<>();
    for (Fact fact : facts) {
      if (fact instanceof GpuReading next
          && next.time() != null
          && panels.contains(next.origin().file())) {
        Integer place =
            places.putIfAbsent(
                List.of(FileNames.folderOf(next.origin().file()), next.device(), next.time()),
                merged.size());
        if (place != null
            && merged.get(place) instanceof GpuReading first
            && complete(first, next)) {
          merged.set(place, Double.isNaN(next.powerW()) ? both(first, next) : both(next, first));
          continue;
        }
      }
      merged.add(fact);
    }
    return merged;
  }

  private static boolean complete(GpuReading one, GpuReading other) {
    return Stream.<ToDoubleFunction<GpuReading>>of(
            GpuReading::powerW,
            GpuReading::util,
            GpuReading::vramGib,
            GpuReading::tempC,
            GpuReading::energyCounterJ)
        .allMatch(value -> Double.isNaN(value.applyAsDouble(one) + value.applyAsDouble(other)));
  }

  private static GpuReading both(GpuReading lead, GpuReading other) {
    ToDoubleFunction<ToDoubleFunction<GpuReading>> either =
        value -> value.applyAsDouble(Double.isNaN(value.applyAsDouble(lead)) ? other : lead);
    return new GpuReading(
        lead.origin(),
        lead.device(),
        lead.name().isEmpty() ? other.name() : lead.name(),
        lead.time(),
        either.applyAsDouble(GpuReading::powerW),
        either.applyAsDouble(GpuReading::util),
        either.applyAsDouble(GpuReading::vramGib),
        either.applyAsDouble(GpuReading::vramTotalGib),
        either.applyAsDouble(GpuReading::vramShare),
        either.applyAsDouble(GpuReading::tempC),
        either.applyAsDouble(GpuReading::energyCounterJ));
  }
}
