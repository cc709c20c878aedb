package dev.servelens.internal.read.telemetry;

import dev.servelens.internal.read.ReadOptions;
import dev.servelens.internal.read.Sink;
import dev.servelens.internal.source.Source;
import dev.servelens.internal.vocabulary.GpuHeading;
import dev.servelens.internal.vocabulary.GpuQuantity;
import dev.servelens.internal.vocabulary.Notation;
import dev.servelens.internal.vocabulary.Values;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The GPU readings in the scrapes of dcgm-exporter, nvidia_gpu_exporter and AMD's exporter. */
final class ExporterGpus {
  static final List<String> DEVICE_LABELS = List.of("gpu", "gpu_id", "UUID", "uuid");
  private static final List<String> PREFIXES =
      List.of("DCGM_FI_", "nvidia_smi_", "amd_gpu_", "gpu_");

  private final Readings readings;
  private boolean dcgm;

  ExporterGpus(Source source) {
    this.readings = new Readings(source, Notation.POINT);
  }

  void add(List<Exposition> scrape, String stamp) {
    addAll(
        Map.of(
            stamp,
            scrape.stream()
                .filter(sample -> PREFIXES.stream().anyMatch(sample.name()::startsWith))
                .toList()));
  }

  /**
   * Takes samples that are known to be of GPUs, by their time; each host may have times of its own.
   */
  void addAll(Map<String, List<Exposition>> scrapes) {
    boolean severalHosts =
        scrapes.values().stream()
                .flatMap(List::stream)
                .filter(sample -> !idOf(sample).isEmpty())
                .map(ExporterGpus::hostOf)
                .distinct()
                .count()
            > 1;
    scrapes.forEach(
        (stamp, scrape) -> {
          Map<String, List<Exposition>> byDevice = new LinkedHashMap<>();
          for (Exposition sample : scrape) {
            if (!idOf(sample).isEmpty()) {
              byDevice
                  .computeIfAbsent(hostOf(sample) + "/" + idOf(sample), absent -> new ArrayList<>())
                  .add(sample);
              dcgm |= sample.name().startsWith("DCGM");
            }
          }
          byDevice.values().forEach(samples -> addDevice(samples, stamp, severalHosts));
        });
  }

  void finish(ReadOptions options, Sink sink) {
    finish(dcgm ? "dcgm-exporter" : "gpu-exporter", options, sink);
  }

  void finish(String format, ReadOptions options, Sink sink) {
    readings.finish(format, options, sink);
  }

  private void addDevice(List<Exposition> samples, String stamp, boolean withHost) {
    Exposition first = samples.get(0);
    Map<String, String> cells = new LinkedHashMap<>();
    cells.put("index", idOf(first));
    cells.put("hostname", withHost ? hostOf(first) : "");
    cells.put("timestamp", first.stamp().isEmpty() ? stamp : first.stamp());
    int line = first.line();
    for (Exposition sample : samples) {
      Stream.of("modelName", "name", "card_model")
          .map(sample::label)
          .filter(name -> !name.isEmpty())
          .forEach(name -> cells.putIfAbsent("name", name));
      GpuQuantity field =
          GpuHeading.of(sample.name()).map(GpuHeading::field).orElse(GpuQuantity.NAME);
      // Each MIG slice repeats the board's sensors, but has memory and load of its own.
      boolean ofBoard =
          sample.label("GPU_I_ID").isEmpty()
              || field == GpuQuantity.POWER
              || field == GpuQuantity.TEMP
              || field == GpuQuantity.ENERGY;
      if (field.isNumber()
          && ofBoard
          && cells.putIfAbsent(sample.name(), Values.text(sample.value())) == null
          && field == GpuQuantity.POWER) {
        line = sample.line();
      }
    }
    readings.add(line, cells);
  }

  private static String idOf(Exposition sample) {
    return firstLabel(sample, DEVICE_LABELS);
  }

  private static String hostOf(Exposition sample) {
    return firstLabel(sample, List.of("Hostname", "hostname", "instance"));
  }

  private static String firstLabel(Exposition sample, List<String> keys) {
    return keys.stream()
        .map(sample::label)
        .filter(value -> !value.isEmpty())
        .findFirst()
        .orElse("");
  }
}
