package dev.servelens.internal.energy;

import dev.servelens.internal.doc.Column;
import dev.servelens.internal.doc.Rows;
import dev.servelens.internal.evidence.Cell;
import dev.servelens.internal.evidence.Columns;
import dev.servelens.internal.evidence.Interval;
import dev.servelens.internal.evidence.Performance;
import dev.servelens.internal.read.telemetry.PowerManifest;
import dev.servelens.internal.read.telemetry.PowerWindow;
import dev.servelens.internal.record.GpuReading;
import dev.servelens.internal.record.Quantity;
import dev.servelens.internal.study.Dataset;
import dev.servelens.internal.vocabulary.Message;
import dev.servelens.internal.vocabulary.Metric;
import dev.servelens.internal.vocabulary.Setting;
import dev.servelens.internal.vocabulary.Unit;
import java.util.List;
import java.util.Optional;

/** The tables {@code energy}, {@code energy_devices}, {@code efficiency} and {@code gpu}. */
public final class EnergyTables {
  private EnergyTables() {}

  /** A row per run, and per window that stands for none. */
  public static Rows energy(Dataset data) {
    return energy(data, Energies.of(data));
  }

  static Rows energy(Dataset data, Energies energies) {
    Rows.Builder<RunEnergy> rows =
        Rows.of("energy", Message.of("energy.title.runs"), energies.all())
            .add(Columns.RUN, each -> each.metered().id())
            .add(
                Column.text("window", "energy.window"),
                each -> Optional.ofNullable(each.metered().stated()).map(PowerWindow::label))
            .add(Columns.CONFIG.asDetail(), each -> each.run().map(data::configOf))
            .add(
                Column.setting(Setting.CONCURRENCY).asDetail(),
                each -> each.run().map(run -> run.settings().value(Setting.CONCURRENCY)))
            .add(Column.bool("valid", "energy.valid"), RunEnergy::isValid)
            .add(Column.text("rule", "energy.rule"), each -> energies.rule())
            .add(Column.text("reason", "table.reason"), RunEnergy::faults)
            .add(
                Column.number("energy_j", "energy.joules", Unit.JOULES),
                each -> sourced(each, each.joules()))
            .add(
                Column.number("energy_error_j", "energy.error", Unit.JOULES),
                RunEnergy::errorJoules)
            .add(
                Column.bool("approximate", "energy.approximate"),
                each -> each.isValid() ? Boolean.valueOf(each.isApproximate()) : null)
            .add(
                perToken().computedAs(new Column.Formula.Ratio("energy_j", "output_tokens", 0)),
                each -> sourced(each, each.joulesPer(Metric.OUTPUT_TOKENS)))
            .add(
                detail("joules_per_input_token", "energy.per_input", Unit.JOULES),
                each -> each.joulesPer(Metric.INPUT_TOKENS))
            .add(
                detail("joules_per_total_token", "energy.per_total", Unit.JOULES),
                each ->
                    each.joules()
                        / (each.count(Metric.INPUT_TOKENS) + each.count(Metric.OUTPUT_TOKENS)))
            .add(
                detail("joules_per_successful_query", "energy.per_request", Unit.JOULES),
                each -> each.joulesPer(Metric.COMPLETED_REQUESTS))
            .add(totalPower(), RunEnergy::meanWatts)
            .add(
                detail("avg_power_w", "energy.power_each", Unit.WATTS),
                each -> each.meanWatts() / each.devices().size())
            .add(
                detail("p90_total_gpu_power_w", "energy.power_p90", Unit.WATTS),
                RunEnergy::p90Watts)
            .add(cost(), each -> each.costPerMillion(Metric.OUTPUT_TPS))
            .add(
                detail("cost_per_million_total_tokens", "energy.cost_total", Unit.NONE),
                each -> each.costPerMillion(Metric.TOTAL_TPS))
            .add(
                Column.number("counter_energy_j", "energy.counted", Unit.JOULES),
                RunEnergy::counterJoules);
    addRole(rows, "prefill", Metric.INPUT_TOKENS, "input");
    addRole(rows, "decode", Metric.OUTPUT_TOKENS, "output");
    return addEvidence(rows).build();
  }

