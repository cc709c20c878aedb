package dev.servelens.internal.read.telemetry;

import dev.servelens.internal.vocabulary.GpuHeading;
import dev.servelens.internal.vocabulary.GpuQuantity;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;

/** Which cell of a row holds what. */
final class RowLayout {
  private static final Pattern OF_BENCHMARK =
      Pattern.compile(
          "tok|tps|ttft|tpot|latency|throughput|concurren|prompt|qps|\\brps|accuracy|score|吞吐|延迟|并发");
  private static final Pattern OF_GPU = Pattern.compile("gpu|vram|nvidia|smi|dcgm|显存");
  private static final Pattern OF_NVIDIA_SMI =
      Pattern.compile("power\\.draw|utilization\\.gpu|memory\\.used|temperature\\.gpu");
  private static final Pattern OF_AMD_SMI =
      Pattern.compile(
          "socket_power|total_energy_consumption|gfx_activity|hotspot_temperature|(?m:^gpu\n(?:timestamp\n)?(?:xcp|power_usage|gfx(?:_clk)?|vram_used|total_vram)$)");
  private static final Pattern OF_ROCM_SMI =
      Pattern.compile("graphics package power|gpu use \\(%\\)|temperature \\(sensor");

  private final List<Column> columns = new ArrayList<>();
  private final List<String> names;
  private final int partition;

  /** A heading and its 0-based position. */
  record Column(int index, GpuHeading heading) {}

  RowLayout(List<String> names) {
    this.names = List.copyOf(names);
    this.partition = Math.max(names.indexOf("xcp"), names.indexOf("XCP"));
    for (int i = 0; i < names.size(); i++) {
      int index = i;
      GpuHeading.of(names.get(i)).ifPresent(heading -> columns.add(new Column(index, heading)));
    }
    columns.sort(Comparator.comparingInt(column -> column.heading().rank()));
  }

  /** The known columns, the preferred first. */
  List<Column> columns() {
    return columns;
  }

  List<String> names() {
    return names;
  }

  /** The GPUs that have columns of their own, or one empty name when each has rows instead. */
  List<String> devices() {
    List<String> devices =
        columns.stream()
            .map(column -> column.heading().device())
            .filter(device -> !device.isEmpty())
            .distinct()
            .toList();
    return devices.isEmpty() ? List.of("") : devices;
  }

  /** Whether the row is of a further partition of an AMD board, whose power it would repeat. */
  boolean isPartition(List<String> cells) {
    return partition >= 0 && partition < cells.size() && cells.get(partition).matches("[1-9]\\d?");
  }

  boolean has(GpuQuantity field) {
    return columns.stream().anyMatch(column -> column.heading().field() == field);
  }

  boolean hasReadings() {
    return columns.stream().anyMatch(column -> column.heading().field().isReading());
  }

  /**
   * The format of a table with these names, if it is one of GPU samples. A table of benchmark
   * results that also gives the power is not.
   */
  Optional<String> format(String fileName) {
    String all = String.join("\n", names).toLowerCase(Locale.ROOT);
    if (!hasReadings() || OF_BENCHMARK.matcher(all).find()) {
      return Optional.empty();
    }
    if (all.contains("scrape_seq") && all.contains("gpu_uuid")) {
      return Optional.of(SampleAudit.FORMAT);
    }
    if (OF_NVIDIA_SMI.matcher(all).find()) {
      return Optional.of("nvidia-smi-csv");
    }
    if (all.contains("dcgm_fi_")) {
      return Optional.of("dcgm-csv");
    }
    if (OF_AMD_SMI.matcher(all).find()) {
      return Optional.of("amd-smi");
    }
    if (OF_ROCM_SMI.matcher(all).find()) {
      return Optional.of("rocm-smi");
    }
    boolean ofGpu = OF_GPU.matcher(all + "\n" + fileName.toLowerCase(Locale.ROOT)).find();
    return has(GpuQuantity.TIME) && ofGpu ? Optional.of("gpu-samples") : Optional.empty();
  }
}
