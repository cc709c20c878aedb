package dev.servelens.internal.study.gpu;

import dev.servelens.internal.read.telemetry.PowerFault;
import dev.servelens.internal.record.Basis;
import dev.servelens.internal.record.GpuReading;
import dev.servelens.internal.record.Settings;
import dev.servelens.internal.vocabulary.Setting;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;

/**
 * The GPUs that served one run, out of the recordings that overlap it.
 *
 * @param idle how many others were recorded and stood idle
 */
record Devices(List<Series> series, int idle, List<PowerFault> faults) {
  /** Above what a desktop or a monitoring agent causes. */
  private static final double BUSY_UTIL = 0.1;

  private static final double LOADED_GIB = 1;
  private static final int FEWEST_TO_CALL_IDLE = 10;

  static Devices of(List<Recording> recordings, LoadWindow window, Settings settings) {
    List<Recording> chosen = ofOneTool(recordings, window);
    Map<String, Series> byDevice = new LinkedHashMap<>();
    List<Series> seen = new ArrayList<>();
    boolean clash = false;
    for (Recording recording : chosen) {
      for (Series series : recording.series()) {
        if (seen.stream().noneMatch(series::isCopyOf)) {
          clash |= !gather(byDevice, series, recording);
          seen.add(series);
        }
      }
    }
    List<Series> all = List.copyOf(byDevice.values());
    List<Series> busy = all.stream().filter(series -> isBusy(series, window)).toList();
    Need need = Need.of(settings);
    List<Series> used =
        need.least() > 0 && busy.size() >= need.least() && all.size() > need.least() ? busy : all;
    List<PowerFault> faults = new ArrayList<>();
    if (clash && used.size() != need.most()) {
      faults.add(PowerFault.TELEMETRY_AMBIGUOUS);
    } else if (chosen.stream().anyMatch(Recording::bunched)) {
      faults.add(PowerFault.DEVICES_NOT_IDENTIFIED);
    } else if (all.stream().allMatch(series -> stoodStill(series, window))) {
      faults.add(PowerFault.GPU_IDLE);
    } else if (need.least() > 0 && (used.size() < need.least() || used.size() > need.most())) {
      faults.add(PowerFault.EXPECTED_GPU_COUNT_MISMATCH);
    }
    return new Devices(used, all.size() - used.size(), List.copyOf(faults));
  }

  /** Whether the device was seen to work; with nothing to tell by, it counts as working. */
  static boolean isBusy(Series series, LoadWindow window) {
    List<GpuReading> readings = series.around(window);
    OptionalDouble util =
        readings.stream().mapToDouble(GpuReading::util).filter(Double::isFinite).max();
    return util.isPresent()
        ? util.getAsDouble() >= BUSY_UTIL
        : readings.stream().anyMatch(reading -> !(reading.vramGib() < LOADED_GIB));
  }

  private static boolean stoodStill(Series series, LoadWindow window) {
    List<GpuReading> inside = series.inside(window);
    return inside.size() >= FEWEST_TO_CALL_IDLE
        && inside.stream().allMatch(reading -> reading.util() == 0);
  }

  /**
   * Two tools that ran at once saw the same GPUs: the one with power and the finer times is taken.
   */
  private static List<Recording> ofOneTool(List<Recording> recordings, LoadWindow window) {
    Recording best =
        Collections.max(
            recordings,
            Comparator.comparing(Recording::hasPower)
                .thenComparing(recording -> recording.covers(window))
                .thenComparing(recording -> !recording.format().contains("dmon"))
                .thenComparingInt(recording -> recording.countInside(window)));
    return recordings.stream()
        .filter(
            recording ->
                recording.format().equals(best.format()) && recording.hasPower() == best.hasPower())
        .toList();
  }

  /** False when another file has other readings of the same device number at the same time. */
  private static boolean gather(Map<String, Series> byDevice, Series series, Recording recording) {
    Series known = byDevice.putIfAbsent(series.device(), series);
    if (known == null) {
      return true;
    }
    if (!known.span().overlaps(series.span())) {
      byDevice.put(series.device(), known.followedBy(series));
      return true;
    }
    String name = recording.file() + ":" + series.device();
    byDevice.put(name, series.named(name));
    return false;
  }

  /** How many GPUs the settings call for; 0 when they do not say. */
  private record Need(int least, int most) {
    static Need of(Settings settings) {
      int stated = count(settings, Setting.GPUS, 0);
      if (stated > 0) {
        return new Need(stated, stated);
      }
      // SGLang's data-parallel attention lies within the tensor-parallel group.
      int replica = count(settings, Setting.TP, 0) * count(settings, Setting.PP, 1);
      return new Need(replica, replica * count(settings, Setting.DP, 1));
    }

    private static int count(Settings settings, String name, int unknown) {
      boolean stated =
          settings.entry(name).filter(entry -> entry.basis() != Basis.INFERRED).isPresent();
      return stated ? (int) settings.number(name).orElse(unknown) : unknown;
    }
  }
}