  /** A row per GPU in each window, which shows the one that voided it. */
  static Rows devices(Energies energies) {
    record Item(RunEnergy window, DeviceEnergy device) {}
    List<Item> items =
        energies.all().stream()
            .flatMap(each -> each.devices().stream().map(device -> new Item(each, device)))
            .toList();
    return Rows.of("energy_devices", Message.of("energy.title.devices"), items)
        .add(Columns.RUN, item -> item.window().metered().id())
        .add(Column.text("device", "gpu.device"), item -> item.device().device())
        .add(Column.text("role", "energy.role"), item -> item.device().role())
        .add(
            Column.number("energy_j", "energy.joules", Unit.JOULES),
            item -> item.window().isValid() ? item.device().joules() : Double.NaN)
        .add(
            Column.integer("samples", "energy.samples"),
            item -> item.device().coverage().map(Coverage::samples))
        .add(
            Column.number("max_gap_s", "energy.gap", Unit.SECONDS),
            item -> item.device().coverage().map(known -> known.largestGap() / 1000.0))
        .add(
            Column.number("overlong_gaps_s", "energy.overlong", Unit.SECONDS),
            item -> item.device().coverage().map(known -> known.overlong() / 1000.0))
        .addOrigin(item -> item.device().origin())
        .build();
  }

  /** A row per configuration and load, each figure the median of its repeats. */
  static Rows efficiency(List<Cell> cells, Efficiency perToken) {
    Rows.Builder<Cell> rows =
        Rows.of("efficiency", Message.of("energy.title.points"), cells)
            .add(Columns.CONFIG, Cell::config);
    Columns.addSettingsBehindName(rows, Cell::settings);
    return rows.add(Column.measure(Performance.OUTPUT), cell -> cell.median(Performance.OUTPUT))
        .add(totalPower(), perToken.watts()::read)
        .add(perToken(), perToken::read)
        .add(
            detail("joules_per_output_token_low", "load.low", Unit.JOULES),
            cell -> cell.interval(perToken).map(Interval::low))
        .add(
            detail("joules_per_output_token_high", "load.high", Unit.JOULES),
            cell -> cell.interval(perToken).map(Interval::high))
        .add(
            Column.number("energy_error_share", "energy.error", Unit.SHARE), perToken.error()::read)
        .add(
            Column.bool("approximate", "energy.approximate"),
            cell -> perToken.read(cell).map(known -> perToken.isApproximate(cell)))
        .add(cost(), perToken.cost()::read)
        .add(Columns.RUNS, cell -> Columns.ids(cell.repeats()))
        .build();
  }

  private static void addRole(
      Rows.Builder<RunEnergy> rows, String role, Metric tokens, String side) {
    if (rows.items().stream().anyMatch(each -> !each.devicesOf(role).isEmpty())) {
      rows.add(
              detail(role + "_gpu_energy_j", "energy." + role + ".joules", Unit.JOULES),
              each -> each.joulesOf(role))
          .add(
              detail(role + "_avg_power_w", "energy." + role + ".power", Unit.WATTS),
              each -> each.joulesOf(role) / each.seconds() / each.devicesOf(role).size())
          .add(
              detail(
                  role + "_joules_per_" + side + "_token",
                  "energy." + role + ".per_token",
                  Unit.JOULES),
              each -> each.joulesOf(role) / each.count(tokens));
    }
  }

  private static Rows.Builder<RunEnergy> addEvidence(Rows.Builder<RunEnergy> rows) {
    return rows.add(
            Column.metric(Metric.OUTPUT_TOKENS).asDetail(),
            each -> each.count(Metric.OUTPUT_TOKENS))
        .add(detail("window_s", "energy.seconds", Unit.SECONDS), RunEnergy::seconds)
        .add(
            Column.integer("devices", "energy.devices").asDetail(),
            each -> each.devices().isEmpty() ? null : Integer.valueOf(each.devices().size()))
        .add(
            Column.integer("idle_devices", "energy.idle_devices").asDetail(),
            each -> each.devices().isEmpty() ? null : Integer.valueOf(each.metered().idle()))
        .add(
            Column.integer("samples", "energy.samples").asDetail(),
            each -> each.samples().stream().boxed().findFirst())
        .add(detail("max_gap_s", "energy.gap", Unit.SECONDS), RunEnergy::largestGapSeconds)
        .add(
            Column.bool("stored_valid", "energy.stored"),
            each -> each.metered().storedVerdict().map(PowerManifest.Verdict::valid))
        .add(Column.text("file", "vocab.file").asDetail(), each -> each.metered().origin().file());
  }

  private static Quantity sourced(RunEnergy each, double joules) {
    return new Quantity(joules, Unit.JOULES, each.origins());
  }

  private static Column perToken() {
    return Column.number("joules_per_output_token", "energy.per_output", Unit.JOULES);
  }

  private static Column totalPower() {
    return Column.number("avg_total_gpu_power_w", "energy.power", Unit.WATTS);
  }

  private static Column cost() {
    return Column.number("cost_per_million_output_tokens", "energy.cost", Unit.NONE);
  }

  private static Column detail(String name, String labelKey, Unit unit) {
    return Column.number(name, labelKey, unit).asDetail();
  }

  /** A row per reading of a device. */
  public static Rows gpu(Dataset data) {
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
