package dev.servelens.internal.present.energy;

import dev.servelens.internal.core.GpuReading;
import dev.servelens.internal.core.Message;
import dev.servelens.internal.core.Metric;
import dev.servelens.internal.core.Unit;
import dev.servelens.internal.doc.Column;
import dev.servelens.internal.doc.Rows;
import dev.servelens.internal.join.Dataset;
import dev.servelens.internal.present.tables.Columns;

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
