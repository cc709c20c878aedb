package dev.servelens.internal.join.stored;

import dev.servelens.internal.core.Fact;
import dev.servelens.internal.core.GpuReading;
import dev.servelens.internal.join.telemetry.GpuUse;
import dev.servelens.internal.join.telemetry.Metered;
import dev.servelens.internal.join.telemetry.Telemetry;
import java.util.ArrayList;
import java.util.List;

/** The GPU readings of a stored report, tied to its runs again. */
final class StoredTelemetry {
  private StoredTelemetry() {}

  /** The records to add to the report's files, starts and runs. */
  static List<Fact> facts(StoredRow tables, List<Fact> others) {
    List<Fact> all = new ArrayList<>(others);
    tables.rows("gpu").forEach(row -> all.add(reading(row)));
    return Telemetry.join(all).stream()
        .filter(
            fact -> fact instanceof GpuReading || fact instanceof Metered || fact instanceof GpuUse)
        .toList();
  }

  private static GpuReading reading(StoredRow row) {
    return new GpuReading(
        row.origin(),
        row.text("device"),
        row.text("name"),
        row.time("time"),
        row.number("gpu_power_w"),
        row.number("gpu_util"),
        row.number("vram_gib"),
        row.number("vram_total_gib"),
        row.number("vram_share"),
        row.number("gpu_temp_c"),
        row.number("energy_counter_j"));
  }
}
