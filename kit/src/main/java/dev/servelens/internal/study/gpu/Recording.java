package dev.servelens.internal.study.gpu;

import dev.servelens.internal.record.Fact;
import dev.servelens.internal.record.GpuReading;
import dev.servelens.internal.record.InputFile;
import dev.servelens.internal.record.Origin;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * One file's GPU readings.
 *
 * @param series those with a date, by device
 * @param isSeries whether a device was read more than once
 * @param bunched whether what looks like one device is several
 */
record Recording(
    String file,
    String format,
    List<GpuReading> readings,
    List<Series> series,
    boolean isSeries,
    boolean bunched) {
  /** Each file's, in the order of the files. */
  static List<Recording> all(List<Fact> facts) {
    Map<String, String> formats = new HashMap<>();
    Map<String, List<GpuReading>> byFile = new LinkedHashMap<>();
    for (Fact fact : facts) {
      if (fact instanceof GpuReading reading) {
        byFile.computeIfAbsent(reading.origin().file(), absent -> new ArrayList<>()).add(reading);
      } else if (fact instanceof InputFile file) {
        formats.put(file.file(), file.format());
      }
    }
    List<Recording> all = new ArrayList<>();
    byFile.forEach((file, readings) -> all.add(of(file, formats.getOrDefault(file, ""), readings)));
    return all;
  }

  private static Recording of(String file, String format, List<GpuReading> readings) {
    List<Series> series = new ArrayList<>();
    readings.stream()
        .collect(Collectors.groupingBy(GpuReading::device, LinkedHashMap::new, Collectors.toList()))
        .forEach((device, own) -> series.add(Series.of(device, own)));
    boolean repeated = readings.size() > series.size();
    series.removeIf(each -> each.size() == 0);
    return new Recording(
        file,
        format,
        readings,
        List.copyOf(series),
        repeated,
        series.size() == 1 && series.get(0).isBunched());
  }

  Origin origin() {
    return Origin.of(file, 0);
  }

  boolean isDated() {
    return !series.isEmpty();
  }

  boolean isDatedSeries() {
    return isSeries && isDated();
  }

  boolean isUndatedPower() {
    return isSeries && !isDated() && !Double.isNaN(readings.get(0).powerW());
  }

  boolean hasPower() {
    return series.stream().anyMatch(each -> each.powered().size() > 1);
  }

  boolean overlaps(LoadWindow window) {
    return series.stream().anyMatch(each -> each.span().overlaps(window));
  }

  boolean covers(LoadWindow window) {
    return series.stream().anyMatch(each -> each.span().contains(window));
  }

  int countInside(LoadWindow window) {
    return series.stream().mapToInt(each -> each.inside(window).size()).max().orElse(0);
  }
}
