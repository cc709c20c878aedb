package dev.servelens.internal.report;

import static dev.servelens.internal.report.StoredTables.column;
import static dev.servelens.internal.report.StoredTables.table;

import dev.servelens.internal.doc.Rows;
import dev.servelens.internal.read.telemetry.PowerFault;
import dev.servelens.internal.read.telemetry.PowerManifest;
import dev.servelens.internal.read.telemetry.PowerWindow;
import dev.servelens.internal.read.telemetry.SampleAudit;
import dev.servelens.internal.record.BenchRun;
import dev.servelens.internal.study.Dataset;
import dev.servelens.internal.study.gpu.Metered;
import dev.servelens.internal.vocabulary.Coded;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What {@code report.json} needs, beside the {@code gpu} table, to give the same energy again. */
public final class StoredPower {
  private StoredPower() {}

  /** The tables that have rows. */
  public static List<Rows> tables(Dataset data) {
    List<PowerManifest> manifests = data.facts(PowerManifest.class);
    return Stream.of(windows(data), packages(manifests), verdicts(manifests), audits(data))
        .filter(rows -> !rows.isEmpty())
        .toList();
  }

  /** Only those of the runs that the report is about, each with all that was held against it. */
  private static Rows windows(Dataset data) {
    record Item(PowerWindow window, List<PowerFault> faults) {}
    Set<String> runs = data.runs().stream().map(BenchRun::id).collect(Collectors.toSet());
    List<Item> items =
        data.facts(Metered.class).stream()
            .filter(each -> !each.isRun() || runs.contains(each.id()))
            .flatMap(
                each ->
                    Stream.ofNullable(each.stated()).map(window -> new Item(window, each.faults())))
            .toList();
    return table("power_windows", items)
        .add(column("run"), item -> item.window().id())
        .add(column("label"), item -> item.window().label())
        .add(column("key"), item -> item.window().key())
        .add(column("began"), item -> item.window().start())
        .add(column("ended"), item -> item.window().end())
        .add(column("duration_s"), item -> item.window().durationSeconds())
        .add(column("result"), item -> item.window().result())
        .add(column("counter_energy_j"), item -> item.window().counterJoules())
        .add(column("faults"), item -> codes(item.faults()))
        .addOrigin(item -> item.window().origin())
        .build();
  }

  private static Rows packages(List<PowerManifest> manifests) {
    return table("power_packages", manifests)
        .add(column("devices"), each -> List.copyOf(each.roles().keySet()))
        .add(column("roles"), each -> List.copyOf(each.roles().values()))
        .add(column("windows"), PowerManifest::expectedWindows)
        .add(column("interval_s"), PowerManifest::intervalSeconds)
        .add(column("publishable"), PowerManifest::publishable)
        .add(column("faults"), each -> codes(each.faults()))
        .addOrigin(PowerManifest::origin)
        .build();
  }

  private static Rows verdicts(List<PowerManifest> manifests) {
    return table(
            "power_verdicts", manifests.stream().flatMap(each -> each.verdicts().stream()).toList())
        .add(column("key"), PowerManifest.Verdict::key)
        .add(column("valid"), PowerManifest.Verdict::valid)
        .add(column("reasons"), PowerManifest.Verdict::reasons)
        .add(column("max_gap_s"), PowerManifest.Verdict::largestGapSeconds)
        .addOrigin(PowerManifest.Verdict::origin)
        .build();
  }

  private static Rows audits(Dataset data) {
    return table("power_samples", data.facts(SampleAudit.class))
        .add(column("faults"), each -> codes(each.faults()))
        .addOrigin(SampleAudit::origin)
        .build();
  }

  private static List<String> codes(List<PowerFault> faults) {
    return faults.stream().map(Coded::code).toList();
  }
}
