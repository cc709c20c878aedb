package dev.servelens.internal.energy;

import dev.servelens.internal.doc.Column;
import dev.servelens.internal.doc.Rows;
import dev.servelens.internal.evidence.Columns;
import dev.servelens.internal.record.GpuReading;
import dev.servelens.internal.study.Dataset;
import dev.servelens.internal.vocabulary.Message;
import dev.servelens.internal.vocabulary.Metric;
import dev.servelens.internal.vocabulary.Unit;

/** The {@code gpu} table. */
public final class GpuTable {
  private GpuTable() {}

  /** A row per reading of a device. */
  public static Rows of(Dataset data) {
    return Rows.of("gpu", Message.of("gpu.title"), data.facts(GpuReading.class))
        .add(Column.text("device", "gpu.device"), GpuReading::device)
        .add(Column.text("name", "gpu.name"), GpuReading::name)
        .add(Columns.TIME, GpuReading::time)
        .add(Column.metric(Metric.GPU_POWER_W), GpuReading::powerW)
        .add(Column.metric(Metric.GPU_UTIL), GpuReading::util)
        .add(Column.metric(Metric.VRAM_GIB), GpuReading::vramGib)
        .add(
            Column.number("vram_total_gib", "gpu.vram_total", Unit.GIB).asDetail(),
            GpuReading::vramTotalGib)
        .add(Column.number("vram_share", "gpu.vram_share", Unit.SHARE), GpuReading::vramShare)
        .add(Column.metric(Metric.GPU_TEMP_C), GpuReading::tempC)
        .add(
            Column.number("energy_counter_j", "gpu.energy_counter", Unit.JOULES),
            GpuReading::energyCounterJ)
        .addOrigin(GpuReading::origin)
        .build();
  }
}
